// `world`: cells as numbers, for reading and writing many.
#include "script/api/world_parts.hpp"
#include "script/shortcuts.hpp"

namespace chamfer::script {
namespace {

Result<voxel::Cell> decoded(std::int64_t code, const voxel::Materials& materials) {
    if (const std::optional<voxel::Cell> cell = materials.cell_of_code(code)) return *cell;
    return fail(fmt::format("{} is not the code of a cell", code),
                "take codes from world.code or world.get_code, in this run");
}

std::int64_t code_of(voxel::Cell cell) {
    return static_cast<std::int64_t>(cell.bits());
}

Result<> set_codes(voxel::Region& region, const std::vector<std::int64_t>& codes, const voxel::Materials& materials) {
    if (codes.size() != region.cells.size())
        return fail(fmt::format("there are {} codes for {} cells", codes.size(), region.cells.size()),
                    "give one for each cell, with 0 for air");
    std::vector<voxel::Cell> cells(codes.size());
    for (std::size_t i = 0; i < codes.size(); ++i) {
        Result<voxel::Cell> cell = decoded(codes[i], materials);
        if (!cell) cell.error().place = fmt::format("codes[{}]", i + 1);
        cells[i] = TRY(std::move(cell));
    }
    region.cells = std::move(cells);
    return {};
}

/// False stands for air.
using Replacements = std::map<std::string, std::variant<std::string, bool>>;

Result<std::int64_t> replace_named(voxel::Region& region, const Replacements& names,
                                   const voxel::Materials& materials) {
    std::map<voxel::MaterialId, voxel::MaterialId> becomes;
    for (const auto& [from, to] : names) {
        const auto* name = std::get_if<std::string>(&to);
        if (name == nullptr && std::get<bool>(to))
            return fail(fmt::format("'{}' cannot become true", from), "give a material's name, or false for air");
        const voxel::MaterialId id = TRY(materials.find(from));
        becomes[id] = name != nullptr ? TRY(materials.find(*name)) : voxel::air;
    }
    return replace_materials(region, becomes);
}

void hasten(Module& module, std::string_view name, Function::Shortcut shortcut) {
    std::ranges::find(module.functions, name, &Function::name)->shortcut = shortcut;
}

}  // namespace

void bind_region_codes(Api& api, MaterialsGetter& materials) {
    api.module("world")
        .function("code", "cell", "The whole number that stands for a cell in this run; 0 for air.",
                  [&](const GivenCell& cell) { return cell_from(cell, *materials()).transform(code_of); })
        .function("decode", "code", "The cell that a code stands for, or nil for air.",
                  [&](std::int64_t code) -> Result<std::optional<CellParts>> {
                      return parts_of(TRY(decoded(code, *materials())), *materials());
                  });
    Module& methods = api.methods_of<voxel::SharedRegion>();
    methods
        .function("codes", "self", "A list of its cells' codes, with x running fastest, then z, then y.",
                  [](voxel::SharedRegion& region) {
                      return region.cells | std::views::transform(code_of) | std::ranges::to<std::vector>();
                  })
        .function("set_codes", "self, codes", "Replaces all its cells from such a list.",
                  [&](voxel::SharedRegion& region, const std::vector<std::int64_t>& codes) {
                      return set_codes(region, codes, *materials());
                  })
        .function("replace", "self, materials",
                  "Swaps materials in every cell, keeping shapes and states: { stone = 'sand', water = false }. Gives "
                  "how many cells changed.",
                  [&](voxel::SharedRegion& region, const Replacements& names) {
                      return replace_named(region, names, *materials());
                  });
    hasten(methods, "codes", {lua::region_codes, &materials});
    hasten(methods, "set_codes", {lua::set_region_codes, &materials});
}

void bind_codes(Api& api, voxel::World& world) {
    bind_region_codes(api, api.keep<MaterialsGetter>([&world] { return world.materials(); }));
    Module& module = api.module("world");
    module
        .function("get_code", "x, y, z", "As world.get, but gives a code and so makes no table.",
                  [&](double x, double y, double z) -> Result<std::int64_t> {
                      const IVec3 at = cell_at(x, y, z);
                      return code_of(TRY(world.copy({at, at})).cells[0]);
                  })
        .function("set_code", "x, y, z, code", "As world.set, with a code.",
                  [&](double x, double y, double z, std::int64_t code) -> Result<> {
                      return world.set(cell_at(x, y, z), TRY(decoded(code, *world.materials())));
                  });
    hasten(module, "get_code", {lua::get_code, &world});
    hasten(module, "set_code", {lua::set_code, &world});
    hasten(module, "set", {lua::set_cube, &world});
    hasten(module, "get", {lua::get_cell, &world});
}

}  // namespace chamfer::script
