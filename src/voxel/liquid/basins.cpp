#include "voxel/liquid/basins.hpp"

#include "voxel/models.hpp"

namespace chamfer::voxel {
namespace {

/// Those of a side of the cell at `offset` that boxes cover, by their corners and middles.
Eighths eighths_under(std::span<const Bounds> boxes, int side, const IVec3& offset) {
    const auto is_covered = [&](const Vec3& point) {
        return std::ranges::any_of(
            boxes, [&](const Bounds& box) { return point == glm::clamp(point, box.min - 1e-4f, box.max + 1e-4f); });
    };
    Eighths covered = 0;
    for (std::uint8_t eighth = 0; eighth < 8; ++eighth) {
        const auto [a, b, c, same] = Patch{side, {eighth, 1}}.polygon().corners;
        const Vec3 middle = (a + b + c) / 3.0f;
        if (std::ranges::all_of(std::array{a, b, c, middle}, [&](const Vec3& point) {
                return is_covered(glm::mix(point, middle, 0.01f) + Vec3(offset));
            }))
            covered |= 1 << eighth;
    }
    return covered;
}

/// Arms come and go with the neighbours, so they hold nothing back.
void close_sides_by_model(Basin& basin, const Materials& materials) {
    const Half half = other(basin.half);
    const MaterialId id = basin.cell.material(half);
    if (!materials.traits(id).collides) return;
    const PlacedModel model{.rotation = materials.traits(id).upright ? 0 : basin.cell.rotation()};
    std::vector<Bounds> boxes;
    for (const auto& [box, needs] : materials.form(id, basin.cell.state_of(half)).boxes) {
        if (needs != 0) continue;
        Bounds& placed = boxes.emplace_back();
        placed.add(model.place(box.min));
        placed.add(model.place(box.max));
    }
    for (int side = 0; side < side_count; ++side) {
        basin.open[side] = ~eighths_under(boxes, side, IVec3(0));
        basin.open_beyond[side] = ~eighths_under(boxes, opposite(side), side_ways[side]);
    }
}

}  // namespace

Basin basin_of(Cell cell, const Materials& materials) {
    // The part that is better suited takes the liquid.
    const auto suitability = [&](Half half) {
        const MaterialTraits& traits = materials.traits(cell.material(half));
        if (traits.liquid) return traits.range > 0 ? 4 : 3;
        return cell.material(half) == air ? 2 : int{traits.model && !traits.collides};
    };
    Basin basin{.cell = cell, .half = suitability(Half::a) > suitability(Half::b) ? Half::a : Half::b};
    const MaterialId own = cell.material(basin.half), rest = cell.material(other(basin.half));
    const int suited = suitability(basin.half);
    if (materials.traits(rest).model)
        basin.room = suited >= 2 || !cell.split() ? Basin::Room::round_model : Basin::Room::none;
    else if (suited == 0)
        basin.room = Basin::Room::none;
    else
        basin.room = rest == air || !cell.split() ? Basin::Room::whole : Basin::Room::part;
    if (basin.room == Basin::Room::none) return basin;

    if (materials.traits(own).liquid) {
        basin.liquid = own;
        basin.state = cell.state_of(basin.half);
        basin.range = materials.traits(own).range;
    }
    basin.open.fill(whole_side);
    basin.open_beyond.fill(whole_side);
    if (basin.room == Basin::Room::round_model) close_sides_by_model(basin, materials);
    if (basin.room != Basin::Room::part) return basin;
    basin.solid = &part_of(cell, other(basin.half));
    basin.open = part_of(cell, basin.half).covers;
    basin.open_beyond = part_of(cell, basin.half).hides;
    return basin;
}

Cell Basin::holding(MaterialId material, int new_state) const {
    if (room == Room::whole) return Cell::cube(material, new_state);
    // A model that is set by its name is both parts, and is so again once it is dry.
    if (room == Room::round_model && material == air && half == Half::b) return cell.with(half, cell.a());
    const Cell filled = cell.with(half, material);
    return filled.split() && material != air ? filled.with_state(half, new_state) : filled;
}

Eighths eighths_on_floor(int side) {
    static const auto table = [] {
        std::array<Eighths, side_count> masks{};
        for (const int upright : level_sides)
            for (std::uint8_t eighth = 0; eighth < 8; ++eighth)
                for (const Vec3& corner : Patch{upright, {eighth, 1}}.polygon().corners)
                    if (corner.y == 0) masks[upright] |= 1 << eighth;
        return masks;
    }();
    return table[side];
}

void Basins::take_up(Held& held, const IVec3& position) {
    held.position = position;
    held.chunk = fetch_(position);
    held.basins.assign(held.chunk->palette().size(), {});
}

}  // namespace chamfer::voxel
