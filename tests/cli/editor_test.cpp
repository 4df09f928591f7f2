#include <csignal>

#include "cli/editor_window.hpp"
#include "reflect/json.hpp"

namespace chamfer::test {
namespace {

constexpr const char* jumping_game = R"(
local top, jumped = 0, false
function game.load()
    world.fill(-20, -1, -20, 20, -1, 20, "stone")
    local hero = scene.find("hero")
    print(("loaded with a jump speed of %g"):format(hero.character.jump_speed))
end
function game.update()
    local hero = scene.find("hero")
    if input.pressed("jump") then hero.character:jump() end
    top = math.max(top, hero.transform.position.y)
    if jumped and hero.character.grounded then print(("height %.3f"):format(top)); top = 0 end
    jumped = top > 0.1
    if game.frame == 10 then print("ready") end
end)";

class EditorWindow : public InEditorWindow {
protected:
    void SetUp() override {
        SKIP_WITHOUT_DESKTOP();
        desktop.emplace(IVec2(1100, 700));
        game.write("main.lua", jumping_game);
        game.write("game.json", R"({"title": "Jumping", "scene": "main.scene.json"})");
        game.write("materials.json", R"({"materials": [{"name": "stone", "color": [0.5, 0.5, 0.5]}]})");
        game.write("main.scene.json", R"({"environment": {"view_distance": 32, "shadows": false}, "entities": [
            {"id": 1, "name": "hero", "character": {"jump_speed": 5}},
            {"id": 2, "name": "eye", "camera": {}, "transform": {"position": [0, 1, 4]}},
            {"id": 3, "name": "hat", "parent": 1, "transform": {"position": [0, 2, 0]}, "mesh": {"color": [1, 0, 1], "unlit": true}}]})");
    }

    double play_and_jump() {
        const std::size_t before = lines("height ").size();
        xdo({"key", "F5"});
        EXPECT_TRUE(eventually([&] { return lines("ready").size() > before; })) << editor->err();
        xdo({"keydown", "space"});
        EXPECT_TRUE(eventually([&] { return lines("height ").size() > before; }));
        xdo({"keyup", "space", "key", "F5"});
        EXPECT_TRUE(title_gets("Chamfer$"));
        return std::stod(lines("height ").at(before));
    }
    /// The middle of the hero's magenta hat, once it has been drawn.
    [[nodiscard]] IVec2 find_hat() const {
        IVec2 sum(0);
        int count = 0;
        EXPECT_TRUE(eventually([&] {
            const Desktop::Screenshot shot = desktop->screenshot(window);
            for (int i = 0; i < std::ssize(shot.pixels); ++i) {
                const std::uint32_t pixel = shot.pixels[i];
                if (pixel >> 16 < 190 || (pixel >> 8 & 255) > 110 || (pixel & 255) < 190) continue;
                sum += IVec2(i % shot.size.x, i / shot.size.x);
                ++count;
            }
            return count > 100;
        }));
        return sum / std::max(count, 1);
    }
};

TEST_F(EditorWindow, TunesAJumpBuildsARampAndKeepsBoth) {
    start("Jumping");
    const IVec2 hat = find_hat();
    const double low = play_and_jump();

    enter("ctrl+f", "hero");
    enter("ctrl+shift+f", "jump_speed");
    xdo({"key", "8", "Return"});
    ASSERT_TRUE(title_gets("^*"));
    // The height goes with the square of the speed.
    EXPECT_NEAR(play_and_jump() / low, 8.0 * 8 / (5 * 5), 0.1);
    xdo({"key", "ctrl+s"});
    ASSERT_TRUE(title_gets("^main"));

    xdo({"key", "5", "c"});
    move_to(hat + IVec2(-170, 170));
    xdo({"mousedown", "1"});
    move_to(hat + IVec2(-110, 90));
    xdo({"click", "--repeat", "2", "4", "mouseup", "1"});
    ASSERT_TRUE(title_gets("^*"));
    xdo({"key", "ctrl+z"});
    ASSERT_TRUE(title_gets("^main"));
    xdo({"key", "ctrl+y"});
    ASSERT_TRUE(title_gets("^*"));

    xdo({"key", "alt+F4"});
    ASSERT_TRUE(eventually([&] {
        xdo({"key", "Return"});
        return !saved()["blocks"].is_null();
    }));
    const Outcome closed = editor->wait();
    EXPECT_EQ(closed.status, 0);
    EXPECT_FALSE(closed.err.contains("error") || closed.err.contains("Vulkan validation")) << closed.err;
    const Value scene = saved();
    EXPECT_TRUE(std::ranges::any_of(scene["blocks"]["palette"].list(),
                                    [](const Value& cell) { return cell["a"] != cell["b"]; }));

    start("Jumping");
    EXPECT_EQ(lines("loaded with a jump speed of "), std::vector<std::string>{"8"});
    std::ignore = find_hat();
    const std::string& row = scene["blocks"]["rows"].at(0).text();
    std::string cell = row.substr(0, row.find(':'));
    std::ranges::replace(cell, ' ', ',');
    enter("ctrl+l", fmt::format("print('found ' .. world.get({}).a)", cell));
    EXPECT_TRUE(eventually([&] { return editor->out().contains("found stone"); }));
}

TEST_F(EditorWindow, OffersUnsavedWorkAfterBeingKilled) {
    start("Jumping");
    move_to(find_hat());
    xdo({"click", "1", "key", "Delete"});
    ASSERT_TRUE(title_gets("^*"));
    ASSERT_TRUE(eventually([&] { return !list_files(home / "chamfer/recovery").empty(); }));
    editor->signal(SIGKILL);
    editor->wait();

    start("Jumping");
    ASSERT_TRUE(eventually([&] {
        xdo({"key", "Return"});
        return desktop->xdotool({"getwindowname", window}).starts_with('*');
    }));
    EXPECT_EQ(saved()["entities"].list().size(), 3);
    xdo({"key", "ctrl+s"});
    ASSERT_TRUE(title_gets("^main"));
    EXPECT_EQ(saved()["entities"].list().size(), 2);
    EXPECT_TRUE(list_files(home / "chamfer/recovery").empty());
}

TEST_F(EditorWindow, StartsAGameFromATemplateWhichThenSeesEscape) {
    editor.reset(new Process(start_chamfer({"edit", "--zoom", "100"}, home.path(),
                                           {desktop->display_setting(), "HOME=" + home.path().string()})));
    window = desktop->focus("Chamfer");
    xdo({"key", "Up", "type", "moon"});
    xdo({"key", "Return"});
    ASSERT_TRUE(title_gets("- moon -")) << editor->err();

    home.write("moon/main.lua", R"(function game.update()
        if game.frame == 1 then print("ready") end
        if input.pressed("cancel") then print("escape") end end)");
    xdo({"key", "F5"});
    ASSERT_TRUE(eventually([&] { return !lines("ready").empty(); }));
    xdo({"key", "Escape"});
    ASSERT_TRUE(eventually([&] { return !lines("escape").empty(); }));
    xdo({"key", "shift+Escape", "key", "ctrl+q"});
    EXPECT_EQ(editor->wait().status, 0);
    EXPECT_EQ(lines("escape").size(), 1);
}

TEST(EditCommand, SaysSoWhenThereIsNoDisplay) {
    const Outcome outcome = chamfer({"edit", bundled_path("samples/empty")});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_CONTAINS(outcome.err, "no display");
}

}  // namespace
}  // namespace chamfer::test
