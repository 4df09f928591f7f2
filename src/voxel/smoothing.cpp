#include "voxel/fitting.hpp"
#include "voxel/region.hpp"

namespace chamfer::voxel {
namespace {

/// The pairs of sides that a prism can lean on, best first: ramps, then corners of walls, then overhangs.
constexpr std::array<std::array<int, 2>, 12> leanings{
    {{3, 0}, {3, 1}, {3, 4}, {3, 5}, {0, 4}, {0, 5}, {1, 4}, {1, 5}, {2, 0}, {2, 1}, {2, 4}, {2, 5}}};

/// Each of these gives what a cell becomes.
struct Smoother {
    const Region& region;
    const Materials& materials;

    [[nodiscard]] bool is_matter(MaterialId id) const { return id != air && !materials.traits(id).liquid; }
    [[nodiscard]] bool is_solid(MaterialId id) const { return materials.traits(id).collides; }

    [[nodiscard]] Cell with_prism(const IVec3& at, bool fills) const {
        const Cell cell = region[at];
        if (cell.split() || is_matter(cell.a()) == fills) return cell;
        std::array<Cell, side_count> next;
        for (int side = 0; side < side_count; ++side) next[side] = region[at + face_frame(side).toward];
        const auto solid = [&](int side) { return is_matter(next[side].a()) && is_matter(next[side].b()); };
        const auto open = [&](int side) { return !is_matter(next[side].a()) && !is_matter(next[side].b()); };
        for (const auto [first, second] : leanings) {
            if (!solid(first) || !solid(second) || !open(opposite(first)) || !open(opposite(second))) continue;
            const int rotation = rotation_toward(face_frame(first).toward + face_frame(second).toward);
            const Cell a = fills ? next[second] : cell, b = fills ? cell : next[opposite(second)];
            return {a.a(), b.a(), rotation, CellShape::prism, a.state(), b.state()};
        }
        return cell;
    }

    /// An upright edge is raised if a solid cube beside the cell stands on it.
    [[nodiscard]] Cell sloped(const IVec3& at) const {
        const Cell cell = region[at], under = region[at - IVec3(0, 1, 0)];
        const auto bears = [&](Half half) {
            return is_solid(under.material(half)) || part_of(under, half).covers[top_side] == 0;
        };
        if (under.empty() || (is_matter(cell.a()) && is_matter(cell.b())) || !std::ranges::all_of(both_halves, bears))
            return cell;
        unsigned raised = 0;
        Cell step;
        // The sides come last, so that it is of their material if it can be.
        for (const IVec2 way : {IVec2(1, 1), {-1, 1}, {1, -1}, {-1, -1}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}}) {
            const Cell next = region[at + IVec3(way.x, 0, way.y)];
            if (!is_solid(next.a()) || !is_solid(next.b())) continue;
            raised |= std::array{5, 15, 10}[way.x + 1] & std::array{3, 15, 12}[way.y + 1];
            step = next;
        }
        if (raised == 0) return cell;
        const Half open = is_matter(cell.a()) ? Half::b : Half::a;
        MaterialId ground = step.a();
        int state = step.state();
        // A slope that is there already grows, and anything else stays.
        if (is_matter(cell.material(other(open)))) {
            const Part& part = part_of(cell, other(open));
            ground = cell.material(other(open));
            state = cell.state_of(other(open));
            if (!part.is_ground() || !is_solid(ground) || std::ranges::contains(part.heights, 1)) return cell;
            unsigned own = 0;
            for (int edge = 0; edge < 4; ++edge) own |= part.heights[edge] / 2U << edge;
            if ((raised & ~own) == 0) return cell;
            raised |= own;
        }
        return with_states(slope_cell(raised, ground, cell.material(open)), ground, state, cell.state_of(open));
    }

    /// A corner goes where, of the eight cells round it, all on one side are open and so is one of the rest.
    [[nodiscard]] Cell chamfered(const IVec3& at) const {
        const Cell cell = region[at];
        if (cell.split() || !is_solid(cell.a())) return cell;
        unsigned kept = 0;
        Cell rest;
        for (int corner = 0; corner < 8; ++corner) {
            const IVec3 way = corner_at(corner) * 2 - 1;
            unsigned solids = 0;
            Cell liquid;
            for (int i = 1; i < 8; ++i) {
                const IVec3 step = corner_at(i) * way;
                const Cell next = region[at + step];
                solids |= unsigned{is_solid(next.a()) || is_solid(next.b())} << i;
                if (step.y >= 0 && !next.split() && materials.traits(next.a()).liquid) liquid = next;
            }
            const bool is_exposed = (solids & 0xaa) == 0 || (solids & 0xcc) == 0 || (solids & 0xf0) == 0;
            if (!is_exposed || std::popcount(solids) == 3)
                kept |= 1 << corner;
            else if (!liquid.empty())
                rest = liquid;
        }
        const Part* part = part_between(kept);
        return part ? with_states(cell_with(*part, cell.a(), rest.a()), cell.a(), cell.state(), rest.state()) : cell;
    }

    static Cell with_states(Cell cell, MaterialId matter, int of_matter, int of_rest) {
        const Half half = cell.a() == matter ? Half::a : Half::b;
        return cell.with_state(other(half), of_rest).with_state(half, of_matter);
    }
};

}  // namespace

Region smoothed(const Region& region, const Materials& materials, Smoothing how) {
    // Models stay as they are, and count as empty to their neighbours.
    Region bare;
    if (materials.has_models_or_seams()) bare = region;
    for (Cell& cell : bare.cells) cell = materials.without_models(cell);
    const Smoother smoother{bare.cells.empty() ? region : bare, materials};
    Region result = region;
    region.box().grown(-1).each([&](const IVec3& at) {
        if (materials.has_model(region[at])) return;
        result[at] = how == Smoothing::slope     ? smoother.sloped(at)
                     : how == Smoothing::chamfer ? smoother.chamfered(at)
                                                 : smoother.with_prism(at, how == Smoothing::fill);
    });
    return result;
}

}  // namespace chamfer::voxel
