// This program links the simulation and nothing above it.
#include "sim/simulation.hpp"

#include <fstream>

#include "support/folders.hpp"

namespace chamfer::test {
namespace {

constexpr std::string_view busy_game = R"(
    world.material { name = "stone" }
    world.fill(-8, -1, -8, 8, -1, 8, "stone")
    scene.spawn { character = {}, transform = { position = vec3(0, 1, 0) } }
    game.every(0.1, function()
        scene.spawn { body = {}, transform = { position = vec3(math.random(-4, 4), 5, math.random(-4, 4)) } }
        world.set(math.random(-8, 8), 0, math.random(-8, 8), "stone")
    end)
    function game.update() draw.text(tostring(game.frame), 0, 0) end)";

struct Running {
    Running(Jobs& jobs, const Scratch& folder, std::uint64_t seed)
        : game(jobs, must(sim::Project::open(folder.path())), {.save_folder = folder / "saves", .seed = seed}) {
        must(game.load({320, 180}));
    }

    void step() {
        must(game.step(game.input.snapshot().carried_over()));
        checksums.push_back(must(game.checksum()));
    }

    sim::Simulation game;
    std::vector<std::uint64_t> checksums;
};

}  // namespace

TEST(Simulation, TwoInOneProcessEachRunAsTheyDoAlone) {
    const Scratch folder;
    folder.write("main.lua", busy_game);
    Jobs jobs;
    const auto alone = [&](std::uint64_t seed) {
        Running run(jobs, folder, seed);
        for (int i = 0; i < 90; ++i) run.step();
        return run.checksums;
    };
    const std::array expected{alone(1), alone(2)};
    EXPECT_NE(expected[0].back(), expected[1].back());

    Running first(jobs, folder, 1);
    Running second(jobs, folder, 2);
    for (int i = 0; i < 90; ++i) {
        first.step();
        second.step();
    }
    EXPECT_EQ(first.checksums, expected[0]);
    EXPECT_EQ(second.checksums, expected[1]);
}

TEST(Simulation, LoadsNoLibraryOfGraphicsWindowsOrSoundDevices) {
    const Scratch folder;
    folder.write("main.lua", busy_game);
    Jobs jobs;
    Running(jobs, folder, 1).step();
    std::ifstream file("/proc/self/maps");
    const std::string loaded(std::istreambuf_iterator<char>(file), {});
    EXPECT_CONTAINS(loaded, "/liblua");
    for (const char* library : {"/libvulkan", "/libopenal", "/libX11", "/libxcb", "/libwayland", "/libimgui"})
        EXPECT_FALSE(loaded.contains(library)) << library;
}

}  // namespace chamfer::test
