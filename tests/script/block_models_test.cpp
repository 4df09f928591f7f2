#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

TEST(LuaBlockModels, AreDeclaredPickedAndMarked) {
    EXPECT_EQ(output_of(R"(
        world.material { name = "water", liquid = true }
        world.material { name = "poppy", model = "cross", solid = false }
        world.material { name = "post", model = { boxes = { { 0.25, 0, 0.5, 0.75, 1, 0.625 } } } }
        world.material(world.material_named("post"))
        world.set(0, 0, 0, { a = "post", b = "water", rotation = 1 })
        world.set(0, 0, 3, "poppy")
        print(table.unpack(world.boxes(0, 0, 0)[1]))
        local hit = world.raycast(vec3(5, 0.5, 0.5), vec3(-1, 0, 0))
        print(hit.material, hit.distance, hit.place.x, world.material_at(vec3(0.9, 0.5, 0.9)))
        print(world.raycast(vec3(5, 0.5, 0.5), vec3(-1, 0, 0), 9, { liquids = true }).half)
        print(world.raycast(vec3(0.5, 0.5, 9), vec3(0, 0, -1)).material, world.height(0, 3))
        scene.spawn { mesh = { source = world.outline(0, 0, 0) } }
        print(world.skin(0, 0, 3) ~= nil, world.skin(9, 9, 9), world.outline(9, 9, 9)))"),
              "0.5\t0.0\t0.25\t0.625\t1.0\t0.75\npost\t4.375\t1\twater\nb\npoppy\tnil\ntrue\tnil\tnil\n");
}

TEST(LuaBlockModels, FromAFileStandOnTheFloorAndShrinkToFit) {
    LuaGame game;
    game.folder.write("small.obj", "v -0.25 0 -0.125\nv 0.25 0 -0.125\nv 0 0.5 0.25\nf 1 2 3\n");
    game.folder.write("large.obj", "v -1 -2 -1\nv 1 -2 -1\nv 0 2 1\nf 1 2 3\n");
    must(game.load(R"(
        for x, name in ipairs { "small", "large" } do
            world.material { name = name, model = name .. ".obj" }
            world.set(x, 0, 0, name)
            print(table.unpack(world.boxes(x, 0, 0)[1]))
        end)"));
    EXPECT_EQ(game.printed, "0.25\t0.0\t0.375\t0.75\t0.5\t0.75\n0.25\t0.0\t0.25\t0.75\t1.0\t0.75\n");
}

TEST(LuaBlockModels, ThatMakeNoSenseAreRefused) {
    for (const auto& [fields, cause] :
         {std::pair(R"(model = "cros")", "there is no model 'cros'"),
          {R"(model = "gone.glb")", "gone.glb"},
          {R"(model = { boxes = { { 0, 0, 0, 16, 16, 16 } } })", "not a box in the unit cell"},
          {R"(model = { boxes = { { 0.6, 0, 0, 0.4, 1, 1 } } })", "not a box in the unit cell"},
          {R"(model = { boxes = { { 0, 0, 0 } } })", "boxes"},
          {R"(model = {})", "this model is empty"},
          {R"(model = "cross", liquid = true)", "a liquid cannot be a model"},
          {R"(states = { { model = "cross" } })", "in all of its states or in none"},
          {R"(states = { { from = 5 }, { from = 5 } })", "state 5 is out of order"},
          {R"(states = { { from = 255 }, {} })", "state 256 is out of order"},
          {R"(states = { { texture = "gone.png" } })", "gone.png"},
          {R"(variants = { "a.png" })", "variants need a texture"}})
        EXPECT_CONTAINS(error_of(fmt::format("world.material {{ name = 'odd', {} }}", fields)), cause);
}

}  // namespace
}  // namespace chamfer::test
