#include "voxel/material.hpp"

#include "voxel/forms.hpp"

namespace chamfer::voxel {
namespace {

std::uint8_t light_level(float channel) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(channel, 0.0f, 1.0f) * 15));
}

MaterialTraits traits_of(const Material& material) {
    return {.pass = material.drawn_as(),
            .opaque = material.drawn_as() == Transparency::opaque && !material.has_model(),
            .collides = material.collides(),
            .liquid = material.liquid,
            .upright = material.upright,
            .light = {light_level(material.light.r), light_level(material.light.g), light_level(material.light.b)},
            .model = material.has_model(),
            .connected = material.connected > 0,
            .range = static_cast<std::uint8_t>(material.flow ? material.flow->range : 0)};
}

bool is_given(const GivenModel& model) {
    const auto* name = std::get_if<std::string>(&model);
    return name == nullptr || !name->empty();
}

}  // namespace

Result<> FaceImages::check() const {
    const bool by_face = !(top.empty() && bottom.empty() && side.empty() && cut.empty() && front.empty() &&
                           back.empty() && left.empty() && right.empty());
    if (int{by_face} + int{!strip.empty()} + int{!sheet.empty()} > 1)
        return fail("these images are given in more than one way",
                    "give top, bottom, side and cut, or a strip, or a sheet");
    return {};
}

bool has_images(const MaterialImages& images) {
    return !layer_source(images, ImageRole::top, false).path.empty();
}

Result<> BlockModel::check() const {
    if (boxes.empty() && arm.empty() && file.empty()) return fail("this model is empty", "give boxes, or a file");
    if (!arm.empty() && !file.empty()) return fail("a model from a file cannot have arms", "build it of boxes");
    if (boxes.size() > max_model_boxes || arm.size() > max_model_boxes)
        return fail(fmt::format("a model has at most {} boxes", max_model_boxes), "use a model file");
    for (const std::vector<ModelBox>* list : {&boxes, &arm})
        for (const ModelBox& box : *list)
            for (int axis = 0; axis < 3; ++axis)
                if (!(box[axis] >= 0 && box[axis + 3] - box[axis] >= 1e-4f && box[axis + 3] <= 1))
                    return fail(
                        fmt::format("{{ {} }} is not a box in the unit cell", fmt::join(box, ", ")),
                        "give x0, y0, z0, x1, y1, z1 from 0 to 1, with x0 below x1, y0 below y1 and z0 below z1");
    return {};
}

bool Material::has_model() const {
    return is_given(model);
}

Transparency Material::drawn_as() const {
    if (transparency && !flow) return *transparency;
    if (liquid || color.a < 1) return Transparency::blend;
    const auto* table = std::get_if<BlockModel>(&model);
    return (table ? table->file : std::get<std::string>(model)) == "cross" ? Transparency::cutout
                                                                           : Transparency::opaque;
}

Result<> Material::check() const {
    if (const auto* table = std::get_if<BlockModel>(&model)) TRY(table->check());
    if (has_model() && liquid) return fail("a liquid cannot be a model", "put the two in one cell, as A and B");
    if (flow && !liquid) return fail("only a liquid can flow", "add liquid = true, or use falls = true");
    if (falls && liquid) return fail("a liquid cannot fall as a block", "give it a flow instead");
    if (flow && std::ranges::contains(flow->meets, name, &Meeting::liquid))
        return fail(fmt::format("'{}' cannot meet itself", name), "name another liquid");
    if (connected > 0 && (has_model() || shuffle))
        return fail("connected images cannot be shuffled, or on a model", "leave one of them out");
    if (variants.size() > max_variants) return fail(fmt::format("a material has at most {} variants", max_variants));
    if (!variants.empty() && !(has_images(texture) && std::ranges::all_of(variants, has_images)))
        return fail("variants need a texture, and an image each", "give the first image as the texture");
    for (int last = -1; const StateLook& state : states) {
        const int from = state.from.value_or(last + 1);
        if (from <= std::exchange(last, from) || from > max_state)
            return fail(fmt::format("state {} is out of order", from), "list the states upward, from 0 to 255");
        if (state.model && !(has_model() && is_given(*state.model)))
            return fail("a material is a model in all of its states or in none", "give the material a model too");
    }
    return {};
}

