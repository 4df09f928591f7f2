#include "editor/panels/console.hpp"

#include "core/text.hpp"

namespace chamfer::editor {
namespace {

constexpr std::size_t most_lines = 500, longest_line = 4000;

}  // namespace

Console::Console()
    : listener_([this](log::Level level, std::string_view text) {
          add(text, level == log::Level::error     ? colors::error
                    : level == log::Level::warning ? colors::warning
                                                   : colors::dim);
          unseen_ += level == log::Level::info ? 0 : 1;
      }) {}

void Console::add(std::string_view text, ImU32 color) {
    const std::scoped_lock lock(mutex_);
    text = text.substr(0, std::min(text.find_last_not_of('\n') + 1, longest_line));
    if (!lines_.empty() && lines_.back().text == text)
        ++lines_.back().repeats;
    else
        lines_.push_back({std::string(text), color});
    if (lines_.size() > most_lines) lines_.pop_front();
}

int Console::recall(ImGuiInputTextCallbackData* event) {
    Console& console = *static_cast<Console*>(event->UserData);
    if (event->EventKey == ImGuiKey_UpArrow && console.recalled_ > 0) --console.recalled_;
    if (event->EventKey == ImGuiKey_DownArrow && console.recalled_ < console.entered_.size()) ++console.recalled_;
    event->DeleteChars(0, event->BufTextLen);
    if (console.recalled_ < console.entered_.size()) event->InsertChars(0, console.entered_[console.recalled_].c_str());
    return 0;
}

void Console::draw_lines(Desk& desk) {
    ImGui::BeginChild("lines", {0, -ImGui::GetFrameHeightWithSpacing()});
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, em(0.15f));
    const std::scoped_lock lock(mutex_);
    for (const Line& line : lines_) {
        const std::string whole = line.repeats > 1 ? fmt::format("{}  ×{}", line.text, line.repeats) : line.text;
        // Each line of a call stack leads to its own place.
        for (const auto part : std::views::split(whole, '\n')) {
            paragraph(std::string_view(part), line.color);
            if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::SetClipboardText(line.text.c_str());
            if (ImGui::IsItemHovered()) desk.offer_to_open(std::string_view(part));
        }
        if (whole.empty()) ImGui::NewLine();
    }
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

void Console::draw_prompt(Desk& desk) {
    if (desk.workspace.stage().runs().size() > 1) {
        if (ImGui::Button(asks_server_ ? "server###side" : "player###side")) asks_server_ = !asks_server_;
        tooltip("Whose Lua the prompt runs in");
        ImGui::SameLine();
    }
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - em(0.3f));
    desk.offer_focus(Focus::console);
    if (!input_text("##prompt", prompt_, "Lua, such as scene.find(\"hero\").transform.position",
                    ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory, recall, this))
        return;
    desk.focus = Focus::console;
    if (trim(prompt_).empty()) return;
    add("> " + prompt_, colors::accent);
    const Result<std::string> answer = desk.workspace.stage().evaluate(prompt_, asks_server_);
    if (!answer || !answer->empty())
        add(answer ? *answer : answer.error().message(), answer ? colors::text : colors::error);
    desk.workspace.touch();
    entered_.push_back(std::exchange(prompt_, {}));
    recalled_ = entered_.size();
}

void Console::draw(Desk& desk) {
    unseen_ = 0;
    push_face(Face::code);
    draw_lines(desk);
    draw_prompt(desk);
    ImGui::PopFont();
    align_right(1);
    if (icon_button(icons::erase, "Clear")) {
        const std::scoped_lock lock(mutex_);
        lines_.clear();
    }
}

}  // namespace chamfer::editor
