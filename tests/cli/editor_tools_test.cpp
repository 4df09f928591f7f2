// The editor's tools, through its real window.
#include "cli/editor_window.hpp"
#include "core/text.hpp"
#include "editor/view/view.hpp"
#include "support/sanitizers.hpp"

namespace chamfer::test {
namespace {

// Where things are in a window of 1280 by 760, with the layout that a new user has.
constexpr Vec2 view_corner(243, 102), view_size(697, 439);
constexpr IVec2 view_middle(591, 321), first_materials_button(120, 560), assets_tab(273, 562), replay_tab(535, 562),
    machine_tab(628, 562), material_tab(1057, 53), land_tab(1200, 53), first_found_field(1180, 195);

// In seconds, after each use of the mouse. Input that runs far ahead of the editor is not all delivered.
constexpr const char* breather = "0.4";

IVec2 palette_tile(int index) {
    return IVec2(41, 495) + IVec2(index % 4, index / 4) * IVec2(53, 61);
}
IVec2 entity_row(int index) {
    return {120, 115 + 23 * index};
}
IVec2 asset_tile(int index) {
    return {299 + 93 * index, 645};
}

class EditorTools : public InEditorWindow {
protected:
    void SetUp() override {
        SKIP_WITHOUT_DESKTOP();
        if (is_sanitized) GTEST_SKIP() << "the editor would fall too far behind the mouse";
        desktop.emplace(IVec2(1280, 800));
    }

    void write_game(std::string_view entities, std::string_view code = "", std::string_view settings = "") const {
        game.write("main.lua", code);
        game.write("game.json", fmt::format(R"({{"scene": "main.scene.json"{}}})", settings));
        game.write("materials.json", R"({"materials": [{"name": "stone"}, {"name": "wood"}]})");
        game.write(
            "main.scene.json",
            fmt::format(R"({{"environment": {{"view_distance": 48, "shadows": false}}, "entities": [{}]}})", entities));
    }

    void key(const std::string& chord) const { xdo({"key", chord}); }
    void click(IVec2 at) const {
        move_to(at);
        xdo({"click", "1", "sleep", breather});
    }
    void drag(IVec2 from, IVec2 to, int notches_up = 0) const {
        move_to(from);
        xdo({"mousedown", "1"});
        for (const IVec2 at : {(from + to) / 2, to}) {
            move_to(at);
            // A key has the editor look at the pointer, however slow its pictures are.
            key("F12");
        }
        for (int i = 0; i < notches_up; ++i) xdo({"click", "4"});
        xdo({"mouseup", "1", "sleep", breather});
    }
    void set_field(const std::string& name, const std::string& text) const {
        enter("ctrl+shift+f", name);
        type(text);
    }
    void zoom_out(int notches) {
        move_to(view_middle);
        xdo({"click", "--repeat", fmt::to_string(notches), "5", "key", "F12"});
        camera.distance /= std::pow(0.85f, static_cast<float>(notches));
    }
    /// Where a point is seen, measured from what the camera looks at.
    [[nodiscard]] IVec2 pixel(double x, double y, double z) const {
        return glm::round(*editor::View{camera.camera(), view_corner, view_size}.project(Point(x, y, z)));
    }

    /// Through the console's prompt. It also waits for all that was done before.
    std::string ask(const std::string& expressions) {
        const std::string mark = fmt::format("#{}", ++asked_);
        enter("ctrl+l", fmt::format("print('{}', {})", mark, expressions));
        key("Escape");
        return eventually([&] { return !lines(mark + '\t').empty(); }) ? lines(mark + '\t')[0] : editor->err();
    }
    /// Typing is off while the game has the keys, and until the editor's next picture.
    void take_input_back() const {
        EXPECT_TRUE(title_gets("(playing)"));
        key("shift+Escape");
        EXPECT_TRUE(eventually([&] {
            enter("ctrl+l", "print('typing')");
            key("Escape");
            return !lines("typing").empty();
        }));
    }
    void save() {
        key("ctrl+s");
        EXPECT_EQ(ask("1"), "1");
    }
    void expect_a_clean_end() const {
        key("ctrl+s");
        key("ctrl+q");
        const Outcome closed = editor->wait();
        EXPECT_EQ(closed.status, 0);
        EXPECT_FALSE(closed.err.contains("error") || closed.err.contains("Vulkan validation")) << closed.err;
    }

