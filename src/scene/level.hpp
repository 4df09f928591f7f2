#pragma once

#include "scene/scene.hpp"
#include "voxel/cell.hpp"

// What a scene file holds besides entities: its "environment", and its "blocks".
namespace chamfer::scene {

/// A cell by its materials' names, which are empty for air.
struct NamedCell {
    std::string a, b;
    int rotation = 0;
    voxel::CellShape shape = voxel::CellShape::prism;
    int state = 0, state_b = 0;

    /// Whether it has neither a shape nor a state, as all have in a scene of version 1.
    [[nodiscard]] bool is_plain() const { return shape == voxel::CellShape::prism && state == 0 && state_b == 0; }

    auto operator<=>(const NamedCell&) const = default;
};

/// The cells that a level sets, over whatever the world would have there.
using LevelBlocks = std::map<IVec3, NamedCell, voxel::PositionOrder>;

inline constexpr std::size_t max_level_cells = 1UZ << 24;

/// "blocks" is {"palette": [{"a", "b", "rotation"}, ...], "rows": ["x y z: runs", ...]}, a row to a line.
/// An entry may also have a "shape", a "state" and a "state_b".
/// The runs go along +X: "0*12 3" is twelve of the first entry, then one of the fourth.
Result<LevelBlocks> read_blocks(const Value& blocks);
Value write_blocks(const LevelBlocks& blocks);

NamedCell name_cell(const voxel::World& world, voxel::Cell cell);
/// A material that is not defined yet becomes a placeholder.
Result<voxel::Cell> resolve_cell(voxel::World& world, const NamedCell& cell);

Result<> apply_environment(Scene& scene, const Value& contents, std::string_view file, std::vector<Error>& warnings);
/// A world remembers the levels that it has been given, so that what the player did to one since then stays.
Result<> apply_blocks(Scene& scene, const Value& contents, std::string_view file);

}  // namespace chamfer::scene
