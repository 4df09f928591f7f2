#include "editor/panels/start_screen.hpp"

#include "core/system.hpp"
#include "core/text.hpp"
#include "editor/ui/form.hpp"
#include "runtime/new_game.hpp"

namespace chamfer::editor {
namespace {

std::string home_folder() {
    return environment_variable("HOME").value_or("/");
}

Path typed_folder(std::string_view typed) {
    const std::string text(trim(typed));
    return resolve_path({}, text == "~" || text.starts_with("~/") ? home_folder() + text.substr(1) : text);
}

std::string shown_folder(const std::string& folder) {
    return folder.starts_with(home_folder() + '/') ? '~' + folder.substr(home_folder().size()) : folder;
}

/// A picture, a title and a line below that, as one button. It leaves `spare` of its width free of text.
bool start_card(Icon icon, ImU32 color, std::string_view title, std::string_view detail, bool is_chosen,
                float spare = 0) {
    const Vec2 corner = ImGui::GetCursorScreenPos(), size(std::max(ImGui::GetContentRegionAvail().x, 1.0f), em(3.5f));
    ImGui::SetNextItemAllowOverlap();
    const bool pressed = ImGui::InvisibleButton("card", size);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (is_chosen || ImGui::IsItemHovered())
        list.AddRectFilled(corner, corner + size, is_chosen ? colors::faded(colors::accent, 44) : colors::raised,
                           em(0.35f));
    list.AddRectFilled(corner + em(0.45f), corner + size.y - em(0.45f), colors::field, em(0.3f));
    draw_icon(icon, corner + size.y / 2, em(1.45f), color);
    const float room = size.x - em(4.2f) - spare;
    const Vec2 start = corner + Vec2(em(3.8f), em(0.65f)), below(0, em(1.2f));
    push_face(Face::bold, 1.05f);
    draw_text(title, start, colors::text, room);
    ImGui::PopFont();
    push_face(Face::regular, 0.9f);
    draw_text(detail, start + below, colors::dim, room);
    ImGui::PopFont();
    return pressed;
}

/// The engine's, and then an empty folder, which has no name.
runtime::GameTemplate offered_template(std::size_t index) {
    const auto all = runtime::game_templates();
    return index < all.size() ? all[index] : runtime::GameTemplate{"", "Nothing at all, to build a level in 3D."};
}

bool is_enter_pressed() {
    return ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
}

}  // namespace

StartScreen::StartScreen(Memory& memory) : memory_(memory) {
    const Path latest = memory.games().empty() ? "" : memory.games().front()["folder"].text();
    place_ = shown_folder(is_folder(latest.parent_path()) ? latest.parent_path().string() : home_folder());
}

void StartScreen::draw_game(const Value& game, bool is_first) {
    const std::string& folder = game["folder"].text();
    const bool is_there = is_file(Path(folder) / "main.lua");
    const Vec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(folder.c_str());
    const bool is_default = is_first && name_.empty() && browsing_ == Browsing::none && is_enter_pressed();
    if (start_card(is_there ? icons::logo : icons::warning, is_there ? colors::accent : colors::dim,
                   game["title"].text(), (is_there ? "" : "Not found: ") + shown_folder(folder), false, em(2)) ||
        is_default)
        choice_ = {folder};
    if (ImGui::IsMouseHoveringRect(corner, corner + Vec2(width, em(3.5f))) &&
        ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
        ImGui::SameLine();
        ImGui::SetCursorScreenPos(corner + Vec2(width - em(2.2f), em(0.9f)));
        if (icon_button(icons::cross, "Take it off this list", false, em(1.7f))) memory_.set_game(folder, {});
    }
    ImGui::PopID();
}

void StartScreen::draw_recent(const Vec2& corner, const Vec2& size) {
    int only = 0;
    begin_panel("recent", corner, size, std::array<std::string, 1>{"Recent games"}, only);
    ImGui::BeginChild("games", {0, -ImGui::GetFrameHeightWithSpacing()});
    const Value::List games = memory_.games();
    for (const Value& game : games) draw_game(game, &game == games.data());
    if (games.empty()) placeholder(icons::folder, "The games that you open\nwill be listed here.");
    ImGui::EndChild();
    if (ImGui::Button("Open a game…", {-1, 0}) || ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_O)) {
        browsing_ = Browsing::for_game;
        browse(typed_folder(place_));
    }
    end_panel();
}

void StartScreen::draw_template(std::size_t index) {
    const runtime::GameTemplate one = offered_template(index);
    const std::string_view name = one.name;
    constexpr std::pair<std::string_view, Icon> pictures[] = {
        {"blocks", icons::cube},       {"survival", icons::hill}, {"together", icons::two_people},
        {"platformer", icons::person}, {"retro", icons::road},    {"empty", icons::script}};
    const auto* picture = std::ranges::find(pictures, name, &std::pair<std::string_view, Icon>::first);
    const Icon icon = picture != std::end(pictures) ? picture->second : icons::flat;
    ImGui::PushID(one.name);
    if (start_card(icon, index == template_ ? colors::accent : colors::soft,
                   name.empty() ? "Blank level" : title_of(name), one.about, index == template_))
        template_ = index;
    ImGui::PopID();
}

