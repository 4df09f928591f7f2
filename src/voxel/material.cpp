#include "voxel/material.hpp"

namespace chamfer::voxel {
namespace {

std::uint8_t light_level(float channel) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(channel, 0.0f, 1.0f) * 15));
}

MaterialTraits traits_of(const Material& material) {
    return {.pass = material.drawn_as(),
            .opaque = material.drawn_as() == Transparency::opaque,
            .collides = material.collides(),
            .liquid = material.liquid,
            .upright = material.upright,
            .light = {light_level(material.light.r), light_level(material.light.g), light_level(material.light.b)}};
}

}  // namespace

Result<> FaceImages::check() const {
    const bool by_face = !(top.empty() && bottom.empty() && side.empty() && cut.empty());
    if (int{by_face} + int{!strip.empty()} + int{!sheet.empty()} > 1)
        return fail("these images are given in more than one way",
                    "give top, bottom, side and cut, or a strip, or a sheet");
    return {};
}

Materials::Materials()
    : materials_{std::make_shared<Material>(Material{.color = {0, 0, 0, 0}, .solid = false})}, traits_(1) {}

Result<MaterialId> Materials::define(Material material) {
    if (material.name.empty()) return fail("a material has no name", "give it one, such as name = \"stone\"");
    if (!ids_.contains(material.name)) {
        if (size() > max_materials)
            return fail(fmt::format("there is no room for the material '{}'", material.name),
                        fmt::format("a world has at most {} materials", max_materials));
        ids_.emplace(material.name, size());
        materials_.emplace_back();
        traits_.emplace_back();
    }
    const MaterialId id = ids_.at(material.name);
    traits_[id] = traits_of(material);
    materials_[id] = std::make_shared<Material>(std::move(material));
    ++revision_;
    return id;
}

std::optional<MaterialId> Materials::id_of(std::string_view name) const {
    const auto known = ids_.find(name);
    return known == ids_.end() ? std::nullopt : std::optional(known->second);
}

std::optional<Cell> Materials::cell_of_code(std::int64_t code) const {
    const auto cell = std::bit_cast<Cell>(code);
    const bool is_sound = code >> 48 == 0 && cell.a() < size() && cell.b() < size() &&
                          cell.rotation() < rotation_count && static_cast<int>(cell.shape()) < shape_count &&
                          cell.with_rotation(cell.rotation()) == cell;
    return is_sound ? std::optional(cell) : std::nullopt;
}

Result<MaterialId> Materials::find(std::string_view name) const {
    if (const std::optional<MaterialId> id = id_of(name)) return *id;
    std::vector<std::string> names;
    names.reserve(ids_.size());
    for (const auto& [known, id] : ids_) names.push_back(known);
    return fail(fmt::format("there is no material '{}'", name),
                names.empty() ? "declare it first with world.material or in materials.json" : suggest(name, names));
}

}  // namespace chamfer::voxel
