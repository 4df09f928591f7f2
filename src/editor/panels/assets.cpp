#include "editor/panels/assets.hpp"

#include "editor/panels/thumbnails.hpp"

namespace chamfer::editor {
namespace {

std::pair<Icon, ImU32> look_of(const std::string& path) {
    if (path.ends_with('/')) return {icons::folder, colors::accent};
    if (path.ends_with(".prefab.json")) return {icons::prefab, colors::prefab};
    if (path.ends_with(".scene.json")) return {icons::layers, colors::accent};
    if (path.ends_with(".machine.json")) return {icons::graph, colors::soft};
    const std::string extension = extension_of(path);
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

}  // namespace

void AssetBrowser::draw_trail() {
    const std::string trail = folder_;
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    if (ImGui::Button("Game")) folder_.clear();
    for (std::size_t start = 0, end = 0; (end = trail.find('/', start)) != std::string::npos; start = end + 1) {
        ImGui::SameLine(0, em(0.8f));
        draw_icon(icons::right, Vec2(ImGui::GetCursorScreenPos()) + Vec2(-em(0.4f), ImGui::GetFrameHeight() / 2),
                  em(0.8f), colors::dim);
        if (ImGui::Button(fmt::format("{}##{}", trail.substr(start, end - start), end).c_str()))
            folder_ = trail.substr(0, end + 1);
    }
    ImGui::PopStyleColor();
}

void AssetBrowser::draw_tile(Desk& desk, const std::string& path, const Vec2& size) {
    const bool is_folder = path.ends_with('/');
    const std::string name = Path(is_folder ? path.substr(0, path.size() - 1) : path).filename();
    const Vec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(path.c_str());
    if (ImGui::InvisibleButton("tile", size) && is_folder) folder_ = path;
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) return;
    if (ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, colors::raised, em(0.3f));
        // The second click on a folder lands on whatever has taken its place.
        if (!is_folder && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && clicked_ == path) {
            if (path.ends_with(".prefab.json"))
                desk.scene_to_open = path;
            else
                desk.use_file(path, desk.spawn_point);
        }
        if (ImGui::IsItemClicked()) clicked_ = path;
    }
    tooltip(path);
    if (!is_folder && ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(file_payload, path.data(), path.size());
        label(name);
        ImGui::EndDragDropSource();
    }
    draw_picture(desk, path, corner + Vec2(size.x / 2, em(2.2f)), em(3.8f));
    push_face(Face::regular, 0.87f);
    const float room = size.x - em(0.3f);
    draw_text(name, corner + Vec2((size.x - std::min(size_of(name).x, room)) / 2, size.y - em(1.25f)), colors::soft,
              room);
    ImGui::PopFont();
}

void AssetBrowser::draw(Desk& desk) {
    const float width = ImGui::GetContentRegionAvail().x;
    draw_trail();
    ImGui::SameLine(width - em(11) + ImGui::GetStyle().WindowPadding.x);
    search_box(search_, "Search", em(11));

    std::vector<std::string> shown;
    for (const std::string& file : desk.files) {
        if (search_.empty() ? !file.starts_with(folder_) : !matches(file, search_)) continue;
        const std::size_t slash = search_.empty() ? file.find('/', folder_.size()) : std::string::npos;
        std::string path = slash == std::string::npos ? file : file.substr(0, slash + 1);
        if (shown.empty() || shown.back() != path) shown.push_back(std::move(path));
    }
    std::ranges::stable_partition(shown, [](const std::string& path) { return path.ends_with('/'); });

    ImGui::BeginChild("tiles");
    const Vec2 tile(em(6.2f), em(5.6f));
    const auto columns = static_cast<std::size_t>(std::max(ImGui::GetContentRegionAvail().x / tile.x, 1.0f));
    for (std::size_t i = 0; i < shown.size(); ++i) {
        if (i % columns != 0) ImGui::SameLine(0, 0);
        draw_tile(desk, shown[i], tile);
    }
    if (shown.empty()) placeholder(icons::folder, "No files here.");
    ImGui::EndChild();
}

}  // namespace chamfer::editor
