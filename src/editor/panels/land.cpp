#include "editor/panels/land.hpp"

#include "core/system.hpp"
#include "editor/model/materials.hpp"
#include "editor/ui/form.hpp"
#include "reflect/json.hpp"
#include "scene/scene_file.hpp"
#include "voxel/landscape/landscape.hpp"
#include "voxel/landscape/start.hpp"

namespace chamfer::editor {
namespace {

constexpr int land_map_side = 144;

/// By its climate, and a little by its place in the list, so that two of one climate differ.
Vec3 color_of_biome(const voxel::Landscape& landscape, std::size_t index) {
    constexpr Vec3 sand(0.9f, 0.84f, 0.6f), ochre(0.85f, 0.6f, 0.3f), grass(0.6f, 0.76f, 0.35f),
        wood(0.15f, 0.45f, 0.28f), snow(0.93f, 0.95f, 0.97f), rock(0.58f, 0.55f, 0.6f);
    const voxel::LandscapeSettings& land = landscape.settings();
    const voxel::Biome& biome = land.biomes[index];
    const float heat = biome.heat.value_or(0.5f), wetness = biome.wetness.value_or(0.5f);
    Vec3 color = glm::mix(grass, wood, glm::smoothstep(0.4f, 0.8f, wetness));
    color = glm::mix(color, ochre, glm::smoothstep(0.3f, 0.7f, heat - wetness));
    color = glm::mix(snow, color, glm::smoothstep(0.05f, 0.35f, heat));
    if (biome.below < land.sea_level + 8) color = glm::mix(color, sand, 0.9f);
    if (biome.above > land.sea_level + 40) color = glm::mix(color, rock, 0.7f);
    return color * (1 - 0.07f * static_cast<float>(index % 3));
}

/// With the materials that it needs.
Result<> make_landscape(Workspace& workspace) {
    const Value first = TRY(read_json(bundled_path("data/first_land.json")));
    TRY(add_first_materials(workspace.documents, workspace.world()));
    workspace.documents.history.name_step("Make a landscape");
    workspace.documents.set(settings_file, {"land"}, first["land"]);
    workspace.sync();
    return {};
}

}  // namespace

void LandPanel::survey(const voxel::Landscape& landscape) {
    voxel::Grid grid;
    for (int i = 0; i < land_map_side; ++i) {
        grid.x.push_back(surveyed_view_.x + (i - land_map_side / 2) * metres_a_pixel_);
        grid.z.push_back(surveyed_view_.y + (i - land_map_side / 2) * metres_a_pixel_);
    }
    const std::vector<voxel::Locale> locales = landscape.locales(grid);
    Image image = Image::filled(IVec2(land_map_side));
    shares_.assign(landscape.settings().biomes.size(), 0);
    for (std::size_t i = 0; i < locales.size(); ++i) {
        const voxel::Locale& here = locales[i];
        const std::size_t north_west = i - (i % land_map_side > 0 ? 1 : 0) - (i >= land_map_side ? land_map_side : 0);
        const float rise = (here.height - locales[north_west].height) / static_cast<float>(metres_a_pixel_);
        Vec3 colour = color_of_biome(landscape, here.biome) * std::clamp(0.9f + rise * 0.5f, 0.5f, 1.2f);
        if (here.water)
            colour = glm::mix(Vec3(0.3f, 0.58f, 0.76f), Vec3(0.1f, 0.24f, 0.46f),
                              std::min((static_cast<float>(*here.water) - here.height) / 30, 1.0f));
        else
            shares_[here.biome] += 1;
        const glm::u8vec3 bytes = glm::clamp(colour, 0.0f, 1.0f) * 255.0f;
        image.pixels[i] = {bytes.r, bytes.g, bytes.b, 255};
    }
    const float dry = std::max(std::ranges::fold_left(shares_, 0.0f, std::plus()), 1.0f);
    for (float& share : shares_) share /= dry;
    map_ = std::make_shared<Texture>(Texture::of(std::move(image), {.mipmaps = false}));
}

void LandPanel::draw_map(Desk& desk, const voxel::Landscape& landscape) {
    const ImGuiIO& io = ImGui::GetIO();
    const Vec2 room = ImGui::GetContentRegionAvail(), size(std::max(std::min(room.x, std::round(room.y * 0.4f)), 1.0f));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor((room.x - size.x) / 2));
    const Vec2 corner = ImGui::GetCursorScreenPos();
    const glm::dvec2 camera(desk.view_pivot.x, desk.view_pivot.z);
    if (std::exchange(followed_, camera) != camera &&
        glm::distance(camera, middle_) > metres_a_pixel_ * land_map_side / 2.0)
        middle_ = glm::clamp(camera, -3.35e7, 3.35e7);
    const double scale = 1.0 * metres_a_pixel_ * land_map_side / size.x;
    const bool is_clicked = ImGui::InvisibleButton("map", size) && io.MouseDragMaxDistanceSqr[0] < em(0.5f);
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
    if (ImGui::IsItemActive()) middle_ = glm::clamp(middle_ - glm::dvec2(Vec2(io.MouseDelta)) * scale, -3.35e7, 3.35e7);
    if (ImGui::IsItemHovered()) {
        if (io.MouseWheel != 0)
            metres_a_pixel_ = std::clamp(io.MouseWheel > 0 ? metres_a_pixel_ / 2 : metres_a_pixel_ * 2, 3, 96);
        const IVec2 column = middle_ + glm::dvec2(Vec2(io.MousePos) - corner - size / 2.0f) * scale;
        const voxel::Locale here = landscape.locales({{column.x}, {column.y}})[0];
        tooltip(fmt::format(
            "{}, {:.0f} m high, at {}, {}\nheat {:.2f}, wetness {:.2f}\nClick to go there; drag and turn the wheel to "
            "look round.",
            landscape.settings().biomes[here.biome].name, here.height, column.x, column.y, here.heat, here.wetness));
        if (is_clicked)
            desk.wants_look_at =
                Point(column.x, std::max<double>(here.height, here.water.value_or(INT32_MIN)), column.y);
    }
    const auto generator = desk.workspace.world().generator();
    const IVec3 view(middle_, metres_a_pixel_);
    if (std::exchange(surveyed_view_, view) != view || std::exchange(surveyed_, generator).lock() != generator)
        survey(landscape);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddImageRounded(desk.interface.id_of(map_), corner, corner + size, {0, 0}, {1, 1}, IM_COL32_WHITE, em(0.3f));
    const Vec2 eye = (camera - middle_) / scale;
    const Vec2 mark = corner + glm::clamp(size / 2.0f + eye, Vec2(0), size);
    list.AddCircleFilled(mark, em(0.35f), colors::ground);
    list.AddCircleFilled(mark, em(0.22f), colors::accent);
}

