#include "editor/panels/assets.hpp"

#include "editor/model/machines.hpp"
#include "editor/panels/thumbnails.hpp"
#include "scene/structure.hpp"

namespace chamfer::editor {
namespace {

std::pair<Icon, ImU32> look_of(const std::string& path) {
    if (path.ends_with('/')) return {icons::folder, colors::accent};
    if (path.ends_with(".prefab.json")) return {icons::prefab, colors::prefab};
    if (path.ends_with(".scene.json")) return {icons::layers, colors::accent};
    if (path.ends_with(".machine.json")) return {icons::graph, colors::soft};
    if (scene::is_structure_file(path)) return {icons::roof, colors::soft};
    const std::string extension = extension_of(path);
    if (extension == ".replay") return {icons::record, colors::error};
    if (extension == ".lua") return {icons::script, colors::live};
    if (extension == ".frag") return {icons::sparks, colors::soft};
    const importer::Format* format = extension == ".json" ? nullptr : importer::format_of(path);
    if (format == nullptr || format->viewer.empty()) return {icons::file, colors::dim};
    return {format->viewer == "sound"   ? icons::sound
            : format->viewer == "image" ? icons::image
                                        : icons::cube,
            colors::soft};
}

void draw_picture(Desk& desk, const std::string& path, const Vec2& middle, float side) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (const std::shared_ptr<Texture> picture = desk.thumbnails.of(path)) {
        const Vec2 half =
            Vec2(picture->size()) * side / static_cast<float>(2 * std::max(picture->width, picture->height));
        list.AddImageRounded(desk.interface.id_of(picture), glm::round(middle - half), glm::round(middle + half),
                             {0, 0}, {1, 1}, IM_COL32_WHITE, em(0.25f));
        return;
    }
    const auto [icon, color] = look_of(path);
    list.AddRectFilled(middle - side / 2, middle + side / 2, colors::field, em(0.3f));
    draw_icon(icon, middle, side * 0.5f, color);
}

std::string without_slash(const std::string& path) {
    return path.ends_with('/') ? path.substr(0, path.size() - 1) : path;
}

bool is_text_file(const std::string& path) {
    constexpr std::array<std::string_view, 9> endings{".lua", ".frag", ".glsl", ".json", ".md",
                                                      ".txt", ".csv",  ".cube", ".tmx"};
    return std::ranges::contains(endings, extension_of(path));
}

void open_asset(Desk& desk, const std::string& path) {
    if (path.ends_with('/')) {
        desk.folder = path;
    } else if (is_scene_or_prefab(path)) {
        desk.scene_to_open = path;
    } else if (extension_of(path) == ".lua" || takes_file("shader", path) || path == settings_file ||
               path == materials_file || is_machine_file(path) ||
               (is_text_file(path) && importer::format_of(path) == nullptr)) {
        desk.open_text({path});
    } else {
        desk.use_file(path, desk.spawn_point);
    }
}

/// Makes the last item a place to drop files into.
void accept_moves(Desk& desk, const std::string& folder) {
    const auto move_of = [&](const std::string& path) {
        return Move{without_slash(path), folder + Path(without_slash(path)).filename().string()};
    };
    const auto goes_elsewhere = [&](const std::string& path) {
        return move_of(path).from != move_of(path).to && !(path.ends_with('/') && folder.starts_with(path));
    };
    if (const auto path = dropped_file(goes_elsewhere)) desk.wanted_move = {move_of(*path), Desk::Direction::anew};
}

void draw_asset_menu(Desk& desk, const std::string& path) {
    if (!ImGui::BeginPopupContextItem("menu")) return;
    desk.chosen_file = path;
    if (ImGui::MenuItem("Open")) open_asset(desk, path);
    if (ImGui::MenuItem("Open in your text editor", nullptr, false, is_text_file(path))) desk.open_text({path});
    ImGui::Separator();
    if (ImGui::MenuItem("Rename or move…")) desk.naming = {.purpose = Naming::Purpose::rename, .file = path};
    if (ImGui::MenuItem("Copy its path")) ImGui::SetClipboardText(path.c_str());
    ImGui::EndPopup();
}

}  // namespace

void draw_new_file_menu(Desk& desk) {
    constexpr std::tuple<FileKind, Icon, const char*> kinds[] = {{FileKind::script, icons::script, "Script…"},
                                                                 {FileKind::shader, icons::sparks, "Shader…"},
                                                                 {FileKind::prefab, icons::prefab, "Prefab…"},
                                                                 {FileKind::scene, icons::layers, "Scene…"},
                                                                 {FileKind::folder, icons::folder, "Folder…"}};
    for (const auto& [kind, icon, name] : kinds)
        if (menu_item(icon, name)) desk.naming = {.kind = kind};
}

