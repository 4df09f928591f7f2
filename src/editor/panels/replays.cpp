#include "editor/panels/replays.hpp"

#include "editor/ui/controls.hpp"

namespace chamfer::editor {

void ReplayPanel::seek(Desk& desk) {
    Workspace& workspace = desk.workspace;
    workspace.is_paused = true;
    if (*goal_ < workspace.game().status.frame &&
        !desk.check(workspace.play_replay(std::string(workspace.replay_file()))))
        return goal_.reset();
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
    for (std::int64_t last = -1; std::chrono::steady_clock::now() < end; workspace.step({})) {
        const std::int64_t step = workspace.game().status.frame;
        if (step >= *goal_ || std::exchange(last, step) == step) return goal_.reset();
    }
}

void ReplayPanel::draw_controls(Desk& desk) {
    Workspace& workspace = desk.workspace;
    const std::int64_t now = workspace.game().status.frame, first = 0,
                       last = workspace.stage().session().replay_length();
    ImGui::SameLine(0, em(0.6f));
    if (icon_button(icons::undo, "One step back")) goal_ = std::max(now - 1, first);
    ImGui::SameLine(0, 0);
    if (icon_button(workspace.is_paused ? icons::play : icons::pause, "Play or pause")) {
        workspace.is_paused = !workspace.is_paused;
        goal_.reset();
    }
    ImGui::SameLine(0, 0);
    if (icon_button(icons::step, "One step on")) goal_ = std::min(now + 1, last);
    ImGui::SameLine(0, em(0.6f));
    ImGui::AlignTextToFramePadding();
    label(fmt::format("Step {} of {}, at {:.2f} s", now, last, static_cast<double>(now) / steps_per_second),
          colors::soft);

    ImGui::SetNextItemWidth(-1);
    if (std::int64_t wanted = goal_.value_or(now);
        ImGui::SliderScalar("##step", ImGuiDataType_S64, &wanted, &first, &last, "", ImGuiSliderFlags_AlwaysClamp))
        goal_ = wanted;
    if (goal_ && !ImGui::IsItemActive()) seek(desk);
    paragraph(
        "Drag to a step, or Ctrl-click to type one. Then select entities, or ask Lua in the console. F5 closes it.");
}

void ReplayPanel::draw(Desk& desk) {
    auto replays =
        desk.files | std::views::filter([](const std::string& file) { return extension_of(file) == ".replay"; });
    const std::string open = desk.workspace.replay_file();
    if (desk.workspace.is_recording()) return placeholder(icons::record, "Recording " + open + "\nF5 ends it.");
    if (replays.empty() && open.empty())
        return placeholder(icons::record, "The game's folder has no replay.\nCtrl+F5 plays the game and records one.");
    if (!desk.workspace.is_replaying()) goal_.reset();
    if (begin_choice("##replay", open.empty() ? "Open a replay" : open, em(16))) {
        for (const std::string& file : replays)
            if (choice(file, file == open) && desk.check(desk.workspace.play_replay(file))) goal_.reset();
        ImGui::EndCombo();
    }
    if (desk.workspace.is_replaying()) draw_controls(desk);
}

}  // namespace chamfer::editor