void LandPanel::draw_legend(const voxel::Landscape& landscape) const {
    const float half = ImGui::GetContentRegionAvail().x / 2;
    push_face(Face::regular, 0.9f);
    for (std::size_t i = 0; i < shares_.size(); ++i) {
        if (i % 2 == 1) ImGui::SameLine(0, 0);
        const Vec2 corner = ImGui::GetCursorScreenPos();
        ImGui::Dummy({half, em(0.9f)});
        const Vec3 color = color_of_biome(landscape, i);
        ImGui::GetWindowDrawList()->AddRectFilled(corner + em(0.1f), corner + em(0.85f),
                                                  ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1}),
                                                  em(0.15f));
        draw_text(fmt::format("{}  {:.0f} %", landscape.settings().biomes[i].name, shares_[i] * 100),
                  corner + Vec2(em(1.2f), 0), colors::soft, half - em(1.3f));
    }
    ImGui::PopFont();
    label(fmt::format("{:.1f} km across", metres_a_pixel_ * land_map_side / 1000.0), colors::dim);
}

void LandPanel::draw(Desk& desk) {
    Workspace& workspace = desk.workspace;
    const auto generator = workspace.world().generator();
    if (const voxel::Landscape* landscape = generator ? generator->landscape() : nullptr) {
        draw_map(desk, *landscape);
        draw_legend(*landscape);
    }
    const Place place{settings_file, {"land"}};
    const Value written = (**workspace.documents.get(settings_file))["land"];
    if (written.is_null()) {
        if (generator)
            return paragraph(
                "This land is chosen in Lua, so it is changed there. Move its settings to \"land\" in game.json to "
                "tune them here.");
        paragraph("The game has no generated land. A landscape has seas, rivers, mountains and biomes, without end.");
        if (!primary_button("Make a landscape", -1) || !desk.check(make_landscape(workspace))) return;
        if (workspace.documents.level().size() > 0 || !workspace.documents.scene()["entities"].list().empty())
            desk.tell("What was there before may now be under the ground. Ctrl+Z takes the land away.", true);
        // The camera may be under the new ground, or far out at sea.
        if (const auto made = workspace.world().generator(); made && made->landscape() != nullptr)
            if (const auto start = voxel::find_start(workspace.world(), *made->landscape(),
                                                     IVec2(desk.view_pivot.x, desk.view_pivot.z), {}))
                desk.wants_look_at = Point(*start);
        return;
    }

    const TypeInfo& type = workspace.stage().setting("land")->holder.fields.front().type().element();
    const Value whole = scene::overlay(as_written(type.default_value()), written);
    Form form = document_form(desk, place, whole);
    form.hidden = {"version", "params"};
    ImGui::BeginChild("settings");
    draw_fields(form, type, whole);
    if (ImGui::Button("Remove the landscape", {-1, 0})) {
        workspace.documents.history.name_step("Remove the landscape");
        workspace.documents.remove(place.file, place.path);
    }
    ImGui::EndChild();
}

}  // namespace chamfer::editor
