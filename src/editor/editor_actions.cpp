// What the menus, the shortcuts and the buttons along the top do.
#include "editor/editor.hpp"
#include "editor/model/entities.hpp"
#include "editor/model/layers.hpp"
#include "editor/panels/toolbar.hpp"
#include "scene/camera.hpp"

namespace chamfer::editor {
namespace {

constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl, shift = ImGuiMod_Shift;

std::string name_of_chord(ImGuiKeyChord chord) {
    const auto key = static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
    if (key == ImGuiKey_None) return {};
    const char* name = key == ImGuiKey_Equal         ? "+"
                       : key == ImGuiKey_Minus       ? "-"
                       : key == ImGuiKey_GraveAccent ? "`"
                                                     : ImGui::GetKeyName(key);
    return fmt::format("{}{}{}", (chord & ctrl) != 0 ? "Ctrl+" : "", (chord & shift) != 0 ? "Shift+" : "", name);
}

std::string with_label(const char* verb, const std::vector<Step>& steps) {
    return fmt::format("{} {}", verb, steps.empty() ? "" : steps.back().label);
}

bool is_next(const std::vector<MoveStep>& moves, const Workspace& workspace) {
    return !moves.empty() && !workspace.is_playing() && moves.back().state == workspace.documents.history.state();
}

void draw_file_menus(Desk& desk) {
    if (ImGui::BeginMenu("New")) {
        draw_new_file_menu(desk);
        ImGui::EndMenu();
    }
    if (!ImGui::BeginMenu("Open", std::ranges::any_of(desk.files, is_scene_or_prefab))) return;
    for (const std::string& file : desk.files)
        if (is_scene_or_prefab(file) && menu_item(file.ends_with(".scene.json") ? icons::layers : icons::prefab, file))
            desk.scene_to_open = file;
    ImGui::EndMenu();
}

}  // namespace

bool Editor::save() {
    const bool is_saved = desk.check(workspace_.save());
    if (is_saved) desk.tell("Saved " + workspace_.documents.scene_file());
    return is_saved;
}

void Editor::copy() {
    if (desk.tool == Tool::region) return viewport.block_tools.copy_region(desk);
    if (!selected_roots(workspace_).empty()) ImGui::SetClipboardText(copy_selected(workspace_).c_str());
}

void Editor::erase() {
    desk.tool == Tool::region ? viewport.block_tools.erase_region(desk) : delete_selected(workspace_);
}

void Editor::play(bool has_guest) {
    const Result<> started = workspace_.play(viewport.output_size(), has_guest);
    if (!desk.check(started)) return log::error("{}", started.error().message());
    viewport.game_has_input = viewport.shows_game_camera = true;
    if (!desk.is_flat && workspace_.game().project.settings.server.empty() &&
        std::ranges::none_of(workspace_.scene().entities(),
                             [&](EntityId entity) { return workspace_.scene().get<scene::Camera>(entity) != nullptr; }))
        desk.tell("The scene has no camera. Add one, or press F8 for the editor's.");
}

void Editor::stop() {
    viewport.game_has_input = false;
    workspace_.finish_gesture();
    workspace_.is_paused = true;
    desk.has_stale_files = true;
    if (workspace_.tuned().empty())
        workspace_.stop(false);
    else
        question_ = Question::keep;
}

void Editor::undo() {
    if (!is_next(desk.moves_done, workspace_)) return workspace_.undo();
    desk.wanted_move = {{desk.moves_done.back().move.to, desk.moves_done.back().move.from}, Desk::Direction::undo};
}

void Editor::redo() {
    if (!is_next(desk.moves_undone, workspace_)) return workspace_.redo();
    desk.wanted_move = {desk.moves_undone.back().move, Desk::Direction::redo};
}

void Editor::add_file_actions(std::vector<Action>& all) {
    const auto name = [this](Naming::Purpose purpose, FileKind kind) {
        return [this, purpose, kind] { desk.naming = {purpose, kind}; };
    };
    const bool is_prefab = workspace_.documents.scene_file().ends_with(".prefab.json");
    all.push_back({"", "", ctrl | ImGuiKey_N, name(Naming::Purpose::create, FileKind::scene)});
    all.push_back({"File", "Save", ctrl | ImGuiKey_S, [this] { save(); }, true, false, true});
    all.push_back({"File", "Save as…", ctrl | shift | ImGuiKey_S,
                   name(Naming::Purpose::save_as, is_prefab ? FileKind::prefab : FileKind::scene),
                   !workspace_.is_playing()});
    Documents& documents = workspace_.documents;
    const auto start_here = [&documents] {
        documents.history.name_step("Start the game here");
        documents.set(settings_file, {"scene"}, documents.scene_file());
    };
    all.push_back({"File", "Start the game here", 0, start_here, !is_prefab,
                   (**documents.get(settings_file))["scene"].text() == documents.scene_file()});
    all.push_back({"File", "Run game.load again", ctrl | ImGuiKey_R, [this] { workspace_.reload_level(); },
                   !workspace_.is_playing()});
    all.push_back({"File", "Text editor…", 0, [this] { question_ = Question::text_editor; }});
    all.push_back({"File", "Next tab", ctrl | ImGuiKey_PageDown, [this] { wanted_tab_step = 1; }, true, false, true});
    all.push_back({"File", "Previous tab", ctrl | ImGuiKey_PageUp, [this] { wanted_tab_step = -1; }});
    all.push_back({"File", "Close the tab", ctrl | ImGuiKey_W, [this] { ask_to_leave(Departure::tab); }});
    all.push_back({"File", "Close the game", ctrl | shift | ImGuiKey_W, [this] { ask_to_leave(Departure::game); }, true,
                   false, true});
    all.push_back({"File", "Quit", ctrl | ImGuiKey_Q, [this] { ask_to_leave(Departure::program); }});
}

void Editor::add_edit_actions(std::vector<Action>& all) {
    const History& history = workspace_.documents.history;
    const bool has_subject = !workspace_.selection.empty() || desk.tool == Tool::region;
    const auto paste_any = [this] {
        if (is_block_tool(desk.tool) && desk.clipping) {
            desk.tool = Tool::stamp;
        } else if (const char* text = ImGui::GetClipboardText();
                   desk.check(paste(workspace_, text != nullptr ? text : ""))) {
            desk.tool = Tool::move;
        }
    };
    const auto select_all = [this] {
        workspace_.selection = workspace_.scene().entities();
        std::erase_if(workspace_.selection, [this](EntityId entity) { return !workspace_.index_of(entity); });
    };
    const auto ask_for = [this](Focus field) {
        return [this, field] {
            desk.focus = field;
            if (field == Focus::console) desk.lower_tab = console_tab;
            if (field == Focus::field_search || field == Focus::entity_name) desk.side_tab = inspector_tab;
        };
    };
    const bool undoes_move = is_next(desk.moves_done, workspace_), redoes_move = is_next(desk.moves_undone, workspace_);
    all.push_back({"Edit",
                   undoes_move ? "Undo Move " + desk.moves_done.back().move.from : with_label("Undo", history.done()),
                   ctrl | ImGuiKey_Z, [this] { undo(); }, undoes_move || workspace_.can_undo()});
    all.push_back(
        {"Edit", redoes_move ? "Redo Move " + desk.moves_undone.back().move.from : with_label("Redo", history.undone()),
         ctrl | ImGuiKey_Y, [this] { redo(); }, redoes_move || !history.undone().empty()});
    all.push_back({"", "", ctrl | shift | ImGuiKey_Z, [this] { redo(); }});
    all.push_back({"Edit", "Cut", ctrl | ImGuiKey_X,
                   [this] {
                       copy();
                       erase();
                   },
                   has_subject, false, true});
    all.push_back({"Edit", "Copy", ctrl | ImGuiKey_C, [this] { copy(); }, has_subject});
    all.push_back({"Edit", "Paste", ctrl | ImGuiKey_V, paste_any});
    all.push_back({"Edit", "Duplicate", ctrl | ImGuiKey_D, [this] { duplicate_selected(workspace_); },
                   !workspace_.selection.empty()});
    all.push_back({"Edit", "Delete", ImGuiKey_Delete, [this] { erase(); }, has_subject});
    all.push_back({"Edit", "Rename", ImGuiKey_F2, ask_for(Focus::entity_name), workspace_.selection.size() == 1});
    all.push_back({"Edit", "Select all", ctrl | ImGuiKey_A, select_all, true, false, true});
    all.push_back({"Edit", "Select none", ImGuiKey_Escape, [this] {
                       if (workspace_.selection.empty()) workspace_.opened_prefab = {};
                       workspace_.selection.clear();
                   }});
    all.push_back({"Edit", "Find an entity", ctrl | ImGuiKey_F, ask_for(Focus::entity_search)});
    all.push_back({"Edit", "Find a field", ctrl | shift | ImGuiKey_F, ask_for(Focus::field_search),
                   !workspace_.selection.empty()});
    const auto pick = [this](Picking what) { return [this, what] { desk.picking = what; }; };
    const EntityId lead = workspace_.selection.empty() ? EntityId() : workspace_.selection.back();
    all.push_back({"Create", "An entity…", ctrl | ImGuiKey_E, pick(Picking::entity)});
    all.push_back({"Create", "A child of the selection…", ctrl | shift | ImGuiKey_N, pick(Picking::child),
                   lead && (workspace_.index_of(lead) || id_in_opened_prefab(workspace_, lead))});
    all.push_back({"Create", "A component of the selection…", ctrl | shift | ImGuiKey_A, pick(Picking::component),
                   lead && workspace_.is_editable(lead)});
    all.push_back({"View", "Lua prompt", ctrl | ImGuiKey_L, ask_for(Focus::console)});
}

void Editor::add_view_actions(std::vector<Action>& all) {
    const auto zoom = [this](float by) {
        return [this, by] { desk.wanted_scale = std::clamp(desk.interface.scale() + by, 0.75f, 4.0f); };
    };
    const auto next_shape = [this] {
        desk.brush.shape = static_cast<BrushShape>((std::to_underlying(desk.brush.shape) + 1) % brush_shape_count);
    };
    all.push_back(
        {"View", "Look at the selection", ImGuiKey_F, [this] { desk.wants_framing = true; }, true, false, true});
    all.push_back({"View", "Back to the start", ImGuiKey_Home, [this] { viewport.reset_camera(desk); }});
    all.push_back({"View", "Grid", ImGuiKey_G, [this] { viewport.shows_grid = !viewport.shows_grid; }, true,
                   viewport.shows_grid});
    all.push_back({"View", "Colliders", 0, [this] { viewport.shows_colliders = !viewport.shows_colliders; }, true,
                   viewport.shows_colliders});
    all.push_back({"View", "2D", 0, [this] { desk.is_flat = !desk.is_flat; }, true, desk.is_flat});
    all.push_back({"View", "Larger interface", ctrl | ImGuiKey_Equal, zoom(0.25f), true, false, true});
    all.push_back({"View", "Smaller interface", ctrl | ImGuiKey_Minus, zoom(-0.25f)});
    for (std::size_t i = 0; i < tools().size(); ++i) {
        const auto tool = static_cast<Tool>(i);
        all.push_back({"Tools", tools()[i].name, tools()[i].key, [this, tool] { desk.tool = tool; },
                       !desk.is_flat || !is_block_tool(tool), desk.tool == tool, tool == Tool::place});
    }
    all.push_back({"Tools", "Next shape", ImGuiKey_C, next_shape, is_block_tool(desk.tool), false, true});
    all.push_back({"Tools", "Turn the shape or stamp", ImGuiKey_R, [this] { viewport.block_tools.turn(desk, false); },
                   is_block_tool(desk.tool)});
    all.push_back({"Tools", "Mirror what is built", ImGuiKey_M,
                   [this] {
                       desk.wants_mirror = true;
                       if (!is_block_tool(desk.tool)) desk.tool = Tool::place;
                   },
                   !desk.is_flat, workspace_.mirror.has_value()});
    all.push_back({"Tools", "Tip the stamp", shift | ImGuiKey_R, [this] { viewport.block_tools.turn(desk, true); },
                   desk.tool == Tool::stamp});
}

void Editor::add_play_actions(std::vector<Action>& all) {
    const bool is_playing = workspace_.is_playing();
    const auto pause = [this] {
        workspace_.is_paused = !workspace_.is_paused;
        viewport.game_has_input = !workspace_.is_paused;
    };
    const auto step = [this] {
        if (!workspace_.is_playing()) play();
        workspace_.is_paused = wants_step_ = workspace_.is_playing();
        viewport.game_has_input = false;
    };
    const auto switch_camera = [this] {
        viewport.game_has_input = viewport.shows_game_camera = !viewport.shows_game_camera;
    };
    all.push_back(
        {"Play", is_playing ? "Stop" : "Play", ImGuiKey_F5, [this] { workspace_.is_playing() ? stop() : play(); }});
    all.push_back({"Play", "Play with two players", shift | ImGuiKey_F5, [this] { play(true); }, !is_playing});
    const auto record = [this] {
        if (!desk.check(workspace_.record_replay(viewport.output_size()))) return;
        viewport.game_has_input = viewport.shows_game_camera = true;
        desk.lower_tab = replay_tab;
    };
    all.push_back({"Play", "Save, play and record a replay", ctrl | ImGuiKey_F5, record, !is_playing});
    all.push_back({"Play", "Pause", ImGuiKey_F6, pause, is_playing, is_playing && workspace_.is_paused});
    all.push_back({"Play", "One step", ImGuiKey_F7, step});
    all.push_back(
        {"Play", "The game's camera", ImGuiKey_F8, switch_camera, is_playing, viewport.shows_game_camera, true});
    const auto switch_player = [this] {
        workspace_.stage().watches_guest = !workspace_.stage().watches_guest;
        workspace_.touch();
    };
    all.push_back({"Play", "The second player", ImGuiKey_F9, switch_player, workspace_.stage().has_guest(),
                   workspace_.stage().watches_guest});
}

/// True if it has closed a menu or given up a drag.
bool Editor::obey_escape() {
    if (viewport.game_has_input || !ImGui::IsKeyPressed(ImGuiKey_Escape, false)) return false;
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || !ImGui::IsAnyItemActive()) return close_top_popup();
    release_active_item();
    // After the tools have seen the drag end.
    after_panels_ = [this] { workspace_.abandon_gesture(); };
    return true;
}

