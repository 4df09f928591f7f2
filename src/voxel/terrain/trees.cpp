#include "voxel/terrain/trees.hpp"

#include "core/hash.hpp"
#include "voxel/shape.hpp"

namespace chamfer::voxel {
namespace {

/// How many cells are cut from a box's top, upright and bottom edges.
struct Chamfers {
    int top, upright, bottom;
};

void add_chamfered(Region& region, const CellBox& box, const Chamfers& cut, MaterialId material) {
    box.intersection(region.box()).each([&](const IVec3& at) {
        const IVec3 inside = glm::min(at - box.min, box.max - at), inward = glm::sign(box.min + box.max - at * 2);
        const int level = inward.y < 0 ? cut.top : cut.bottom;
        // For each of the nearest edges: 0 if its cut runs through this cell, less if the cell is outside it.
        const std::array depths{inside.x + inside.z + 1 - cut.upright, inside.x + inside.y + 1 - level,
                                inside.z + inside.y + 1 - level};
        const std::array<IVec3, 3> leans{{{inward.x, 0, inward.z}, {inward.x, inward.y, 0}, {0, inward.y, inward.z}}};
        const auto* nearest = std::ranges::min_element(depths);
        const IVec3 lean = leans[nearest - depths.begin()];
        Cell& cell = region[at];
        if (*nearest < 0 || std::ranges::count(depths, 0) > 1) return;
        if (*nearest > 0 || std::abs(lean.x) + std::abs(lean.y) + std::abs(lean.z) < 2)
            cell = Cell::cube(material);
        else if (cell.empty())
            cell = Cell(material, air, rotation_toward(lean));
    });
}

/// A roof of four slopes on a base that is `radius` cells from the trunk.
void add_tier(Region& region, const IVec3& base, int radius, MaterialId material) {
    CellBox{{-radius, 0, -radius}, {radius, radius, radius}}.each([&](const IVec3& at) {
        const int ring = radius - at.y, x = std::abs(at.x), z = std::abs(at.z);
        if (std::max(x, z) > ring || !region.box().contains(base + at)) return;
        Cell& cell = region[base + at];
        if (std::max(x, z) < ring || ring == 0)
            cell = Cell::cube(material);
        else if (cell.empty() && x != z)
            cell = Cell(material, air, rotation_toward(x > z ? IVec3(-at.x / x, -1, 0) : IVec3(0, -1, -at.z / z)));
    });
}

}  // namespace

Region grow_tree(Crown crown, int height, MaterialId trunk, MaterialId leaves, std::uint64_t seed) {
    const int radius = std::max(1, crown == Crown::bush   ? height / 2
                                   : crown == Crown::cone ? height / 4
                                                          : (height + 1) / 3);
    const int middle = radius + 1, top = height + root_depth - 1;
    Region tree({2 * middle + 1, top + 1, 2 * middle + 1});
    const auto column = [&](int reach, int from, int to) {
        return CellBox{{middle - reach, from, middle - reach}, {middle + reach, to, middle + reach}};
    };
    int trunk_top = top - 2;
    if (crown == Crown::bush) {
        CellBox box = column(radius, 0, top);
        box.max.x += static_cast<int>(seed & 1);
        add_chamfered(tree, box, {radius, 1, 0}, leaves);
        trunk_top = -1;
    } else if (crown == Crown::cone) {
        for (int base = top - 1, tier = 2; base > root_depth + 1; base -= 2, ++tier)
            add_tier(tree, {middle, base, middle}, std::min(tier / 2 + tier % 2, radius), leaves);
    } else {
        const int thickness = std::min(height - 1, std::max(3, radius + 2));
        CellBox box = column(radius, top - thickness + 1, top);
        box.max.x -= static_cast<int>(seed & 1) * int{radius > 2};
        box.min.z += static_cast<int>(mix(seed) & 1) * int{radius > 2};
        add_chamfered(tree, box, {radius > 2 ? 2 : 1, radius > 2 ? 2 : 1, 1}, leaves);
    }
    column(0, 0, trunk_top).each([&](const IVec3& at) {
        if (at.y < top / 2 || tree[at].empty()) tree[at] = Cell::cube(trunk);
    });
    return tree;
}

}  // namespace chamfer::voxel
