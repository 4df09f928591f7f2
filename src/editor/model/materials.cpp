#include "editor/model/materials.hpp"

#include "core/system.hpp"
#include "editor/model/types.hpp"
#include "reflect/json.hpp"

namespace chamfer::editor {
namespace {

bool is_defined(const voxel::World& world, const std::string& name) {
    const auto materials = world.materials();
    const Result<voxel::MaterialId> id = materials->find(name);
    return id && !(*materials)[*id].placeholder;
}

}  // namespace

Result<> define_materials(voxel::World& world, const Value& before, const Value& after) {
    for (const Value& old : before.list()) {
        if (std::ranges::any_of(after.list(), [&](const Value& kept) { return kept["name"] == old["name"]; })) continue;
        if (const std::string& name = old["name"].text(); !name.empty())
            TRY(world.define_material({.name = name, .color = {1, 0, 1}, .placeholder = true}));
    }
    for (const Value& written : after.list()) {
        if (std::ranges::contains(before.list(), written)) continue;
        voxel::Material material;
        std::vector<UnknownField> unknown;
        TRY(Reader({.file = materials_file, .place = written["name"].text(), .unknown = &unknown})
                .read(material_type(), written, &material));
        TRY(world.define_material(std::move(material)));
    }
    return {};
}

std::optional<std::size_t> find_material(Documents& documents, std::string_view name) {
    const Result<const Value*> file = documents.get(materials_file);
    if (!file) return std::nullopt;
    const Value::List& list = (**file)["materials"].list();
    const auto found = std::ranges::find_if(list, [&](const Value& one) { return one["name"].text() == name; });
    return found != list.end() ? std::optional<std::size_t>(found - list.begin()) : std::nullopt;
}

Result<> add_material(Documents& documents, const voxel::Material& material) {
    const std::size_t count = (*TRY(documents.get(materials_file)))["materials"].list().size();
    const Value defaults = as_written(material_type().default_value());
    Value written = as_written(material_type().write(&material));
    std::erase_if(*written.get<Value::Table>(),
                  [&](const auto& field) { return field.second == defaults[field.first]; });
    documents.history.name_step("Add material");
    documents.set(materials_file, {"materials", count}, std::move(written));
    return {};
}

Result<> add_first_materials(Documents& documents, const voxel::World& world) {
    const Value all = TRY(read_json(bundled_path("data/first_land.json")));
    for (const Value& material : all["materials"].list()) {
        if (is_defined(world, material["name"].text())) continue;
        const std::size_t count = (*TRY(documents.get(materials_file)))["materials"].list().size();
        documents.history.name_step("Add materials");
        documents.set(materials_file, {"materials", count}, material);
    }
    return {};
}

std::string unused_material_name(const voxel::World& world, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; is_defined(world, name); ++number) name = fmt::format("{}_{}", wanted, number);
    return name;
}

Result<> rename_material(Documents& documents, const voxel::World& world, const std::string& from,
                         const std::string& to) {
    const std::optional<std::size_t> index = find_material(documents, from);
    if (!index || from == to) return {};
    if (is_defined(world, to))
        return fail(fmt::format("there is a material called '{}' already", to), "choose another");
    if (to.empty()) return fail("a material needs a name", "type one");
    documents.history.name_step("Rename material");
    documents.set(materials_file, {"materials", *index, "name"}, to);
    for (auto [position, cell] : documents.level().blocks()) {
        if (cell.a != from && cell.b != from) continue;
        for (std::string* name : {&cell.a, &cell.b})
            if (*name == from) *name = to;
        documents.set_cell(position, documents.kind_of(cell), no_cell);
    }
    return {};
}

}  // namespace chamfer::editor
