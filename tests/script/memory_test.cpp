#include "import/image.hpp"
#include "reflect/type_of.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {

TEST(Memory, DroppedObjectsAreCollectedByTheirRealSize) {
    for (const auto& [make, mebibytes] : {std::pair("world.region(128, 128, 128)", 8),
                                          {"draw.target(1024, 1024)", 4},
                                          {"level:copy()", 4},
                                          {"grown(draw.batch('a.png'))", 4}}) {
        LuaGame game;
        must(importer::write_png(game.folder / "a.png", Image::filled({4, 4})));
        must(game.load(fmt::format(R"(
            local level = assets.tilemap {{ images = {{ "a.png" }}, size = {{ 1024, 1024 }} }}
            for x = 0, 1023, 16 do for y = 0, 1023, 16 do level:set(x, y, 1) end end
            local function grown(batch) batch:resize(100000) return batch end
            local alive = setmetatable({{}}, {{ __mode = "v" }})
            most = 0
            for i = 1, 60 do
                alive[i] = {}
                local count = 0
                for j = 1, i do count = count + (alive[j] and 1 or 0) end
                most = math.max(most, count)
            end)",
                                   make)));
        EXPECT_LE(game.number("most") * mebibytes, 64) << make;
    }
}

TEST(Memory, UnusedAssetsGoOldestFirstButHeldAndChangedOnesStay) {
    const Scratch folder;
    scene::AssetLibrary assets(folder.path());
    must(importer::write_png(folder / "a.png", Image::filled({1024, 1024})));
    const auto load = [&](int i) { return must(assets.load<Texture>("a.png", {std::to_string(i)})); };
    std::vector<std::weak_ptr<Texture>> loaded;
    const std::shared_ptr<Texture> held = load(0);
    ++load(1)->revision;
    loaded.reserve(24);
    for (int i = 0; i < 24; ++i) loaded.push_back(load(i));
    for (int i = 0; i < 30; ++i) assets.end_step();
    constexpr int fitting = scene::AssetLibrary::spare_bytes / (4 << 20);
    for (int i = 0; i < 24; ++i) EXPECT_EQ(loaded[i].expired(), i >= 2 && i < 24 - fitting) << i;
    EXPECT_EQ(assets.loaded_files(), std::vector{folder / "a.png"});

    // More than fits, but named in every step.
    for (int step = 0; step < 40; ++step) {
        for (int i = 0; i < 24; ++i) {
            EXPECT_TRUE(step < 35 || !loaded[i].expired());
            loaded[i] = load(i);
        }
        assets.end_step();
    }
}

TEST(Memory, RemovedObjectsLeaveAMapInAnyOrder) {
    LuaGame game;
    std::vector<std::string> objects;
    for (int id = 1; id <= 200; ++id) objects.push_back(fmt::format(R"({{"id": {}, "x": 0, "y": 0}})", id * 7 % 211));
    game.folder.write("a.tmj",
                      fmt::format(R"({{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [],
        "orientation": "orthogonal", "layers": [{{"type": "objectgroup", "name": "o", "objects": [{}]}}]}})",
                                  fmt::join(objects, ",")));
    must(game.load(R"(local map = assets.tilemap("a.tmj")
        expected = map:objects()
        for _ = 1, 600 do
            local id = math.random(215)
            map:remove_object(id)
            for i = #expected, 1, -1 do if expected[i].id == id then table.remove(expected, i) end end
            local left = map:objects()
            assert(#left == #expected)
            for i = 1, #left do assert(left[i].id == expected[i].id) end
        end)"));
    EXPECT_LT(game.number("#expected"), 30);
}

}  // namespace chamfer::test