    editor::ViewCamera camera;

private:
    int asked_ = 0;
};

TEST_F(EditorTools, TheTutorialMakesACottageWhoseDoorTheHeroPushesOpen) {
    const std::string page = must(read_text(source_path("docs/cottage.md")));
    const std::size_t code = page.find("-- hero.lua");
    start();
    click(first_materials_button);
    zoom_out(3);
    key("5");
    drag(pixel(-7.5, 0, -7.5), pixel(7.5, 0, 7.5));

    click(palette_tile(7));
    xdo({"keydown", "ctrl"});
    drag(pixel(-2.5, 1, -2.5), pixel(3.5, 1, 2.5), 2);
    xdo({"keyup", "ctrl", "key", "2"});
    click(pixel(0.5, 1.5, 3));
    click(pixel(0.5, 2.5, 3));
    click(palette_tile(8));
    key("h");
    drag(pixel(-2.5, 4, -2.5), pixel(3.5, 4, 2.5));
    ASSERT_EQ(ask("world.get(0,3,2).a, world.get(0,2,2), world.get(0,1,0), select(2, world.height(0,0))"),
              "plaster\tnil\tnil\ttiles");

    enter("ctrl+e", "cube");
    enter("F2", "door");
    set_field("position", "0.5\t2\t2.9");
    set_field("scale", "0.85\t1.9\t0.1");
    enter("ctrl+shift+a", "body");
    enter("ctrl+shift+a", "joint");
    enter("ctrl+shift+f", "kind");
    click(first_found_field);
    click(first_found_field + IVec2(-40, 47));
    set_field("anchor", "-0.5");

    move_to(pixel(1.5, 1, 4));
    enter("ctrl+e", "light");

    move_to(pixel(0.5, 1, 6));
    enter("ctrl+e", "character");
    enter("F2", "hero");
    enter("ctrl+shift+n", "cube");
    set_field("position", "0\t0.9");
    set_field("scale", "0.5\t1.8\t0.5");
    enter("ctrl+e", "camera rig");
    enter("F2", "camera");
    enter("ctrl+shift+f", "target");
    drag(entity_row(2), first_found_field);

    click(assets_tab);
    click({919, 596});
    click({970, 614});
    type("hero");
    ASSERT_TRUE(eventually([&] { return is_file(game / "hero.lua"); }));
    game.write("hero.lua", page.substr(code, page.find("```", code) - code));
    drag(asset_tile(0), entity_row(2));
    save();

    key("F5");
    take_input_back();
    ASSERT_EQ(ask("scene.find('camera').camera_rig.target.name, scene.find('hero').script ~= nil"), "hero\ttrue");
    enter("ctrl+l",
          "swing = 0 function game.update() swing = math.max(swing, math.abs(scene.find('door').joint.position)) "
          "if scene.find('hero').transform.position.z < 1 then print('inside ' .. swing) end end");
    click(view_middle);
    xdo({"keydown", "w"});
    ASSERT_TRUE(eventually([&] { return !lines("inside ").empty(); })) << editor->err();
    xdo({"keyup", "w", "key", "F5"});
    EXPECT_GT(std::stod(lines("inside ")[0]), 60);
    expect_a_clean_end();
    EXPECT_EQ(chamfer({"check", game.path()}).status, 0);
}

TEST_F(EditorTools, BuildsSculptsMirrorsAndStampsThirtyThousandKilometresOut) {
    write_game(R"({"id": 1, "name": "post", "transform": {"position": [3e7, 0, -3e7]}, "light": {"range": 1}})",
               R"(X = 30000000
                  function top(x, z) return math.floor(physics.raycast(vec3(X + x, 20, z - X), vec3(0, -1, 0), 30).position.y * 10 + 0.5) / 10 end
                  function at(x, y, z) return (world.get(X + x, y, z - X) or {}).a end)");
    start();
    enter("ctrl+f", "post");
    key("f");
    camera.frame({Vec3(0), Vec3(0)}, 1);
    zoom_out(12);

    key("5");
    drag(pixel(-7.5, 0, -7.5), pixel(7.5, 0, 7.5));
    EXPECT_EQ(ask("at(-8,0,-8), at(7,0,7), at(8,0,7), at(-8,0,-9)"), "stone\tstone\tnil\tnil");

    key("t");
    xdo({"key", "bracketleft", "bracketleft"});
    click(pixel(-4, 1, 4));
    EXPECT_EQ(ask("top(-4.1,4.1) >= 2, top(3,3)"), "true\t1.0");
    key("ctrl+z");
    EXPECT_EQ(ask("top(-4.1,4.1)"), "1.0");

    click(palette_tile(1));
    move_to(pixel(0, 1, 0));
    xdo({"key", "h", "key", "m"});
    drag(pixel(2.5, 1, 0.5), pixel(3.5, 1, 1.5));
    EXPECT_EQ(ask("top(2.7,1), top(-2.7,1), top(1.3,1), top(-1.3,1)"), "2.7\t2.7\t1.3\t1.3");
    xdo({"key", "m", "key", "0"});
    drag(pixel(0.5, 1, 5.5), pixel(1.5, 1, 6.5));
    click({776, 85});
    type("yard");
    ASSERT_TRUE(eventually([&] { return is_file(game / "structures/yard.structure.json"); }));
    click(assets_tab);
    click({820, 596});
    xdo({"type", "yard"});
    drag(asset_tile(0), view_middle);
    click(pixel(5.5, 1, 5.5));
    EXPECT_EQ(ask("at(4,1,4), at(5,1,5), at(6,1,6)"), "stone\tstone\tnil");
    xdo({"key", "ctrl+z", "key", "ctrl+z"});
    EXPECT_EQ(ask("at(5,1,5), top(2.7,1), top(-2.7,1)"), "nil\t1.0\t1.0");

    key("w");
    enter("ctrl+f", "post");
    drag(pixel(2.5, 0, 0), pixel(2.8, 0, 0));
    save();
    const Value position = saved()["entities"].at(0)["transform"]["position"];
    EXPECT_NEAR(position.at(0).number_or(0) - 3e7, 0.3, 0.1);
    EXPECT_EQ(position.at(2).number_or(0), -3e7);
    expect_a_clean_end();
}

TEST_F(EditorTools, TunesALandscapeAndShapesAModelBlock) {
    write_game("");
    start();
    click(material_tab);
    click({1219, 197});
    drag({1026, 260}, {1038, 260});
    save();
    EXPECT_EQ(to_json(saved("materials.json")["materials"].at(0)["model"], JsonLayout::compact),
              to_json(must(parse_json(R"({"boxes": [[0.25, 0, 0.25, 0.875, 0.5, 0.75]]})")), JsonLayout::compact));
    xdo({"key", "ctrl+z", "key", "ctrl+z"});

    click(land_tab);
    click({1100, 122});
    EXPECT_EQ(ask("world.get(0,-80,0) ~= nil or world.get(9,-80,9) ~= nil"), "true");
    click({1242, 423});
    save();
    EXPECT_EQ(saved("game.json")["land"]["biomes"].at(5)["name"], "desert 2");
    xdo({"key", "ctrl+z", "key", "ctrl+z"});
    EXPECT_EQ(ask("world.get(0,-80,0), world.get(9,-80,9)"), "nil\tnil");
    expect_a_clean_end();
    EXPECT_EQ(saved("materials.json"), must(parse_json(R"({"materials": [{"name": "stone"}, {"name": "wood"}]})")));
}

TEST_F(EditorTools, RecordsARunAndInspectsItAtAnyStep) {
    write_game(R"({"id": 1, "name": "ball"})", R"(function game.update()
        scene.find("ball").transform.position = vec3(game.frame * 2, 0, 0)
        if input.pressed("jump") then jumped_at = game.frame; print("jumped " .. jumped_at) end
        if game.frame == 3 then print("ready") end
        if jumped_at and game.frame == jumped_at + 3 then game.quit() end
    end)");
    start();
    key("ctrl+F5");
    ASSERT_TRUE(eventually([&] { return !lines("ready").empty(); })) << editor->err();
    key("space");
    ASSERT_TRUE(title_gets("Chamfer$"));
    const int jump = std::stoi(lines("jumped ").at(0));

    click({370, 596});
    click({370, 624});
    for (const int step : {jump + 1, jump - 1}) {
        xdo({"keydown", "ctrl"});
        click({590, 624});
        xdo({"keyup", "ctrl"});
        type(fmt::to_string(step));
        ASSERT_TRUE(eventually([&] {
            const bool is_there = ask("game.frame") == fmt::to_string(step);
            click(replay_tab);
            return is_there;
        }));
        EXPECT_EQ(ask("scene.find('ball').transform.position.x, jumped_at"),
                  fmt::format("{}.0\t{}", step * 2, step > jump ? fmt::to_string(jump) : "nil"));
        click(replay_tab);
    }
    key("F5");
    expect_a_clean_end();
    EXPECT_EQ(chamfer({"run", game.path(), "--headless", "--replay", game / "replays/run-1.replay"}).status, 0);
}

TEST_F(EditorTools, PlaysWithTwoPlayersAndAsksTheServer) {
    write_game("", R"(function game.update() if input.pressed("jump") then net.send("hop", true) end end)",
               R"(, "server": "server.lua")");
    game.write("server.lua", R"(side = "server"; net.on("hop", function(_, who) print("hop " .. who.name) end))");
    start();
    key("shift+F5");
    ASSERT_TRUE(title_gets("(playing)"));
    for (const std::string name : {"player", "player2"}) {
        EXPECT_TRUE(eventually([&] {
            key("space");
            return std::ranges::contains(lines("hop "), name);
        })) << editor->err();
        key("F9");
    }
    take_input_back();
    EXPECT_EQ(ask("side"), "nil");
    click({275, 714});
    EXPECT_EQ(ask("side, #net.players()"), "server\t2");
    key("F5");
    expect_a_clean_end();
}

TEST_F(EditorTools, MakesAStateMachineAndRemembersHowTallItsPanelIs) {
    write_game(R"({"id": 1, "name": "hero", "model": {"source": "hero.glb"}})");
    std::filesystem::copy_file(source_path("samples/playground/hero.glb"), game / "hero.glb");
    start();
    click(entity_row(0));
    click(machine_tab);
    click({759, 612});
    ASSERT_TRUE(eventually([&] { return is_file(game / "hero.machine.json"); }));
    click({300, 432});
    type("walk");
    save();
    EXPECT_EQ(saved("hero.machine.json")["states"].at(1)["name"], "walk");
    click(machine_tab);
    drag({591, 386}, {591, 326});
    key("ctrl+z");
    expect_a_clean_end();
    EXPECT_EQ(saved("hero.machine.json")["states"].list().size(), 1);
    EXPECT_NEAR(must(read_json(home / "chamfer/editor.json"))["layout"]["graph"].number_or(0), 23 + 60.0 / 15, 0.3);
}

}  // namespace
}  // namespace chamfer::test
