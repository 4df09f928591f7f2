#include "voxel/landscape/facets.hpp"

#include "voxel/shape.hpp"

namespace chamfer::voxel::land {
namespace {

using Sides = std::array<unsigned, side_count>;

/// The corners that span a triangle or a square on each side. One side alone holds nothing.
Sides sides_spanned(unsigned corners) {
    Sides sides{0xaa, 0x55, 0xcc, 0x33, 0xf0, 0x0f};
    for (unsigned& side : sides) side = std::popcount(side & corners) < 3 ? 0 : side & corners;
    return std::ranges::count(sides, 0U) >= side_count - 1 ? Sides() : sides;
}

/// The fullest of the parts whose every vertex is among these corners.
const Part* fullest_within(unsigned corners, const auto& allowed) {
    const Part* best = nullptr;
    for (const CellShape shape : {CellShape::corner, CellShape::prism, CellShape::hip, CellShape::saddle})
        for (const Half half : both_halves)
            for (int rotation = 0; rotation < rotation_count; ++rotation) {
                const Part& part = part_of(shape, rotation, half);
                if ((part.corners & ~corners) == 0 && allowed(part) &&
                    (best == nullptr || std::popcount(part.corners) > std::popcount(best->corners)))
                    best = &part;
            }
    return best;
}

}  // namespace

Facets::Facets() {
    std::array<bool, 256> exact{};
    for (unsigned corners = 0; corners < all_corners; ++corners) {
        const Part* hull = fullest_within(corners, [](const Part& /*any*/) { return true; });
        exact[corners] = sides_spanned(hull != nullptr ? hull->corners : 0) == sides_spanned(corners);
        if (hull == nullptr) continue;
        std::array parts{hull, hull, hull};
        const int raised = (corners & floor_corners) == floor_corners ? std::popcount(corners) - 4 : 0;
        if (raised == 3) parts[1] = fullest_within(corners, [](const Part& part) { return part.is_ground(); });
        if (raised == 1)
            parts[2] = fullest_within(corners, [](const Part& part) { return part.shape == CellShape::corner; });
        for (std::size_t turns = 0; turns < parts.size(); ++turns) {
            const Part& part = *parts[turns];
            fits_[turns][corners] = {part.half == Half::a, part.half == Half::b,
                                     static_cast<std::uint8_t>(part.rotation), part.shape};
        }
    }
    exact[all_corners] = true;
    for (auto& fits : fits_) fits[all_corners] = {true, true};
    for (unsigned corners = 0; corners <= all_corners; ++corners) {
        const auto cost = [&](unsigned more) {
            return exact[corners | more] ? 9 * std::popcount(more) - std::popcount(more & floor_corners) : 99;
        };
        lacking_[corners] = std::ranges::min(std::views::iota(0U, 256U), {}, cost);
    }
}

const Facets& facets() {
    static const Facets table;
    return table;
}

}  // namespace chamfer::voxel::land
