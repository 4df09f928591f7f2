#include "editor/panels/land.hpp"

#include "editor/ui/form.hpp"
#include "scene/scene_file.hpp"
#include "voxel/landscape/landscape.hpp"

namespace chamfer::editor {
namespace {

constexpr int land_map_side = 144;

/// Neighbours in the list differ plainly, and none is the water's blue.
ImU32 color_of_biome(std::size_t index) {
    constexpr std::array colours{0x8fbf5aU, 0xe6d59aU, 0x3f8550U, 0xeef1f5U, 0xc98f52U, 0x9c8fb0U,
                                 0xc4c452U, 0x5c9c8cU, 0xb5615aU, 0x8a8f98U, 0xe0a3b8U, 0x6b6238U};
    return colors::rgb(colours[index % colours.size()]);
}

/// Of the game's own materials, so that it can be made at once.
Value first_land(const Desk& desk) {
    const auto materials = desk.workspace.world().materials();
    const auto called = [&](const char* name) { return materials->id_of(name) ? name : desk.brush.material; };
    const auto layers = [&](const char* name) {
        return Value::List(1, Value::Table{{"material", called(name)}, {"depth", 3}});
    };
    Value land = Value::Table{{"seed", 1}, {"stone", called("stone")}};
    for (std::size_t id = materials->size(); id-- > 1;)
        if ((*materials)[id].liquid) land.entry("sea") = (*materials)[id].name;
    land.entry("biomes") =
        Value::List{Value::Table{{"name", "shore"}, {"below", 3}, {"layers", layers("sand")}},
                    Value::Table{{"name", "meadow"}, {"heat", 0.5}, {"wetness", 0.5}, {"layers", layers("grass")}}};
    return land;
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
        const ImVec4 own = ImGui::ColorConvertU32ToFloat4(color_of_biome(here.biome));
        Vec3 colour = Vec3(own.x, own.y, own.z) * std::clamp(0.9f + rise * 0.5f, 0.5f, 1.2f);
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
    const Vec2 corner = ImGui::GetCursorScreenPos(), size(std::max(ImGui::GetContentRegionAvail().x, 1.0f));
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
    const Vec2 eye = (glm::dvec2(desk.spawn_point.x, desk.spawn_point.z) - middle_) / scale;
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
        ImGui::GetWindowDrawList()->AddRectFilled(corner + em(0.1f), corner + em(0.85f), color_of_biome(i), em(0.15f));
        draw_text(fmt::format("{}  {:.0f} %", landscape.settings().biomes[i].name, shares_[i] * 100),
                  corner + Vec2(em(1.2f), 0), colors::soft, half - em(1.3f));
    }
    ImGui::PopFont();
    label(fmt::format("{:.1f} km across", metres_a_pixel_ * land_map_side / 1000.0), colors::dim);
}

void LandPanel::draw(Desk& desk) {
    Workspace& workspace = desk.workspace;
    // Chunks that the level has blocks in were made by the old land, until the level is loaded again.
    if (is_tuning_ && !workspace.documents.history.is_step_open()) {
        is_tuning_ = false;
        if (!workspace.is_playing() && workspace.documents.level().size() > 0) workspace.reload_level();
    }
    const auto generator = workspace.world().generator();
    if (const voxel::Landscape* landscape = generator ? generator->landscape() : nullptr) {
        draw_map(desk, *landscape);
        draw_legend(*landscape);
    }
    const Place place{settings_file, {"land"}};
    const Value written = (**workspace.documents.get(settings_file))["land"];
    const auto start = [&](Value land, const char* step) {
        workspace.documents.history.name_step(step);
        land.is_null() ? workspace.documents.remove(place.file, place.path)
                       : workspace.documents.set(place.file, place.path, std::move(land));
        is_tuning_ = true;
    };
    if (written.is_null()) {
        if (generator)
            return paragraph(
                "This land is chosen in Lua, so it is changed there. Move its settings to \"land\" in game.json to "
                "tune them here.");
        paragraph(desk.brush.material.empty() ? "Make a material in the palette first."
                                              : "The game has no generated land.");
        if (!desk.brush.material.empty() && primary_button("Make a landscape"))
            start(first_land(desk), "Make a landscape");
        return;
    }
    const TypeInfo& type = workspace.stage().setting("land")->holder.fields.front().type().element();
    const Value whole = scene::overlay(as_written(type.default_value()), written);
    Form form = document_form(desk, place, whole);
    form.set = [this, set = form.set](const KeyPath& path, const Value& value) {
        set(path, value);
        is_tuning_ = true;
    };
    form.hidden = {"version"};
    ImGui::BeginChild("settings");
    draw_fields(form, type, whole);
    if (ImGui::Button("Remove the landscape", {-1, 0})) start({}, "Remove the landscape");
    ImGui::EndChild();
}

}  // namespace chamfer::editor