Materials::Materials()
    : materials_{std::make_shared<Material>(Material{.color = {0, 0, 0, 0}, .solid = false})}, forms_(1), traits_(1) {}

Result<MaterialId> Materials::define(Material material) {
    if (material.name.empty()) return fail("a material has no name", "give it one, such as name = \"stone\"");
    ResolvedMaterial resolved = TRY(resolve(material));
    const std::size_t id = id_of(material.name).value_or(size());
    std::set<MaterialId> old_looks;
    if (id < size())
        for (const BlockForm& form : forms_[id]->forms) old_looks.insert(form.looks.begin(), form.looks.end());
    const auto is_free = [&](std::size_t look) { return !looks_.contains(look) || old_looks.contains(look); };
    std::vector<MaterialId> numbers{static_cast<MaterialId>(id)};
    for (std::size_t look = max_materials; look > id && numbers.size() < resolved.looks.size(); --look)
        if (is_free(look)) numbers.push_back(look);
    if (id > max_materials || !is_free(id) || numbers.size() < resolved.looks.size())
        return fail(fmt::format("there is no room for the material '{}'", material.name),
                    fmt::format("a world has at most {} materials, each state's look counting as one", max_materials));
    if (id == size()) {
        ids_.emplace(material.name, id);
        materials_.emplace_back();
        forms_.emplace_back();
        traits_.emplace_back();
    }
    for (const MaterialId look : old_looks) looks_.erase(look);
    for (std::size_t i = 0; i < numbers.size(); ++i)
        looks_[numbers[i]] = std::make_shared<BlockLook>(std::move(resolved.looks[i]));
    for (BlockForm& form : resolved.forms.forms)
        for (MaterialId& look : form.looks) look = numbers[look];
    forms_[id] = std::make_shared<MaterialForms>(std::move(resolved.forms));
    traits_[id] = traits_of(material);
    if (material.has_model() || !material.states.empty() || material.biome_tint)
        traits_[id].forms = revision_ % UINT16_MAX + 1;
    has_models_or_seams_ |= traits_[id].model || traits_[id].connected;
    has_climbable_ |= material.climb > 0;
    has_buoyancy_ |= material.bears() > 0;
    std::erase(flowing_, id);
    if (material.flow) flowing_.insert(std::ranges::lower_bound(flowing_, id), id);
    has_falling_ |= material.falls;
    materials_[id] = std::make_shared<Material>(std::move(material));
    ++revision_;
    return numbers[0];
}

const BlockForm& Materials::form(MaterialId id, int state) const {
    return forms_[id]->forms[forms_[id]->by_state[state]];
}

MaterialId Materials::first_look(MaterialId id, int state) const {
    return form(id, state).looks[0];
}

Cell Materials::without_models(Cell cell) const {
    if (!has_model(cell)) return cell;
    const Half rest = traits_[cell.a()].model ? Half::b : Half::a;
    const MaterialId id = cell.material(rest);
    if (traits_[id].model) return {};
    return traits_[id].liquid ? Cell::cube(id, cell.state_of(rest)) : cell.with(other(rest), air);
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
    if (name == "air") return fail("there is no material 'air'", "an empty cell is nil");
    std::vector<std::string> names;
    names.reserve(ids_.size());
    for (const auto& [known, id] : ids_) names.push_back(known);
    return fail(fmt::format("there is no material '{}'", name),
                names.empty() ? "declare it first with world.material or in materials.json" : suggest(name, names));
}

}  // namespace chamfer::voxel