void Editor::obey_shortcuts(std::span<const Action> actions) {
    if (obey_escape()) return;
    const bool is_busy = ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    for (const Action& action : actions) {
        // The keys that play work anywhere. The rest belong to the game, a drag or a text field while that has them.
        const bool saves_typing = action.key == (ctrl | ImGuiKey_S) && ImGui::GetIO().WantTextInput;
        const bool is_free =
            std::string_view(action.menu) == "Play" || saves_typing || (!is_busy && !viewport.game_has_input);
        const bool repeats =
            action.key == (ctrl | ImGuiKey_Z) || action.key == (ctrl | ImGuiKey_Y) || action.key == ImGuiKey_F7;
        const auto key = static_cast<ImGuiKey>(action.key & ~ImGuiMod_Mask_);
        if (key == ImGuiKey_Delete && ImGui::GetFrameCount() <= desk.delete_key_kept_until) continue;
        if (key == ImGuiKey_None || !action.is_enabled || !is_free ||
            ImGui::GetIO().KeyMods != (action.key & ImGuiMod_Mask_) || !ImGui::IsKeyPressed(key, repeats))
            continue;
        if (!ImGui::GetIO().WantTextInput) return action.run();
        // What has been typed counts when its field is drawn, so the action waits for that.
        release_active_item();
        after_panels_ = action.run;
        return;
    }
}

