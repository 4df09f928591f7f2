#include "editor/driving.hpp"

namespace chamfer::test {
namespace {

using namespace editor;

/// The panels of one scene.
class Panels : public Driving {
protected:
    void start() {
        must(interface.load_fonts());
        ImGui::GetIO().DisplaySize = {1400, 900};
        panels = std::make_unique<Editor>(jobs, open(), interface, console);
        frames(2);
    }
    void draw() override { panels->draw(); }
    [[nodiscard]] std::size_t steps() const { return workspace->documents.history.done().size(); }

    static constexpr Vec2 in_view{650, 380};
    std::unique_ptr<Editor> panels;
};

TEST_F(Panels, DraggingTheHeightOfThreeIsOneStep) {
    write_entities(
        R"({"id": 1, "transform": {"position": [1, 0.1, 0]}}, {"id": 2, "transform": {"position": [2, 0.2, 0]}},
                      {"id": 3, "transform": {"position": [3, 0.3, 0]}})");
    start();
    const Value first = workspace->documents.scene();
    press(ImGuiMod_Ctrl | ImGuiKey_A);
    const Vec2 height = find_at_right(colors::axes[1]) + Vec2(15, 6);
    drag(height, height + Vec2(120, 0), 120);

    const float y = position(3).y;
    EXPECT_GT(y, 1);
    for (const int id : {1, 2, 3}) EXPECT_EQ(position(id), Vec3(id, y, 0));
    EXPECT_EQ(steps(), 1);
    EXPECT_LE(workspace->documents.history.done()[0].edits.size(), 3);
    press(ImGuiMod_Ctrl | ImGuiKey_Z);
    EXPECT_EQ(workspace->documents.scene(), first);
    EXPECT_EQ(position(2), Vec3(2, 0.2, 0));
    press(ImGuiMod_Ctrl | ImGuiKey_Y);
    for (const int id : {1, 2, 3}) EXPECT_EQ(position(id), Vec3(id, y, 0));
}

TEST_F(Panels, AStrokeOfBlocksStaysInOneLayerAndIsOneStep) {
    start();
    press(ImGuiKey_1);
    drag(in_view, in_view + Vec2(200, 60), 20);
    EXPECT_GT(workspace->documents.level().size(), 3);
    EXPECT_EQ(workspace->documents.level().bounds().size().y, 1);
    EXPECT_EQ(steps(), 1);
    press(ImGuiMod_Ctrl | ImGuiKey_Z);
    EXPECT_EQ(workspace->documents.level().size(), 0);
}

TEST_F(Panels, TheKeyboardFindsRenamesDuplicatesAndDeletes) {
    write_entities(R"({"id": 1, "name": "tree"}, {"id": 2, "name": "rock"})");
    start();
    press(ImGuiMod_Ctrl | ImGuiKey_F);
    type("RO");
    press(ImGuiKey_Enter);
    press(ImGuiKey_F2);
    type("岩 %s ## 1");
    press(ImGuiKey_Enter);
    press(ImGuiMod_Ctrl | ImGuiKey_D);
    EXPECT_EQ(workspace->scene().named("岩 %s ## 1"), EntityId{2});
    EXPECT_EQ(workspace->scene().named("岩 %s ## 2"), EntityId{3});
    press(ImGuiKey_Delete);
    EXPECT_FALSE(workspace->scene().exists({3}));
    EXPECT_EQ(steps(), 3);
}

TEST_F(Panels, LeavingWithUnsavedWorkAsksFirst) {
    write_entities(R"({"id": 1})");
    start();
    set(1, "transform", {"position", 0UZ}, 77);
    press(ImGuiMod_Ctrl | ImGuiKey_Q);
    press(ImGuiKey_Escape);
    EXPECT_FALSE(panels->departure);
    press(ImGuiMod_Ctrl | ImGuiKey_Q);
    EXPECT_FALSE(panels->departure);
    press(ImGuiKey_Enter);
    EXPECT_EQ(panels->departure, Departure::program);
    EXPECT_CONTAINS(bytes(), "77");
}

TEST_F(Panels, DrawingOnlyWhatChangedGivesTheSamePixelsAsDrawingAll) {
    write_entities(R"({"id": 1, "name": "lamp", "light": {}})");
    start();
    const auto renderer = must(render::Renderer::create(jobs, {.validate = true}));
    const IVec2 window = Vec2(ImGui::GetIO().DisplaySize);
    Image shown = must(renderer->read_back(window, *interface.take_overlay(false, true)));
    int partial = 0;
    const auto show = [&] {
        const render::Overlay* overlay =
            interface.take_overlay(must(panels->viewport.render(panels->desk, *renderer)), false);
        if (overlay == nullptr) return;
        partial += overlay->only->max.x - overlay->only->min.x < window.x ? 1 : 0;
        shown = must(renderer->read_back(window, *overlay));
    };
    panels->desk.is_flat = true;
    for (const Vec2& point : {Vec2(60, 110), Vec2(260, 55), Vec2(50, 18), in_view}) {
        move_to(point);
        show();
        drag(point, point, 1);
        show();
    }
    EXPECT_GT(partial, 1);
    frames(3);
    show();
    frames();
    EXPECT_EQ(interface.take_overlay(false, false), nullptr);
    EXPECT_TRUE(shown == must(renderer->read_back(window, *interface.take_overlay(false, true))));
}

TEST_F(Panels, EveryComponentCanBeAddedAndShownInEveryTabWithoutAnEdit) {
    write_json("game.json", R"({"post": [{"pass": "grade"}, {"pass": "bloom", "enabled": false}]})");
    write_entities(R"({"id": 1})");
    start();
    workspace->selection = {{1}};
    for (const std::string& name : workspace->scene().pools() | std::views::transform([](const auto& pool) {
                                       return pool->name;
                                   }) | std::ranges::to<std::vector>()) {
        add_component(*workspace, {1}, name);
        frames(2);
        EXPECT_FALSE(component_of(*workspace, {1}, name).is_null()) << name;
        EXPECT_EQ(workspace->faults(), std::vector<std::string>()) << name;
        workspace->undo();
    }
    for (int tab = 0; tab < 4; ++tab) {
        panels->desk.side_tab = panels->desk.lower_tab = tab;
        frames(2);
    }
    EXPECT_EQ(steps(), 0);
}

}  // namespace
}  // namespace chamfer::test
