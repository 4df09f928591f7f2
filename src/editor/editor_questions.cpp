// The questions that the editor asks before it goes on.
#include "editor/editor.hpp"

namespace chamfer::editor {
namespace {

void ask(std::string_view question, std::string_view detail) {
    push_face(Face::bold, 1.15f);
    label(question);
    ImGui::PopFont();
    paragraph(detail, colors::soft);
}

/// The index of the answer that was given, or -1. Enter gives the first, and Escape the one at `on_escape`.
int answer(std::initializer_list<const char*> answers, int on_escape) {
    ImGui::Dummy({em(24), em(0.2f)});
    int given = -1, index = 0;
    for (const char* text : answers) {
        if (index > 0) ImGui::SameLine();
        if (index == 0 ? primary_button(text) : ImGui::Button(text)) given = index;
        ++index;
    }
    if (ImGui::IsWindowAppearing()) return given;
    if (ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false)) return 0;
    return ImGui::IsKeyPressed(ImGuiKey_Escape, false) ? on_escape : given;
}

}  // namespace

void Editor::ask_to_leave(std::string next_scene) {
    viewport.game_has_input = false;
    workspace_.finish_gesture();
    next_scene_ = std::move(next_scene);
    if (workspace_.documents.is_modified())
        question_ = Question::leave;
    else
        departure_ = next_scene_;
}

void Editor::ask_about_leaving() {
    ask("Save your changes first?", workspace_.documents.scene_file() + " has work that is not saved.");
    const int given = answer({"Save", "Don't save", "Cancel"}, 2);
    if (given >= 0) question_ = Question::none;
    Recovery& copy = workspace_.recovery;
    if ((given == 0 && save()) || (given == 1 && (copy.is_waiting() || desk.check(copy.discard()))))
        departure_ = next_scene_;
}

void Editor::ask_about_tuning() {
    constexpr std::size_t most_listed = 8;
    const std::span<const Step> steps = workspace_.tuned();
    ask("Keep what you changed while playing?", "Everything else goes back to how it was.");
    for (const Step& step : steps | std::views::take(most_listed)) label("•  " + step.label, colors::accent);
    if (steps.size() > most_listed) label(fmt::format("and {} more", steps.size() - most_listed), colors::dim);
    const int given = answer({"Keep", "Discard", "Go on playing"}, 2);
    if (given >= 0) question_ = Question::none;
    if (given == 2) workspace_.is_paused = false;
    if (given == 0 || given == 1) workspace_.stop(given == 0);
}

void Editor::ask_about_recovery() {
    ask("Recover unsaved work?", fmt::format("The editor ended before {} was saved. Recovering can be undone.",
                                             workspace_.documents.scene_file()));
    // It cannot be put off, since no new copy is kept while the old one waits.
    const int given = answer({"Recover", "Discard it"}, -1);
    if (given >= 0 &&
        desk.check(given == 0 ? workspace_.recovery.restore(workspace_.documents) : workspace_.recovery.discard()))
        question_ = Question::none;
}

void Editor::ask_for_scene_name() {
    ask("New scene", "It is written as NAME.scene.json when you first save it.");
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(24));
    input_text("##name", next_scene_, "Name");
    const int given = answer({"Create", "Cancel"}, 1);
    if (given == 1) question_ = Question::none;
    if (given != 0 || next_scene_.empty() || !desk.check(resolve_inside({}, next_scene_).transform([](const Path&) {})))
        return;
    question_ = Question::none;
    ask_to_leave(next_scene_ + ".scene.json");
}

void Editor::draw_question() {
    if (question_ == Question::none) return;
    if (!ImGui::IsPopupOpen("question")) ImGui::OpenPopup("question");
    ImGui::SetNextWindowPos(Vec2(ImGui::GetIO().DisplaySize) * Vec2(0.5f, 0.42f), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, Vec2(em(1.4f), em(1.2f)));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, Vec2(em(1), em(0.45f)));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Vec2(em(0.5f), em(0.6f)));
    if (ImGui::BeginPopupModal("question", nullptr,
                               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize)) {
        switch (question_) {
        case Question::leave: ask_about_leaving(); break;
        case Question::keep: ask_about_tuning(); break;
        case Question::recover: ask_about_recovery(); break;
        default: ask_for_scene_name();
        }
        if (question_ == Question::none) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar(3);
}

}  // namespace chamfer::editor