void StartScreen::draw_new(const Vec2& corner, const Vec2& size) {
    int only = 0;
    begin_panel("new", corner, size, std::array<std::string, 1>{"New game"}, only);
    const float line = ImGui::GetFrameHeightWithSpacing();
    const std::size_t count = runtime::game_templates().size() + 1;
    if (browsing_ == Browsing::none && ImGui::IsKeyPressed(ImGuiKey_DownArrow)) template_ = (template_ + 1) % count;
    if (browsing_ == Browsing::none && ImGui::IsKeyPressed(ImGuiKey_UpArrow))
        template_ = (template_ + count - 1) % count;
    ImGui::BeginChild("templates", {0, -line * 3 - em(0.4f)});
    for (std::size_t i = 0; i < count; ++i) draw_template(i);
    ImGui::EndChild();
    const auto caption = [](std::string_view text, float spare) {
        ImGui::AlignTextToFramePadding();
        label(text, colors::soft);
        ImGui::SameLine(em(4.4f));
        ImGui::SetNextItemWidth(-spare - 1);
    };
    caption("Name", 0);
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    if (input_text("##name", name_, "Of its folder")) objection.clear();
    caption("In", ImGui::GetFrameHeight() + em(0.2f));
    if (input_text("##place", place_, "A folder")) objection.clear();
    ImGui::SameLine(0, em(0.2f));
    if (icon_button(icons::folder, "Choose a folder")) {
        browsing_ = Browsing::for_place;
        browse(typed_folder(place_));
    }
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.4f));
    const bool has_name = !trim(name_).empty();
    ImGui::BeginDisabled(!has_name);
    if (primary_button("Create and open", -1) || (has_name && browsing_ == Browsing::none && is_enter_pressed())) {
        const Choice choice{typed_folder(place_) / trim(name_), offered_template(template_).name};
        const Result<> made = !choice.template_name.empty() ? Result<>()
                              : list_files(choice.folder).empty()
                                  ? make_folder(choice.folder)
                                  : Result<>(fail({.file = choice.folder,
                                                   .cause = "there are files here already",
                                                   .remedy = "name a new or empty folder"}));
        if (made)
            choice_ = choice;
        else
            objection = made.error().message();
    }
    ImGui::EndDisabled();
    end_panel();
}

void StartScreen::browse(const Path& folder) {
    namespace fs = std::filesystem;
    browsed_ = folder;
    subfolders_.clear();
    std::error_code code;
    for (fs::directory_iterator entry(typed_folder(browsed_), code), end; !code && entry != end; entry.increment(code))
        if (const std::string name = entry->path().filename(); !name.starts_with('.') && is_folder(entry->path()))
            subfolders_.emplace_back(name, is_file(entry->path() / "main.lua"));
    std::ranges::sort(subfolders_, {}, [](const auto& subfolder) { return to_lower(subfolder.first); });
}

void StartScreen::draw_browser() {
    if (!ImGui::IsPopupOpen("browser")) ImGui::OpenPopup("browser");
    ImGui::SetNextWindowPos(Vec2(ImGui::GetIO().DisplaySize) / 2.0f, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize(glm::min(Vec2(em(34), em(26)), Vec2(ImGui::GetIO().DisplaySize) - em(1)));
    if (!ImGui::BeginPopupModal("browser", nullptr, ImGuiWindowFlags_NoDecoration)) return;
    const Path here = typed_folder(browsed_);
    const bool for_game = browsing_ == Browsing::for_game;
    if (icon_button(icons::up, "The folder above"))
        browse((here.has_filename() ? here : here.parent_path()).parent_path());
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    if (input_text("##folder", browsed_)) browse(browsed_);

    ImGui::BeginChild("folders", {0, -ImGui::GetFrameHeightWithSpacing()});
    // The second half of a double click would land on a folder inside the one that was meant.
    const bool is_second_click = ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] == 2;
    for (const auto& [name, is_game] : std::vector(subfolders_)) {
        if (!menu_item(is_game ? icons::logo : icons::folder, name) || is_second_click) continue;
        if (is_game && for_game) choice_ = {here / name};
        browse(here / name);
    }
    ImGui::EndChild();
    std::error_code code;
    const bool is_fit =
        is_folder(here) && (!for_game || is_file(here / "main.lua") || std::filesystem::is_empty(here, code));
    ImGui::BeginDisabled(!is_fit);
    const bool is_chosen = primary_button(for_game ? "Open" : "Choose this folder") || (is_fit && is_enter_pressed());
    ImGui::EndDisabled();
    if (is_chosen && for_game) choice_ = {here};
    if (is_chosen && !for_game) place_ = shown_folder(here);
    ImGui::SameLine();
    if (ImGui::Button("Cancel") || ImGui::IsKeyPressed(ImGuiKey_Escape) || is_chosen || choice_) {
        browsing_ = Browsing::none;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

std::optional<StartScreen::Choice> StartScreen::draw() {
    const Vec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(window);
    ImGui::Begin("start", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground);
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, window, colors::ground);
    const Vec2 size = glm::max(glm::min(Vec2(em(64), em(44)), window - Vec2(em(2), em(4))), em(12));
    const Vec2 corner = glm::round((window - size) / 2.0f) - Vec2(0, em(1));

    draw_icon(icons::logo, corner + em(1.6f), em(3), colors::accent);
    const float indent = em(4);
    push_face(Face::bold, 1.9f);
    draw_text("Chamfer", corner + Vec2(indent, 0), colors::text);
    ImGui::PopFont();
    draw_text("Open a game, or start one that already plays.", corner + Vec2(em(4.05f), em(2.1f)), colors::dim);

    const Vec2 panel(std::round((size.x - em(1)) / 2), size.y - em(5));
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, em(0.45f));
    draw_recent(corner + Vec2(0, em(5)), panel);
    draw_new(corner + Vec2(size.x - panel.x, em(5)), panel);
    if (browsing_ != Browsing::none) draw_browser();
    ImGui::PopStyleVar();
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner + Vec2(em(0.3f), size.y + em(0.6f)), colors::error,
                                        objection.c_str(), nullptr, size.x);
    ImGui::End();
    return std::exchange(choice_, {});
}

}  // namespace chamfer::editor