void Editor::draw_play_buttons(std::span<const Action> actions) {
    const auto action = [&](ImGuiKeyChord key) -> const Action& {
        return *std::ranges::find(actions, key, &Action::key);
    };
    const auto button = [&](Icon icon, ImGuiKeyChord key, float x, bool is_on = false, ImU32 color = colors::accent) {
        ImGui::SetCursorScreenPos({std::round(x), em(0.25f)});
        ImGui::BeginDisabled(!action(key).is_enabled);
        const bool pressed =
            icon_button(icon, fmt::format("{} ({})", action(key).name, name_of_chord(key)), is_on, em(1.9f), color);
        ImGui::EndDisabled();
        if (pressed) action(key).run();
    };
    const float after_menus = ImGui::GetCursorScreenPos().x + em(0.5f), width = ImGui::GetWindowWidth();
    button(icons::save, ctrl | ImGuiKey_S, after_menus);
    button(icons::undo, ctrl | ImGuiKey_Z, after_menus + em(2));
    button(icons::redo, ctrl | ImGuiKey_Y, after_menus + em(4));

    const float start = std::round(std::max(width / 2 - em(3), after_menus + em(7)));
    ImGui::GetWindowDrawList()->AddRectFilled({start, em(0.25f)}, {start + em(4) + em(1.9f), em(0.25f) + em(1.9f)},
                                              colors::raised, em(0.3f));
    const bool is_playing = workspace_.is_playing();
    button(is_playing ? icons::stop : icons::play, ImGuiKey_F5, start, true, is_playing ? colors::error : colors::live);
    button(icons::pause, ImGuiKey_F6, start + em(2), is_playing && workspace_.is_paused, colors::warning);
    button(icons::step, ImGuiKey_F7, start + em(4));
    if (!workspace_.game().project.settings.server.empty())
        button(icons::two_people, workspace_.stage().has_guest() ? ImGuiKey_F9 : shift | ImGuiKey_F5, start + em(6.3f),
               workspace_.stage().watches_guest, colors::prefab);

    const std::string& name = workspace_.game().project.settings.title;
    const Vec2 at(std::max(width - size_of(name).x - em(0.9f), start + em(14)), em(0.7f));
    draw_text(name, at, colors::soft);
    if (workspace_.documents.is_modified())
        draw_text("Unsaved", at - Vec2(size_of("Unsaved").x + em(0.8f), 0), colors::accent);
}

void Editor::draw_menu_bar(std::span<const Action> actions) {
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, em(0.7f));
    const bool has_bar = ImGui::BeginMenuBar();
    ImGui::PopStyleVar();
    if (!has_bar) return;
    draw_icon(icons::logo, {em(1.3f), em(1.2f)}, em(1.2f), colors::accent);
    ImGui::Dummy({em(1.4f), 0});
    for (const std::string_view menu : {"File", "Edit", "Create", "Tools", "View", "Play"}) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Vec2(em(0.6f), em(0.6f)));
        const bool is_open = ImGui::BeginMenu(std::string(menu).c_str());
        ImGui::PopStyleVar();
        if (!is_open) continue;
        if (menu == "File") draw_file_menus(desk);
        for (const Action& action : actions) {
            if (action.menu != menu) continue;
            if (action.starts_group) ImGui::Separator();
            if (ImGui::MenuItem(action.name.c_str(), name_of_chord(action.key).c_str(), action.is_checked,
                                action.is_enabled))
                action.run();
        }
        ImGui::EndMenu();
    }
    draw_play_buttons(actions);
    ImGui::EndMenuBar();
}

}  // namespace chamfer::editor
