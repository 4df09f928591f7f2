#include "editor/studio.hpp"

#include "editor/driving.hpp"
#include "editor/ui/form.hpp"

namespace chamfer::test {
namespace {

using namespace editor;

class Studios : public Driving {
protected:
    Studios() {
        must(interface.load_fonts());
        ImGui::GetIO().DisplaySize = {1400, 900};
        write_entities(R"({"id": 1, "name": "door", "transform": {"position": [5, 0, 0]}}, {"id": 2, "name": "key"})");
    }
    void start(bool with_game = true) {
        studio.reset();
        studio.emplace(jobs, interface, console, WorkspaceOptions{.recovery_store = home.path()}, home / "editor.json");
        if (with_game) must(studio->open_game(folder.path()));
        frames(3);
    }
    void draw() override {
        if (extra) return extra();
        studio->draw();
    }
    [[nodiscard]] Desk& desk() const { return studio->editor()->desk; }
    [[nodiscard]] Workspace& front() const { return desk().workspace; }
    void answer(const char* text) {
        frames(3);
        type(text);
        press(ImGuiKey_Enter);
    }
    void rest() { frames(30); }

    /// Shows one field by itself, with its control at `control`, and a thing to drag at `source`.
    void show_field(const std::string& component, const std::string& field) {
        extra = [this, component, field] {
            ImGui::SetNextWindowPos({0, 0});
            ImGui::SetNextWindowSize({500, 300});
            ImGui::Begin("field", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
            const Form form{.desk = desk(), .set = [&](const KeyPath& path, const Value& value) {
                                desk().check(set_field(front(), {1}, component, path, value));
                            }};
            const FieldInfo& info = *must(front().scene().pool(component))->type.field(field);
            draw_field(form, info, component_of(front(), {1}, component)[field], {field});
            ImGui::SetCursorScreenPos(source - 10.0f);
            ImGui::Button("drag", {40, 20});
            if (ImGui::BeginDragDropSource()) {
                ImGui::SetDragDropPayload(payload_kind, payload.data(), payload.size());
                ImGui::EndDragDropSource();
            }
            ImGui::End();
        };
        frames(2);
    }
    void drop(const char* kind, std::string bytes) {
        payload_kind = kind;
        payload = std::move(bytes);
        drag(source, control, 6);
    }

    static constexpr Vec2 control{320, 18}, source{30, 280}, first_tile{290, 780};
    const char* payload_kind = file_payload;
    std::string payload;
    std::function<void()> extra;
    std::optional<Studio> studio;
};

TEST_F(Studios, ATypedSumCountsOnEnterAndNothingDoesOnEscape) {
    start();
    front().selection = {{1}};
    frames(2);
    const Value before = front().documents.scene();
    const Vec2 height = find_at_right(colors::axes[1]) + Vec2(15, 6);
    for (const auto& [text, key] : {std::pair("7", ImGuiKey_Escape), {"7 +", ImGuiKey_Enter}}) {
        click(height);
        frames(2);
        type(text);
        press(key);
        EXPECT_EQ(front().documents.scene(), before) << text;
        rest();
    }
    EXPECT_CONTAINS(desk().notice, "does not come to a number");
    click(height);
    answer("1+1");
    EXPECT_EQ(front().written({1})["transform"]["position"], Value(Value::List{5, 2, 0}));
    EXPECT_EQ(front().documents.history.done().size(), 1);

    rest();
    click(height);
    frames(2);
    type("3*3");
    press(ImGuiMod_Ctrl | ImGuiKey_S);
    EXPECT_EQ(must(parse_json(bytes()))["entities"].at(0)["transform"]["position"].at(1), Value(9));
}

TEST_F(Studios, EscapeClosesAMenuAndGivesUpADrag) {
    start();
    front().selection = {{1}};
    click({50, 18});
    frames(2);
    const auto is_open = [] { return ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup); };
    ASSERT_TRUE(is_open());
    press(ImGuiKey_Escape);
    EXPECT_FALSE(is_open());
    ASSERT_EQ(front().selection.size(), 1);

