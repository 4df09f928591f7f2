#pragma once

#include <bit>
#include <span>

#include "reflect/value.hpp"
#include "voxel/chunk.hpp"

namespace chamfer::voxel {

/// 32 x 32 x 32 samples: the one at `local` stands for the `stride` cells a side from `origin + local * stride`.
struct SampleBox {
    IVec3 origin;
    int stride = 1;
    IVec3 period;  ///< After how many cells each axis repeats, or 0.

    /// Strides are powers of two.
    [[nodiscard]] int level() const { return std::countr_zero(static_cast<unsigned>(stride)); }
};

class Landscape;

/// Cells, each with data that lasts as long as the generator.
using GeneratedData = std::vector<std::pair<IVec3, const Value*>>;

/// Makes the cells that nobody has edited. A pure function, called from any thread in any order.
class Generator {
public:
    virtual ~Generator() = default;

    /// `cells` start as air, and are in the order of `index_of`.
    [[nodiscard]] virtual Result<> generate(const SampleBox& box, std::span<Cell> cells) const = 0;
    /// Outside these heights, in cells and both included, all is air. The box's own height does not matter.
    [[nodiscard]] virtual IVec2 heights(const SampleBox& box) const = 0;
    /// Its seed and settings, which a saved world keeps.
    [[nodiscard]] virtual Value description() const = 0;

    /// Refuses periods that it cannot repeat with.
    [[nodiscard]] virtual Result<> check_wrap(const IVec3& /*period*/) const { return {}; }
    /// The data that it gives to cells of a box.
    [[nodiscard]] virtual GeneratedData data_in(const CellBox& /*cells*/) const { return {}; }
    /// What knows the biomes, if it has any.
    [[nodiscard]] virtual const Landscape* landscape() const { return nullptr; }
};

}  // namespace chamfer::voxel
