// A tunnel runs where two noises are both near zero. They are sampled every fourth cell.
#include "voxel/terrain/caves.hpp"

#include "core/simd.hpp"

namespace chamfer::voxel {
namespace {

constexpr int lattice_side = 11;

/// One noise at the corners of a block of 4 x 4 x 4 cells.
struct NoiseBlock {
    using Floats = simd::Lanes<float, 8>;
    std::array<float, 8> corners;

    static Floats all(float number) { return simd::splat<Floats>(number); }

    NoiseBlock(std::span<const float> samples, const IVec3& block) {
        const float* first = &samples[(block.y * lattice_side + block.z) * lattice_side + block.x];
        for (int i = 0; i < 8; ++i)
            corners[i] = first[((i >> 1 & 1) * lattice_side + (i >> 2)) * lattice_side + (i & 1)];
    }

    [[nodiscard]] bool keeps_beyond(float radius) const {
        const auto eight = simd::load<Floats>(corners.data());
        return radius < 1 && (simd::bits_of<Floats>(eight > all(radius)) == 255 ||
                              simd::bits_of<Floats>(eight < all(-radius)) == 255);
    }

    /// Two rows of four cells, from `z` on.
    [[nodiscard]] Floats rows(int y, int z) const {
        const auto blend = [](Floats from, Floats to, Floats share) { return from * (all(1) - share) + to * share; };
        constexpr std::array<float, 8> shares{0, 0.25f, 0.5f, 0.75f, 0, 0.25f, 0.5f, 0.75f},
            row{0, 0, 0, 0, 1, 1, 1, 1};
        const auto along_x = [&](int i) {
            return blend(all(corners[i]), all(corners[i + 1]), simd::load<Floats>(shares.data()));
        };
        const Floats share_y = all(static_cast<float>(y) / 4);
        return blend(blend(along_x(0), along_x(2), share_y), blend(along_x(4), along_x(6), share_y),
                     (simd::load<Floats>(row.data()) + all(static_cast<float>(z))) * all(0.25f));
    }
};

}  // namespace

Tunnels find_tunnels(const Land& land, const Caves& caves, const IVec3& origin) {
    Grid grid;
    std::vector<int> heights;
    for (int i = 0; i < lattice_side; ++i) {
        const IVec3 at = origin + (i - 1) * 4;
        grid.x.push_back(at.x);
        grid.z.push_back(at.z);
        heights.push_back(at.y * 2);
    }
    const std::vector<float> firsts = land.noise(3, caves.size).over(grid, heights),
                             seconds = land.noise(4, caves.size).over(grid, heights);
    const float radius = caves.width / caves.size;
    Tunnels tunnels;
    CellBox{IVec3(0), IVec3(lattice_side - 2)}.each([&](const IVec3& block) {
        const NoiseBlock first(firsts, block);
        if (first.keeps_beyond(radius)) return;
        const NoiseBlock second(seconds, block);
        if (second.keeps_beyond(radius)) return;
        for (int y = 0; y < 4; ++y)
            for (int z = 0; z < 4; z += 2) {
                const NoiseBlock::Floats a = first.rows(y, z), b = second.rows(y, z);
                const std::uint32_t inside =
                    simd::bits_of<NoiseBlock::Floats>(a * a + b * b < NoiseBlock::all(radius * radius));
                tunnels.add(block * 4 - 4 + IVec3(0, y, z), inside & 15);
                tunnels.add(block * 4 - 4 + IVec3(0, y, z + 1), inside >> 4);
            }
    });
    return tunnels;
}

}  // namespace chamfer::voxel
