// The questions that the editor asks before it goes on.
#include "core/text.hpp"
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

void Editor::ask_to_leave(Departure how) {
    viewport.game_has_input = false;
    workspace_.finish_gesture();
    desk.naming.reset();
    leaving_ = how;
    if (workspace_.documents.is_modified())
        question_ = Question::leave;
    else
        departure = leaving_;
}

void Editor::ask_about_leaving() {
    ask("Save your changes first?", workspace_.documents.scene_file() + " has work that is not saved.");
    const int given = answer({"Save", "Don't save", "Cancel"}, 2);
    if (given >= 0) question_ = Question::none;
    Recovery& copy = workspace_.recovery;
    if ((given == 0 && save()) || (given == 1 && (copy.is_waiting() || desk.check(copy.discard()))))
        departure = leaving_;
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

Result<> Editor::use_name(const Naming& naming, const std::string& file) {
    const Path& folder = workspace_.game().project.folder;
    const std::string old = naming.file.ends_with('/') ? naming.file.substr(0, naming.file.size() - 1) : naming.file;
    if (file == old) return {};
    TRY(check_new_name(folder, file));
    desk.has_stale_files = true;
    if (naming.purpose == Naming::Purpose::rename) {
        desk.wanted_move = {{old, file}, Desk::Direction::anew};
    } else if (naming.purpose == Naming::Purpose::save_as) {
        if (desk.check(workspace_.save_as(file))) desk.tell("Saved " + file);
    } else {
        TRY(create_file(folder, naming.kind, file));
        desk.chosen_file = naming.kind == FileKind::folder ? file + '/' : file;
        desk.lower_tab = assets_tab;
        desk.tell("Made " + file);
        if (is_scene_or_prefab(file)) desk.scene_to_open = file;
    }
    return {};
}

void Editor::ask_for_name() {
    constexpr std::array kinds{"script", "shader", "prefab", "scene", "folder"};
    const Naming naming = *desk.naming;
    const bool renames = naming.purpose == Naming::Purpose::rename, is_new = naming.purpose == Naming::Purpose::create;
    const Path old = renames ? naming.file : workspace_.documents.scene_file();
    const Path named = old.has_filename() ? old : old.parent_path();
    const std::string ending = renames ? ending_of(naming.file) : ending_of(naming.kind);
    const Path folder = is_new ? Path(desk.folder) : named.parent_path();
    ask(is_new    ? fmt::format("New {}", kinds.at(std::to_underlying(naming.kind)))
        : renames ? "Rename or move"
                  : "Save as",
        fmt::format("In {}. A name such as {}levels/cave leads to another folder.{}",
                    folder.empty() ? "the game's folder" : folder.string(), folder.empty() ? "" : "../",
                    renames ? " The files that refer to it are changed to match." : ""));
    if (ImGui::IsWindowAppearing()) {
        const std::string name = named.filename();
        answer_ = is_new ? "" : name.substr(0, name.size() - std::min(ending.size(), name.size()));
        objection_.clear();
    }
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(24) - (ending.empty() ? 0 : size_of(ending).x + em(0.4f)));
    if (input_text("##name", answer_, "Name", ImGuiInputTextFlags_AutoSelectAll)) objection_.clear();
    ImGui::SameLine(0, ending.empty() ? 0 : em(0.4f));
    label(ending, colors::dim);
    if (!objection_.empty()) paragraph(objection_, colors::error);

    const int given = answer({is_new ? "Create" : renames ? "Rename" : "Save", "Cancel"}, 1);
    const std::string name(trim(answer_));
    if (given < 0 || (given == 0 && name.empty())) return;
    const Result<> used =
        given == 1 ? Result<>() : use_name(naming, resolve_path(folder, name.ends_with(ending) ? name : name + ending));
    if (!used) {
        objection_ = used.error().message();
        return;
    }
    question_ = Question::none;
    desk.naming.reset();
}

void Editor::ask_for_text_editor() {
    ask("Your text editor",
        "The command that opens scripts and the lines of faults. {file} and {line} are filled in, "
        "as in: code --goto {file}:{line}");
    if (ImGui::IsWindowAppearing()) {
        answer_ = desk.preferences.text_editor;
        usual_editor_ = usual_text_editor();
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(em(24));
    input_text("##command", answer_, usual_editor_.c_str());
    const int given = answer({"Use it", "Cancel"}, 1);
    if (given == 0) desk.preferences.text_editor = trim(answer_);
    if (given >= 0) question_ = Question::none;
}

void Editor::draw_question() {
    if (desk.naming && question_ == Question::none) question_ = Question::name;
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
        case Question::text_editor: ask_for_text_editor(); break;
        default: ask_for_name();
        }
        if (question_ == Question::none) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar(3);
}

}  // namespace chamfer::editor
