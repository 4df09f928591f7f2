#pragma once

#include "voxel/world.hpp"

// MagicaVoxel files.
namespace chamfer::importer {

inline constexpr std::int64_t max_placed_voxels = 1 << 26;

struct Voxel {
    std::uint8_t x, y, z, color;
};

struct VoxModel {
    IVec3 size;
    std::vector<Voxel> voxels;
};

/// A signed permutation of the axes, and then a shift.
struct VoxTransform {
    std::array<IVec3, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    IVec3 shift{0};

    [[nodiscard]] IVec3 turn(const IVec3& vector) const;
};

struct VoxInstance {
    std::size_t model;
    VoxTransform transform;
};

/// The visible scene at its first frame, in the file's own axes, with Z up.
struct VoxScene : Object {
    int version = 0;
    std::vector<VoxModel> models;
    std::vector<VoxInstance> instances;
    std::array<voxel::Material, 256> palette;  ///< Named "#aabbcc", with "-glass", "-glow" or "-metal" if so.
    voxel::CellBox bounds;                     ///< Of the placed voxels.

    [[nodiscard]] std::size_t memory_bytes() const override;
    [[nodiscard]] IVec3 place(const VoxInstance& instance, Voxel voxel) const;
    /// Once it is turned to have Y up.
    [[nodiscard]] IVec3 upright_size() const { return {bounds.size().x, bounds.size().z, bounds.size().y}; }

    static constexpr std::string_view doc = "A MagicaVoxel file.";
};

Result<VoxScene> parse_vox(std::span<const std::uint8_t> bytes);
Result<VoxScene> read_vox(const Path& path);
Value inspect_vox(const VoxScene& scene);

// Both turn the scene to have Y up, and add to the world those of its materials that the game has not declared.
/// With its lowest corner at `corner`. The space between its voxels stays as it is.
Result<> place_vox(const VoxScene& scene, voxel::World& world, const IVec3& corner,
                   std::optional<voxel::Smoothing> smoothing = {});
Result<voxel::Region> vox_region(const VoxScene& scene, voxel::World& world,
                                 std::optional<voxel::Smoothing> smoothing = {});

}  // namespace chamfer::importer