void AssetBrowser::draw_trail(Desk& desk) {
    const std::string trail = desk.folder;
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    if (ImGui::Button("Game")) desk.folder.clear();
    accept_moves(desk, "");
    for (std::size_t start = 0, end = 0; (end = trail.find('/', start)) != std::string::npos; start = end + 1) {
        ImGui::SameLine(0, em(0.8f));
        draw_icon(icons::right, Vec2(ImGui::GetCursorScreenPos()) + Vec2(-em(0.4f), ImGui::GetFrameHeight() / 2),
                  em(0.8f), colors::dim);
        if (ImGui::Button(fmt::format("{}##{}", trail.substr(start, end - start), end).c_str()))
            desk.folder = trail.substr(0, end + 1);
        accept_moves(desk, trail.substr(0, end + 1));
    }
    ImGui::PopStyleColor();
}

void AssetBrowser::draw_tile(Desk& desk, const std::string& path, const Vec2& size) {
    const std::string name = Path(without_slash(path)).filename();
    const Vec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(path.c_str());
    ImGui::InvisibleButton("tile", size);
    const bool is_visible = ImGui::IsItemVisible(), is_hovered = ImGui::IsItemHovered();
    if (ImGui::IsItemClicked()) {
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && desk.chosen_file == path) {
            open_asset(desk, path);
            if (path.ends_with('/')) search_.clear();
        }
        desk.chosen_file = path;
    }
    tooltip(path);
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(file_payload, path.data(), path.size());
        label(name);
        ImGui::EndDragDropSource();
    }
    if (path.ends_with('/')) accept_moves(desk, path);
    draw_asset_menu(desk, path);
    ImGui::PopID();
    if (!is_visible) return;
    if (const bool is_chosen = desk.chosen_file == path; is_chosen || is_hovered)
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner, corner + size, is_chosen ? colors::faded(colors::accent, 52) : colors::raised, em(0.3f));
    draw_picture(desk, path, corner + Vec2(size.x / 2, em(2.2f)), em(3.8f));
    push_face(Face::regular, 0.87f);
    const float room = size.x - em(0.3f);
    draw_text(name, corner + Vec2((size.x - std::min(size_of(name).x, room)) / 2, size.y - em(1.25f)), colors::soft,
              room);
    ImGui::PopFont();
}

void AssetBrowser::draw(Desk& desk) {
    const float width = ImGui::GetContentRegionAvail().x;
    if (!std::ranges::contains(desk.folders, desk.folder)) desk.folder.clear();
    draw_trail(desk);
    ImGui::SameLine(width - em(11.3f) - ImGui::GetFrameHeight() + ImGui::GetStyle().WindowPadding.x);
    search_box(search_, "Search", em(11));
    ImGui::SameLine(0, em(0.3f));
    bool wants_menu = icon_button(icons::plus, "Make a script, shader, prefab, scene or folder");

    std::vector<std::string> shown;
    for (const std::vector<std::string>* paths : {&desk.folders, &desk.files}) {
        for (const std::string& path : *paths) {
            const bool is_here = path != desk.folder && path.starts_with(desk.folder) &&
                                 path.find('/', desk.folder.size()) >= path.size() - 1;
            if (search_.empty() ? is_here : matches(path, search_)) shown.push_back(path);
        }
    }

    ImGui::BeginChild("tiles");
    const Vec2 tile(em(6.2f), em(5.6f));
    const auto columns = static_cast<std::size_t>(std::max(ImGui::GetContentRegionAvail().x / tile.x, 1.0f));
    for (std::size_t i = 0; i < shown.size(); ++i) {
        if (i % columns != 0) ImGui::SameLine(0, 0);
        draw_tile(desk, shown[i], tile);
    }
    if (shown.empty()) placeholder(icons::folder, "No files here.");
    if (ImGui::IsWindowFocused()) desk.keep_delete_key();
    wants_menu |=
        ImGui::IsWindowHovered() && !ImGui::IsAnyItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
    ImGui::EndChild();
    if (wants_menu) ImGui::OpenPopup("new");
    if (!ImGui::BeginPopup("new")) return;
    draw_new_file_menu(desk);
    ImGui::EndPopup();
}

}  // namespace chamfer::editor
