#include "physics/cells.hpp"

#include "voxel/models.hpp"

namespace chamfer::physics {
namespace {

using voxel::CellBox;

/// The part of a cell that collides: none, all, or one of the two.
struct Solid {
    const voxel::Part* part = nullptr;
    bool whole = false;
    bool has_model = false;  ///< One that collides.

    [[nodiscard]] bool any() const { return whole || part; }
    [[nodiscard]] voxel::Eighths covers(int side) const {
        return part ? part->covers[side] : whole ? voxel::whole_side : 0;
    }
    [[nodiscard]] voxel::Eighths hides(int side) const {
        return part ? part->hides[side] : whole ? voxel::whole_side : 0;
    }
};

Solid solid_of(voxel::Cell cell, const voxel::Materials& materials) {
    const voxel::MaterialTraits &of_a = materials.traits(cell.a()), &of_b = materials.traits(cell.b());
    const bool a = of_a.collides && !of_a.model, b = of_b.collides && !of_b.model;
    return {.part = a == b ? nullptr : &voxel::part_of(cell, a ? voxel::Half::a : voxel::Half::b),
            .whole = a && b,
            .has_model = a != of_a.collides || b != of_b.collides};
}

std::vector<voxel::PlacedBox> solid_boxes(const voxel::World& world, const IVec3& at) {
    const auto materials = world.materials();
    std::vector<voxel::PlacedBox> boxes = voxel::model_boxes(world, at);
    std::erase_if(boxes, [&](const voxel::PlacedBox& box) { return !materials->traits(box.material).collides; });
    return boxes;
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

void add_polygon(const IVec3& cell, const voxel::Polygon& polygon, std::vector<Facet>& facets) {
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
        if (solid.has_model)
            for (const voxel::PlacedBox& box : solid_boxes(world, at))
                for (int side = 0; side < voxel::side_count; ++side) add_polygon(at, box.side(side), facets);
        if (!solid.any()) return;
        if (solid.part)
            for (const voxel::Patch& patch : solid.part->cut) add_polygon(at, patch.polygon(), facets);
        for (int side = 0; side < voxel::side_count; ++side)
            if (const voxel::Eighths open =
                    solid.covers(side) & ~grid[at + neighbours[side]].hides(voxel::opposite(side)))
                for (const voxel::Outline outline : voxel::outlines_of(open))
                    add_polygon(at, voxel::Patch{side, outline}.polygon(), facets);
    });
}

bool in_solid_cell(const voxel::World& world, const Point& point) {
    const IVec3 at = cell_at(point);
    const voxel::Cell cell = world.get(at);
    if (cell.empty()) return false;
    const Solid solid = solid_of(cell, *world.materials());
    const Vec3 within = point - Point(at);
    const auto holds = [&](const voxel::PlacedBox& box) { return box.contains(within); };
    return solid.whole || (solid.part && solid.part->contains(within)) ||
           (solid.has_model && std::ranges::any_of(solid_boxes(world, at), holds));
}

float climb_speed(const voxel::World& world, const Box& box) {
    const auto materials = world.materials();
    float speed = 0;
    if (!materials->has_climbable()) return speed;
    cells_in(box).each([&](const IVec3& at) {
        const voxel::Cell cell = world.get(at);
        for (const voxel::MaterialId id : {cell.a(), cell.b()}) {
            // What is not solid is climbed from within its cell.
            const auto touches = [&](const voxel::PlacedBox& one) {
                return one.material == id && box.touches(Box{one.box.min, one.box.max}.moved(at));
            };
            const voxel::Material& material = (*materials)[id];
            if (material.climb > speed &&
                (!material.has_model() || !material.solid || std::ranges::any_of(solid_boxes(world, at), touches)))
                speed = material.climb;
        }
    });
    return speed;
}

bool cells_ready(const voxel::World& world, const CellBox& cells) {
    bool ready = true;
    voxel::chunks_of(cells).each([&](const IVec3& place) { ready = world.ready_chunk(place) && ready; });
    return ready;
}

}  // namespace chamfer::physics
