#include "scene/structure.hpp"

#include "core/text.hpp"
#include "reflect/versioned.hpp"
#include "scene/level.hpp"

namespace chamfer::scene {
namespace {

Result<voxel::Region> region_of_structure(const Value& contents, const voxel::Materials& materials) {
    const Value& size = contents["size"];
    const glm::dvec3 sides(size.at(0).number_or(-1), size.at(1).number_or(-1), size.at(2).number_or(-1));
    if (sides != glm::floor(glm::max(sides, 0.0)))
        return fail({.place = "size", .cause = "this is not a size", .remedy = "give three whole numbers"});
    for (const char* key : {"palette", "rows"}) {
        if (contents[key].get<Value::List>() == nullptr)
            return fail({.place = key,
                         .cause = contents[key].is_null() ? "this is missing" : "this is not a list",
                         .remedy = fmt::format(R"(give a list under "{}", spelt just so; [] is an empty one)", key)});
    }
    voxel::Region region = TRY(voxel::Region::of_size(sides));
    const auto id_of = [&](const std::string& name) { return name.empty() ? voxel::air : materials.find(name); };
    for (const auto& [at, cell] : TRY(read_blocks(contents))) {
        if (!region.box().contains(at))
            return fail(fmt::format("the cell ({}, {}, {}) is outside its size", at.x, at.y, at.z), "count from 0");
        const voxel::MaterialId a = TRY(id_of(cell.a)), b = TRY(id_of(cell.b));
        region[at] = {a, b, cell.rotation, cell.shape, cell.state, cell.state_b};
    }
    return region;
}

}  // namespace

bool is_structure_file(std::string_view file) {
    return to_lower(file).ends_with(structure_ending);
}

Result<voxel::Region> read_structure(const Path& file, const voxel::Materials& materials) {
    return in_file(file.string(), region_of_structure(TRY(read_versioned(file, structure_version)), materials));
}

Result<> write_structure(const Path& file, const voxel::Region& region, const voxel::Materials& materials) {
    LevelBlocks blocks;
    region.box().each([&](const IVec3& at) {
        if (const voxel::Cell cell = region[at]; !cell.empty())
            blocks[at] = {materials[cell.a()].name,
                          materials[cell.b()].name,
                          cell.rotation(),
                          cell.shape(),
                          cell.state(),
                          cell.state_b()};
    });
    const Value written = write_blocks(blocks);
    return write_versioned(file, Value::Table{{"version", structure_version},
                                              {"size", Value::List{region.size.x, region.size.y, region.size.z}},
                                              {"palette", written["palette"]},
                                              {"rows", written["rows"]}});
}

}  // namespace chamfer::scene
