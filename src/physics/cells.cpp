#include "physics/cells.hpp"

#include "voxel/shape.hpp"

namespace chamfer::physics {
namespace {

using voxel::CellBox;

/// The part of a cell that collides: none, all, or one of the two.
struct Solid {
    const voxel::Part* part = nullptr;
    bool whole = false;

    [[nodiscard]] bool any() const { return whole || part; }
    [[nodiscard]] voxel::Eighths covers(int side) const {
        return part ? part->covers[side] : whole ? voxel::whole_side : 0;
    }
    [[nodiscard]] voxel::Eighths hides(int side) const {
        return part ? part->hides[side] : whole ? voxel::whole_side : 0;
    }
};

Solid solid_of(voxel::Cell cell, const voxel::Materials& materials) {
    const bool a = materials.traits(cell.a()).collides, b = materials.traits(cell.b()).collides;
    if (a == b) return {.whole = a};
    return {.part = &voxel::part_of(cell, a ? voxel::Half::a : voxel::Half::b)};
}

class SolidGrid {
public:
    SolidGrid(const voxel::World& world, const CellBox& box) : box_(box), size_(box.size()) {
        voxel::chunks_of(box).each([&](const IVec3& place) {
            const voxel::ChunkPtr chunk = world.chunk(place);
            if (chunk->empty()) return;
            const auto materials = world.materials();
            solids_.resize(box.volume());
            box.intersection(voxel::cells_of(place)).each([&](const IVec3& at) {
                const voxel::Cell cell = chunk->at(voxel::within_chunk(at));
                if (!cell.empty()) solids_[index(at)] = solid_of(cell, *materials);
            });
        });
    }

    [[nodiscard]] bool empty() const { return solids_.empty(); }
    const Solid& operator[](const IVec3& at) const { return solids_[index(at)]; }

private:
    [[nodiscard]] std::size_t index(const IVec3& at) const {
        const IVec3 local = at - box_.min;
        return (local.y * size_.z + local.z) * size_.x + local.x;
    }

    CellBox box_;
    IVec3 size_;
    std::vector<Solid> solids_;
};

void add_patch(const IVec3& cell, const voxel::Patch& patch, std::vector<Facet>& facets) {
    const voxel::Polygon polygon = patch.polygon();
    std::array<Point, 4> corners;
    for (int i = 0; i < polygon.count; ++i) corners[i] = Point(cell) + Point(polygon.corners[i]);
    facets.emplace_back(std::span(corners).first(polygon.count), BodyId::blocks);
}

}  // namespace

IVec3 cell_at(const Point& point) {
    return glm::floor(glm::clamp(point, -1e9, 1e9));
}

CellBox cells_in(const Box& box) {
    return {cell_at(box.min), cell_at(box.max)};
}

void add_cell_facets(const voxel::World& world, const CellBox& cells, std::vector<Facet>& facets) {
    constexpr std::array<IVec3, voxel::side_count> neighbours{
        {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    const SolidGrid grid(world, cells.grown(1));
    if (grid.empty()) return;
    cells.each([&](const IVec3& at) {
        const Solid& solid = grid[at];
        if (!solid.any()) return;
        if (solid.part)
            for (const voxel::Patch& patch : solid.part->cut) add_patch(at, patch, facets);
        for (int side = 0; side < voxel::side_count; ++side)
            if (const voxel::Eighths open =
                    solid.covers(side) & ~grid[at + neighbours[side]].hides(voxel::opposite(side)))
                for (const voxel::Outline outline : voxel::outlines_of(open)) add_patch(at, {side, outline}, facets);
    });
}

bool in_solid_cell(const voxel::World& world, const Point& point) {
    const IVec3 at = cell_at(point);
    const voxel::Cell cell = world.get(at);
    if (cell.empty()) return false;
    const Solid solid = solid_of(cell, *world.materials());
    return solid.whole || (solid.part && solid.part->contains(point - Point(at)));
}

std::optional<double> liquid_depth(const voxel::World& world, const Point& point, double most) {
    const auto wet = [&](const IVec3& at) {
        const voxel::Cell cell = world.get(at);
        if (cell.empty()) return false;
        const auto materials = world.materials();
        return materials->traits(cell.a()).liquid || materials->traits(cell.b()).liquid;
    };
    IVec3 at = cell_at(point);
    if (!wet(at)) return std::nullopt;
    while (++at.y - point.y < most && wet(at)) continue;
    return at.y - point.y;
}

bool cells_ready(const voxel::World& world, const CellBox& cells) {
    bool ready = true;
    voxel::chunks_of(cells).each([&](const IVec3& place) { ready = world.ready_chunk(place) && ready; });
    return ready;
}

}  // namespace chamfer::physics
