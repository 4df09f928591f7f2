#include "editor/panels/palette.hpp"

#include "editor/model/materials.hpp"
#include "editor/model/types.hpp"
#include "editor/panels/box_editor.hpp"
#include "editor/panels/thumbnails.hpp"
#include "editor/ui/form.hpp"
#include "scene/scene_file.hpp"

namespace chamfer::editor {
namespace {

std::string image_of(const voxel::Material& material, bool is_top) {
    const auto* faces = std::get_if<voxel::FaceImages>(&material.texture);
    if (faces == nullptr) return std::get<std::string>(material.texture);
    return (is_top && !faces->top.empty()) || faces->side.empty() ? faces->top : faces->side;
}

/// A cube seen from above one corner.
void draw_swatch(Desk& desk, const voxel::Material& material, const Vec2& middle, float radius) {
    const Vec2 up(0, -radius), left(-radius * 0.87f, -radius / 2), right(radius * 0.87f, -radius / 2);
    const auto face = [&](const Vec2& corner, const Vec2& across, const Vec2& down, float shade, bool is_top) {
        const Vec3 tint = glm::clamp(Vec3(material.color.srgb()), 0.0f, 1.0f) * shade;
        const ImU32 color = ImGui::ColorConvertFloat4ToU32({tint.r, tint.g, tint.b, std::max(material.color.a, 0.6f)});
        const Vec2 a = middle + corner, b = a + across, c = b + down, d = a + down;
        const std::string image = image_of(material, is_top);
        if (const std::shared_ptr<Texture> picture = image.empty() ? nullptr : desk.thumbnails.of(image))
            ImGui::GetWindowDrawList()->AddImageQuad(desk.interface.id_of(picture), a, b, c, d, {0, 0}, {1, 0}, {1, 1},
                                                     {0, 1}, color);
        else
            ImGui::GetWindowDrawList()->AddQuadFilled(a, b, c, d, color);
    };
    face(up, -left, -right, 1, true);
    face(left, -left, -up, 0.8f, false);
    face({0, 0}, right, -up, 0.6f, false);
}

void add_like(Desk& desk, voxel::Material material) {
    material.name = unused_material_name(desk.workspace.world(), material.name);
    if (!desk.check(add_material(desk.workspace.documents, material))) return;
    desk.brush.material = material.name;
    desk.side_tab = material_tab;
}

void draw_tile(Desk& desk, const voxel::Material& material, const Vec2& size) {
    const Vec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(material.name.c_str());
    if (ImGui::InvisibleButton("tile", size)) {
        desk.brush.material = material.name;
        desk.side_tab = material_tab;
        if (!is_block_tool(desk.tool)) desk.tool = Tool::place;
    }
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) return;
    tooltip(material.name);
    const bool is_chosen = desk.brush.material == material.name;
    if (is_chosen || ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner, corner + size, is_chosen ? colors::faded(colors::accent, 52) : colors::raised, em(0.3f));
    draw_swatch(desk, material, corner + Vec2(size.x / 2, em(1.35f)), em(1.1f));
    push_face(Face::regular, 0.8f);
    const float room = size.x - em(0.2f);
    draw_text(material.name, corner + Vec2((size.x - std::min(size_of(material.name).x, room)) / 2, size.y - em(1.05f)),
              is_chosen ? colors::text : colors::soft, room);
    ImGui::PopFont();
}

void draw_own_material(Desk& desk, std::size_t index) {
    Documents& documents = desk.workspace.documents;
    const Place place{materials_file, {"materials", index}};
    const Value whole = scene::overlay(as_written(material_type().default_value()),
                                       value_at_path(**documents.get(place.file), place.path));
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() * 2 - em(0.3f));
    push_face(Face::bold);
    const auto name = edited_text("##name", desk.brush.material);
    ImGui::PopFont();
    if (name && desk.check(rename_material(documents, desk.workspace.world(), desk.brush.material, *name)))
        desk.brush.material = *name;
    align_right(2);
    const auto materials = desk.workspace.world().materials();
    if (const auto id = materials->find(desk.brush.material); icon_button(icons::copy, "Make a copy") && id)
        add_like(desk, (*materials)[*id]);
    ImGui::SameLine(0, 0);
    if (icon_button(icons::cross, "Delete it. Its cells stay, as a placeholder.")) {
        documents.history.name_step("Delete material");
        return documents.remove(place.file, place.path);
    }
    draw_box_editor(desk, place);
    Form form = document_form(desk, place, whole);
    form.hidden = {"name"};
    ImGui::PushID("fields");
    ImGui::Spacing();
    if (section(icons::paint, "Fields")) draw_fields(form, material_type(), whole);
    ImGui::PopID();
}

}  // namespace

void draw_palette(Desk& desk) {
    const auto materials = desk.workspace.world().materials();
    const float width = ImGui::GetContentRegionAvail().x;
    const int columns = std::max(static_cast<int>(width / em(3.4f)), 1);
    const Vec2 tile(std::max(std::floor(width / static_cast<float>(columns)), 1.0f), em(3.7f));
    int count = 0;
    const auto next_place = [&] {
        if (count++ % columns != 0) ImGui::SameLine(0, 0);
    };
    for (std::size_t id = 1; id < materials->size(); ++id) {
        if ((*materials)[id].placeholder) continue;
        if (desk.brush.material.empty()) desk.brush.material = (*materials)[id].name;
        next_place();
        draw_tile(desk, (*materials)[id], tile);
    }
    const bool is_empty = count == 0;
    if (is_empty) desk.brush.material.clear();
    next_place();
    if (icon_button(icons::plus, "Make a material, or drop an image here", false, std::min(tile.x, tile.y)))
        add_like(desk, {.name = "material", .color = {0.7f, 0.7f, 0.72f}});
    if (const auto file = dropped_file(is_image_file)) add_like(desk, {.name = Path(*file).stem(), .texture = *file});
    if (!is_empty) return;
    paragraph("Blocks are made of materials.");
    if (primary_button("Add some to start with", -1))
        desk.check(add_first_materials(desk.workspace.documents, desk.workspace.world()));
}

void draw_material(Desk& desk) {
    const auto materials = desk.workspace.world().materials();
    const Result<voxel::MaterialId> id = materials->find(desk.brush.material);
    const std::optional<std::size_t> index = find_material(desk.workspace.documents, desk.brush.material);
    if (!id || *id == voxel::air || (!index && (*materials)[*id].placeholder))
        return placeholder(icons::cube, "No material is chosen.\nChoose or make one in the palette.");
    const voxel::Material& material = (*materials)[*id];
    draw_swatch(desk, material,
                Vec2(ImGui::GetCursorScreenPos()) + Vec2(ImGui::GetContentRegionAvail().x / 2, em(2.6f)), em(2.3f));
    ImGui::Dummy({1, em(5.2f)});
    ImGui::PushID(material.name.c_str());
    if (index) {
        draw_own_material(desk, *index);
    } else {
        paragraph(fmt::format("'{}' is declared in Lua, so it is changed there.", material.name));
        if (ImGui::Button("Make a copy in materials.json", {-1, 0})) add_like(desk, material);
        ImGui::BeginDisabled();
        draw_fields({.desk = desk, .set = [](const KeyPath&, const Value&) {}}, material_type(),
                    as_written(material_type().write(&material)));
        ImGui::EndDisabled();
    }
    ImGui::PopID();
}

}  // namespace chamfer::editor
