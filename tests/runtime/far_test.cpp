// The same game, at the origin and 30,000 km from it.
#include <thread>

#include "runtime/screen.hpp"
#include "voxel/chunk_table.hpp"
#include "voxel/world.hpp"

namespace chamfer::test {
namespace {

constexpr std::string_view yard = R"(
    world.material { name = "stone", color = { 0.6, 0.6, 0.5 } }
    world.material { name = "water", liquid = true, color = { 0.1, 0.3, 0.8, 0.5 } }
    function yard(o)
        local function fill(x0, y0, z0, x1, y1, z1, cell) world.fill(o.x + x0, y0, o.z + z0, o.x + x1, y1, o.z + z1, cell) end
        fill(-9, -2, -9, 9, -1, 9, "stone")
        fill(2, 0, -2, 2, 0, 2, { a = "stone", rotation = world.ramp(vec3(1, 0, 0)) })
        fill(3, 0, -2, 6, 0, 2, "stone")
        fill(-5, -1, 1, -3, -1, 3, "water")
        local at = function(x, y, z) return { position = o + vec3(x, y, z) } end
        local hero = scene.spawn { transform = at(0.013, 0, 0.5), character = {}, anchor = { radius = 16 } }
        hero.character:move(vec3(3, 0, 0))
        local crate = scene.spawn { transform = at(-2.5, 2, -1.25), mesh = { shape = "cube" }, body = { velocity = vec3(0.5, 0, 0) } }
        local ball = scene.spawn { parent = hero, transform = { position = vec3(0, 1.001, 0) }, mesh = { shape = "sphere" } }
        scene.spawn { transform = at(-1, 1, 2), light = { color = { 1, 0.3, 0.1 }, shadows = true }, particles = { prewarm = true } }
        return function()
            local ray = world.raycast(o + vec3(2.25, 5, -1.5), vec3(0, -1, 0), 9)
            local hit = physics.raycast(crate.transform.position + vec3(0.1, 3, 0), vec3(0, -1, 0), 9)
            local path = world.path(o + vec3(2.3, 0.45, -1.9), o + vec3(4.5, 1, -1.5))
            local all = {}
            for _, p in ipairs { hero.transform.position, crate.transform.position, ball:world_position(), ray.position,
                                 hit.position, path[1].position, path[#path].position } do
                p = p - o
                all[#all + 1] = ("%.6f %.6f %.6f"):format(p.x, p.y, p.z)
            end
            return table.concat(all, " ")
        end
    end
)";

class Far : public Screen {
protected:
    void expect_alike(const std::string& one, const std::string& other) const {
        std::istringstream first(text(one)), second(text(other));
        int count = 0;
        for (double a = 0, b = 0; first >> a && second >> b; ++count) EXPECT_NEAR(a, b, 1e-3) << count;
        EXPECT_EQ(count, 21);
    }
};

}  // namespace

TEST_F(Far, TwoYardsThatFarApartPlayAlikeInOneStepToTheMillimetre) {
    must(load(fmt::format("{} near = yard(vec3(0, 0, 0)) far = yard(vec3(30000123, 0, -29999512))", yard)));
    must(step(90));
    expect_alike("near()", "far()");
    EXPECT_GT(std::stod(text("near()")), 4);
}

TEST_F(Far, ThePictureIsTheSame) {
    const auto picture_at = [&](int x, int z) {
        must(load(fmt::format(R"({} local o = vec3({}, 0, {}) yard(o)
            scene.spawn {{ camera_rig = {{ mode = "orbit", centre = o + vec3(0.3, 0, 0.1), distance = 9, pitch = -35, yaw = 20 }} }})",
                              yard, x, z),
                  {160, 90}));
        must(step(40));
        return shoot();
    };
    const Image near = picture_at(0, 0), far = picture_at(14648 * 2048, -14648 * 2048);
    const auto differing = std::ranges::count_if(std::views::zip(near.pixels, far.pixels), [](const auto& pair) {
        return difference(std::get<0>(pair), std::get<1>(pair)) > 3;
    });
    EXPECT_LE(differing, 10);
    EXPECT_GT(difference(near, picture({160, 90}, [&](int, int) { return near.pixels.front(); })), 60);
}

TEST_F(Far, PositionsKeepTheirMillimetresThroughASave) {
    must(load(R"(world.material { name = "stone" } world.open("w")
        world.set(33554431, 0, -33554432, "stone")
        world.data(33554431, 0, -33554432).gold = 3
        world.save()
        scene.spawn { name = "a", transform = { position = vec3(30000000.001, 1, -30000000.002) } }
        scene.save("s"))"));
    must(load(R"(world.material { name = "stone" } world.open("w") scene.restore("s"))"));
    EXPECT_EQ(text("scene.find('a').transform.position == vec3(30000000.001, 1, -30000000.002)"), "true");
    EXPECT_EQ(text("world.get(33554431, 0, -33554432).a .. world.data(33554431, 0, -33554432).gold"), "stone3");
    EXPECT_CONTAINS(refusal(game().host.evaluate("world.set(33554432, 0, 0, 'stone')")), "to 33554431");
}

TEST_F(Far, AnAnchorHasTheLandRoundItLoaded) {
    must(
        load("world.material { name = 's' } world.generate { layers = { { material = 's' } } } "
             "scene.spawn { anchor = { radius = 32 }, transform = { position = vec3(3e7, 0, 0) } }"));
    must(step());
    const auto loaded = [&](std::size_t awaited) {
        for (int i = 0; i < 30'000 && game().scene.world.chunks().size() < awaited; ++i)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        return game().scene.world.chunks().size();
    };
    EXPECT_EQ(loaded(27), 3 * 3 * 3);
    must(game().host.evaluate("scene.spawn { anchor = { radius = 64 } }"));
    must(step());
    EXPECT_EQ(loaded(152), 3 * 3 * 3 + 5 * 5 * 5);
}

}  // namespace chamfer::test