    const Vec2 height = find_at_right(colors::axes[1]) + Vec2(15, 6);
    move_to(height);
    button(true);
    for (const int x : {20, 40, 60}) move_to(height + Vec2(x, 0));
    EXPECT_TRUE(front().documents.is_modified());
    press(ImGuiKey_Escape);
    button(false);
    EXPECT_FALSE(front().documents.is_modified());
}

TEST_F(Studios, FieldsTakeWhatFitsThemAndNothingElse) {
    folder.write("door.lua", "return {}");
    folder.write("other.lua", "return {}");
    write_entities(R"({"id": 1, "mesh": {}, "animator": {}, "script": {"source": "door.lua"}}, {"id": 2})");
    start();
    const Value before = front().documents.scene();
    show_field("mesh", "texture");
    drop(file_payload, "main.lua");
    show_field("animator", "root_motion");
    drop(file_payload, "main.lua");
    show_field("script", "source");
    drop(file_payload, "game.json");
    show_field("animator", "clip");
    click({212, 18});
    EXPECT_EQ(front().documents.scene(), before);

    show_field("script", "source");
    drop(file_payload, "other.lua");
    EXPECT_EQ(front().written({1})["script"]["source"], Value("other.lua"));
}

TEST_F(Studios, AnEntityIsDraggedFromTheListOntoAField) {
    folder.write("door.lua", "return { fields = { key = 0 } }");
    write_entities(R"({"id": 1, "name": "door", "script": {"source": "door.lua", "fields": {"key": {"$entity": 1}}}},
                      {"id": 2, "name": "key"})");
    start();
    front().selection = {{1}};
    frames(2);
    // The lowest dot of the scene's colour is that of the field.
    Vec2 dot(0);
    for (const render::Overlay::Vertex& vertex : interface.overlay().vertices)
        if (vertex.color == colors::accent && vertex.position.x > 1060 && vertex.position.y > dot.y)
            dot = vertex.position;
    drag({100, 138}, {1300, dot.y}, 6);
    EXPECT_EQ(front().written({1})["script"]["fields"]["key"]["$entity"], Value(2));
}

TEST_F(Studios, ADoubleClickGoesDownOneFolder) {
    folder.write("art/deep/deeper/note.txt", "");
    start();
    click(first_tile);
    click(first_tile);
    frames(2);
    EXPECT_EQ(desk().folder, "art/");
}

TEST_F(Studios, TabsKeepTheirOwnWorkAndComeBackNextTime) {
    start();
    must(set_field(front(), {1}, "transform", {"position", 1UZ}, 77));
    press(ImGuiMod_Ctrl | ImGuiKey_N);
    answer("洞窟");
    ASSERT_EQ(studio->tab_files(), (std::vector<std::string>{"main.scene.json", "洞窟.scene.json"}));
    create_entity(front(), Value::Table{{"name", "bat"}});
    desk().preferences.left_width = 20;
    desk().is_flat = true;

    press(ImGuiMod_Ctrl | ImGuiKey_Q);
    press(ImGuiKey_Enter);
    press(ImGuiKey_Escape);
    EXPECT_FALSE(studio->is_over());
    EXPECT_CONTAINS(bytes("洞窟.scene.json"), "bat");
    EXPECT_EQ(front().documents.scene_file(), "main.scene.json");
    press(ImGuiMod_Ctrl | ImGuiKey_PageDown);
    press(ImGuiMod_Ctrl | ImGuiKey_Q);
    press(ImGuiKey_Enter);
    EXPECT_TRUE(studio->is_over());
    EXPECT_CONTAINS(bytes(), "77");

    start(false);
    press(ImGuiKey_Enter);
    ASSERT_EQ(studio->tab_files().size(), 2);
    EXPECT_FALSE(desk().is_flat);
    press(ImGuiMod_Ctrl | ImGuiKey_W);
    EXPECT_EQ(studio->tab_files(), std::vector<std::string>{"洞窟.scene.json"});
    EXPECT_TRUE(desk().is_flat);
    EXPECT_EQ(desk().preferences.left_width, 20);
}

TEST_F(Studios, TheFirstFormatOfEditorJsonStillOpens) {
    std::string memory = must(read_text(source_path("tests/formats/editor-1.json")));
    const std::string old_folder = "/home/ann/castle";
    memory.replace(memory.find(old_folder), old_folder.size(), std::filesystem::canonical(folder.path()).string());
    home.write("editor.json", memory);
    write_json("cave.scene.json", R"({"version": 1, "entities": []})");
    start();
    EXPECT_EQ(studio->tab_files(), (std::vector<std::string>{"main.scene.json", "cave.scene.json"}));
    EXPECT_EQ(front().documents.scene_file(), "cave.scene.json");
    EXPECT_NEAR(studio->editor()->viewport.remembered(desk())["solid"]["distance"].number_or(0), 16.47, 0.01);
    EXPECT_EQ(studio->remembered_scale(), 1.25f);
    EXPECT_EQ(desk().preferences.left_width, 18);
    EXPECT_EQ(desk().preferences.graph_height, 25);
    EXPECT_EQ(desk().preferences.text_editor, "kate {file}");
}

TEST_F(Studios, ARenameReachesUnsavedWorkAndIsUndone) {
    start();
    desk().naming = {.kind = FileKind::script};
    answer("spin");
    desk().use_file("spin.lua", {}, {1});
    desk().naming = {.purpose = Naming::Purpose::rename, .file = "spin.lua"};
    answer("code/turn");
    EXPECT_TRUE(is_file(folder / "code/turn.lua"));
    EXPECT_EQ(front().written({1})["script"]["source"], Value("code/turn.lua"));
    must(front().play());
    for (int i = 0; i < 2; ++i) front().step({.screen = {320, 180}});
    EXPECT_EQ(front().faults(), std::vector<std::string>());
    front().stop(false);

    press(ImGuiMod_Ctrl | ImGuiKey_Z);
    EXPECT_TRUE(is_file(folder / "spin.lua"));
    EXPECT_EQ(front().written({1})["script"]["source"], Value("spin.lua"));
    press(ImGuiMod_Ctrl | ImGuiKey_Z);
    EXPECT_FALSE(front().documents.is_modified());
    press(ImGuiMod_Ctrl | ImGuiKey_Y);
    press(ImGuiMod_Ctrl | ImGuiKey_Y);
    EXPECT_EQ(front().written({1})["script"]["source"], Value("code/turn.lua"));
}

}  // namespace
}  // namespace chamfer::test
