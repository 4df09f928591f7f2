#include "editor/editor.hpp"

#include "editor/panels/clips.hpp"
#include "editor/panels/machine.hpp"
#include "editor/panels/palette.hpp"
#include "editor/panels/post.hpp"
#include "editor/panels/toolbar.hpp"

namespace chamfer::editor {

Editor::Editor(Jobs& jobs, Workspace& workspace, Interface& interface, Console& console)
    : desk{workspace, interface, thumbnails_},
      viewport(desk),
      workspace_(workspace),
      console_(console),
      thumbnails_(jobs, workspace.game().project.folder),
      question_(workspace.recovery.is_waiting() ? Question::recover : Question::none) {}

std::string Editor::title() const {
    return fmt::format("{}{} - {} - Chamfer{}", workspace_.documents.is_modified() ? "*" : "",
                       workspace_.documents.scene_file(), workspace_.game().project.settings.title,
                       !workspace_.is_playing() ? ""
                       : workspace_.is_paused   ? " (paused)"
                                                : " (playing)");
}

void Editor::look_at_files() {
    const double now = ImGui::GetTime();
    if (now >= next_reload_ || desk.has_stale_files) {
        next_reload_ = now + 0.25;
        workspace_.reload_changed();
    }
    if (!std::exchange(desk.has_stale_files, false) && now < next_listing_) return;
    next_listing_ = now + 1;
    desk.check(workspace_.recovery.keep(workspace_.documents));
    thumbnails_.forget_changed();
    const Path& folder = workspace_.game().project.folder;
    desk.folders = list_folders(folder);
    desk.files.clear();
    for (const Path& file : list_files(folder)) desk.files.push_back(file.lexically_relative(folder));
}

void Editor::draw_lower_panel(const Vec2& corner, const Vec2& size) {
    const int unseen = console_.unseen();
    const std::array<std::string, 7> tabs{"Assets",  unseen > 0 ? fmt::format("Console ({})", unseen) : "Console",
                                          "Timings", "Profile",
                                          "Replay",  "State machine",
                                          "Clips"};
    begin_panel("lower", corner, size, tabs, desk.lower_tab);
    if (desk.lower_tab != profile_tab) profile_.hide(desk);
    switch (desk.lower_tab) {
    case assets_tab: assets_.draw(desk); break;
    case console_tab: console_.draw(desk); break;
    case timings_tab: timings.draw(); break;
    case clips_tab: draw_clips(desk, animation); break;
    case profile_tab: profile_.draw(desk); break;
    case replay_tab: replays_.draw(desk); break;
    default: draw_machine(desk, animation);
    }
    end_panel();
    animation.finish_frame(desk);
}

void Editor::draw_side_panel(const Vec2& corner, const Vec2& size) {
    const std::array<std::string, 5> tabs{"Inspector", "Material", "Sky", "Post", "Land"};
    begin_panel("side", corner, size, tabs, desk.side_tab);
    switch (desk.side_tab) {
    case inspector_tab: inspector_.draw(desk); break;
    case material_tab: draw_material(desk); break;
    case land_tab: land_.draw(desk); break;
    case sky_tab: draw_environment(desk); break;
    default: draw_post(desk);
    }
    end_panel();
}

void Editor::draw_panels(const Vec2& corner, const Vec2& size) {
    const float gap = em(0.3f), strip = draw_tabs ? em(2) : 0;
    Preferences& sizes = desk.preferences;
    const auto fit = [](float lines, float least, float most) {
        return std::round(std::max(std::min(lines * em(1), most), em(least)));
    };
    const auto resize = [](float& lines, float pixels, float change) {
        if (change != 0) lines = (pixels + change) / em(1);
    };
    const float left = fit(sizes.left_width, 8, std::max(size.x * 0.19f, size.x - em(62)));
    const float right = fit(sizes.right_width, 14, std::max(size.x * 0.3f, size.x - em(55)));
    float& lower_lines = desk.lower_tab == machine_tab ? sizes.graph_height : sizes.lower_height;
    const float lower = fit(lower_lines, 2, size.y * 0.75f), middle = size.x - left - right - gap * 2;
    sizes.hierarchy_share = std::clamp(sizes.hierarchy_share, 0.15f, 0.9f);
    const float entities = desk.is_flat ? size.y : std::round(size.y * sizes.hierarchy_share),
                upper = size.y - lower - gap;

    int only = 0;
    begin_panel("entities", corner, {left, entities}, std::array<std::string, 1>{"Entities"}, only);
    hierarchy_.draw(desk);
    end_panel();
    if (!desk.is_flat) {
        begin_panel("palette", corner + Vec2(0, entities + gap), {left, size.y - entities - gap},
                    std::array<std::string, 1>{"Palette"}, only);
        draw_palette(desk);
        end_panel();
        sizes.hierarchy_share += splitter("palette edge", corner + Vec2(0, entities), {left, gap}, 1) / size.y;
    }
    // A graph needs the room under the inspector too.
    const bool is_wide = desk.lower_tab == machine_tab;
    const float side_height = is_wide ? upper : size.y, lower_width = is_wide ? middle + gap + right : middle;
    draw_side_panel(corner + Vec2(size.x - right, 0), {right, side_height});
    draw_lower_panel(corner + Vec2(left + gap, upper + gap), {lower_width, lower});
    viewport.draw(desk, corner + Vec2(left + gap, strip), {middle, upper - strip});
    if (draw_tabs) draw_tabs(corner + Vec2(left + gap, 0), {middle, strip});

    resize(sizes.left_width, left, splitter("left edge", corner + Vec2(left, 0), {gap, size.y}, 0));
    resize(sizes.right_width, right,
           -splitter("right edge", corner + Vec2(size.x - right - gap, 0), {gap, side_height}, 0));
    resize(lower_lines, lower, -splitter("lower edge", corner + Vec2(left + gap, upper), {lower_width, gap}, 1));
}

void Editor::draw_status_bar(const Vec2& corner, float width) {
    push_face(Face::regular, 0.9f);
    const std::string counts =
        fmt::format("entities {}    blocks {}", workspace_.documents.scene()["entities"].list().size(),
                    workspace_.documents.level().size());
    const float room = width - size_of(counts).x;
    draw_text(counts, corner + Vec2(room, 0), colors::dim);
    if (!desk.notice.empty() && ImGui::GetTime() - desk.noticed_at < (desk.notice_is_error ? 8 : 3)) {
        draw_text(desk.notice, corner, desk.notice_is_error ? colors::error : colors::live, room - em(1));
    } else {
        const ToolInfo& tool = tools()[std::to_underlying(desk.tool)];
        const char* camera =
            desk.is_flat ? "Right or middle drag pans." : "Right drag and WASD fly; middle drag orbits.";
        draw_text(tool.name, corner, colors::soft);
        const float indent = size_of(tool.name).x + em(0.7f);
        draw_text(fmt::format("{}    {}", tool.help, camera), corner + Vec2(indent, 0), colors::dim,
                  room - indent - em(1));
    }
    ImGui::PopFont();
}

void Editor::draw() {
    look_at_files();
    const Vec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(window);
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, em(0.7f));
    ImGui::Begin("editor", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoScrollWithMouse);
    const float top = ImGui::GetFrameHeight(), gap = em(0.3f), bottom = em(1.7f);
    ImGui::PopStyleVar();
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, {window.x, top}, colors::ground);
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, window.y - bottom}, window, colors::ground);

    std::vector<Action> actions;
    for (const auto add :
         {&Editor::add_file_actions, &Editor::add_edit_actions, &Editor::add_view_actions, &Editor::add_play_actions})
        (this->*add)(actions);
    if (question_ == Question::none) obey_shortcuts(actions);
    draw_menu_bar(actions);
    draw_panels({gap, top}, glm::max(window - Vec2(gap * 2, top + bottom), em(10)));
    draw_status_bar({em(0.7f), window.y - em(1.3f)}, window.x - em(1.4f));
    if (const auto action = std::exchange(after_panels_, {})) action();
    picker_.draw(desk);
    draw_question();
    ImGui::End();

    const bool is_gesturing = ImGui::IsAnyItemActive() || ImGui::IsAnyMouseDown();
    is_gesturing ? workspace_.sync() : workspace_.finish_gesture();
}

}  // namespace chamfer::editor
