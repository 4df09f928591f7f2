#pragma once

#include "voxel/light.hpp"

namespace chamfer::voxel {

/// The cells whose light an edit can change, the shade that it casts from the sky included.
CellBox lit_by(const CellBox& edit);
/// Whether any copy of `box` meets `cells`, in a world that wraps with this period.
bool meets_any_copy(const CellBox& box, const CellBox& cells, const IVec3& period);

/// The light of the chunks that have been asked about lately, in one world. It reads the journal, so an answer is never
/// stale. It takes no memory until it is asked.
class LightCache {
public:
    explicit LightCache(std::size_t most_chunks) : most_chunks_(most_chunks) {}

    /// The result lasts until the next call.
    const LightVolume& of_chunk(const World& world, const IVec3& chunk);
    PackedLight at(const World& world, const IVec3& cell);
    /// Call it before asking about another world.
    void clear();
    /// How many times a chunk has been lit.
    [[nodiscard]] std::size_t lightings() const { return lightings_; }

private:
    struct Lit {
        LightVolume volume;
        std::uint64_t used = 0;
    };
    void forget_edited(const World& world);

    std::size_t most_chunks_;
    std::unique_ptr<Lighter> lighter_;
    std::unordered_map<IVec3, Lit, PositionHash> chunks_;
    std::uint64_t revision_ = 0, uses_ = 0;
    std::size_t lightings_ = 0;
};

}  // namespace chamfer::voxel
