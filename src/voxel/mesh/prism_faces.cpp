#include "voxel/mesh/job.hpp"

namespace chamfer::voxel {
namespace {

/// How far apart the indices of neighbours along each axis are, as a shift.
constexpr std::array axis_shift{0, 10, 5};
/// Up to this size of palette, what shows between two of its entries is worked out only once.
constexpr std::size_t max_remembered_entries = 48;

bool has_prisms(const Chunk& chunk) {
    return std::ranges::any_of(chunk.palette(), &Cell::split);
}

}  // namespace

PrismFaces::Shown PrismFaces::between(const MeshJob& job, int side, Cell own, Cell next, bool on_border) {
    const Quarters own_a = own.split() ? half_shape(own.rotation(), Half::a).covers[side] : whole_side;
    const Quarters next_a = half_shape(next.rotation(), Half::a).hides[opposite(side)];
    Shown shown{.count = 0};
    for (const Half half : both_halves) {
        const MaterialId material = own.material(half);
        if (!job.shown(material)) continue;
        const auto hides = [&](MaterialId id) {
            return (job.opaque(id) || id == material) && !(on_border && job.sealed(material));
        };
        const int hidden = (hides(next.a()) ? next_a : 0) | (hides(next.b()) ? ~next_a : 0);
        const Quarters quarters = (half == Half::a ? own_a : ~own_a) & ~hidden & whole_side;
        if (quarters == 0) continue;
        shown.passes[shown.count] = job.pass(material);
        shown.faces[shown.count++] = job.face(side, quarters, material, own.rotation());
    }
    return shown;
}

/// Leaves out by whole rows what cannot show, which on a hillside is most sides of most prisms.
void PrismFaces::find_candidates(const MeshJob& job, int side) {
    const Chunk &chunk = job.chunk, &next = *job.next[side];
    const BitPlane &cubes = chunk.cubes(), &splits = chunk.splits();
    const BitPlane &square = squares_[side], &bare = squares_[opposite(side)];
    // The gables between equal prisms in a row hide each other.
    if (side % 2 == 0) look_toward(side, job.alike[side / 2], no_cells, ahead_);
    const BitPlane& same = side % 2 == 0 ? ahead_ : job.alike[side / 2];
    for (int row = 0; row < chunk_rows; ++row)
        candidates_[row] = splits[row] & ~bare[row] & ~(lone_[row] & ~square[row] & same[row]);
    look_toward(side, splits, next.splits(), ahead_);
    for (int row = 0; row < chunk_rows; ++row) candidates_[row] |= cubes[row] & ahead_[row];

    const auto is_opaque_cube = [&](Cell cell) { return !cell.split() && job.opaque(cell.a()); };
    const BitPlane& opaque = select_cells(chunk, scratch_, is_opaque_cube);
    for (int row = 0; row < chunk_rows; ++row) ahead_[row] = opaque[row] | bare[row];
    cull(side, candidates_, ahead_, job.options.sealed ? no_cells : select_cells(next, scratch_, is_opaque_cube),
         candidates_);
}

void PrismFaces::find_sides(const MeshJob& job, int side) {
    const Chunk &chunk = job.chunk, &next = *job.next[side];
    find_candidates(job, side);
    const std::span<const Cell> palette = chunk.palette();
    const bool remember = palette.size() <= max_remembered_entries;
    known_.assign(remember ? palette.size() * palette.size() : 0, {});
    const int shift = axis_shift[side / 2], step = (side & 1 ? -1 : 1) * (1 << shift), border = side & 1 ? 0 : 31;
    for (const int index : std::span(indices_.data(), list_cells(candidates_, indices_.data()))) {
        const int entry = chunk.entry_at(index >> 5, index & 31);
        const bool on_border = (index >> shift & 31) == border;
        const int beside = on_border ? index - 31 * step : index + step;
        const int next_entry = (on_border ? next : chunk).entry_at(beside >> 5, beside & 31);
        Shown once;
        Shown& shown = remember && !on_border ? known_[entry * palette.size() + next_entry] : once;
        if (shown.count < 0)
            shown = between(job, side, palette[entry], (on_border ? next : chunk).palette()[next_entry], on_border);
        for (int i = 0; i < shown.count; ++i)
            faces_[shown.passes[i]][side].push_back({shown.faces[i].place | index, shown.faces[i].look});
    }
}

void PrismFaces::add_cut_run(const MeshJob& job, int first, int axis, const Shown& cuts) {
    const int shift = axis_shift[axis], room = chunk_size - (first >> shift & 31);
    int length = 1;
    while (length < room && has_bit(job.alike[axis], first + (length << shift))) ++length;
    for (int i = 0; i < cuts.count; ++i) {
        const int direction = cuts.faces[i].direction();
        const auto shade_at = [&](int along) {
            return job.shading->shade(cell_of_index(first + (along << shift)), direction);
        };
        for (int start = 0, end = length; start < length; start = end) {
            if (job.keeps_apart(cuts.passes[i])) {
                end = start + 1;
            } else if (job.shading) {
                const Shade shade = shade_at(start);
                for (end = start + 1; end < length && shade.even_along(false) && shade_at(end) == shade;) ++end;
            }
            const std::uint32_t place = (first + (start << shift)) | (end - start - 1) << 20;
            faces_[cuts.passes[i]][direction].push_back({cuts.faces[i].place | place, cuts.faces[i].look});
        }
    }
}

void PrismFaces::find_cuts(const MeshJob& job) {
    const std::span<const Cell> palette = job.chunk.palette();
    known_.assign(palette.size(), {.count = 0});
    for (std::size_t entry = 0; entry < palette.size(); ++entry)
        for (const Half half : both_halves) {
            const Cell cell = palette[entry];
            const MaterialId material = cell.material(half);
            if (!cell.split() || !job.shown(material) || job.opaque(cell.material(other(half)))) continue;
            Shown& cuts = known_[entry];
            cuts.passes[cuts.count] = job.pass(material);
            const HalfShape& shape = half_shape(cell.rotation(), half);
            cuts.faces[cuts.count++] = job.face(shape.cut, whole_side, material, cell.rotation());
            cuts.lone = job.opaque(material) && !job.shown(cell.material(other(half)));
            for (int side = 0, found = 0; side < side_count; ++side)
                if (shape.covers[side] == whole_side) cuts.squares[found++] = side;
        }
    for (const int index : std::span(indices_.data(), list_cells(job.chunk.splits(), indices_.data()))) {
        const Shown& cuts = known_[job.chunk.entry_at(index >> 5, index & 31)];
        if (cuts.count == 0) continue;
        const std::uint32_t bit = std::uint32_t{cuts.lone} << (index & 31);
        for (BitPlane* plane : {&lone_, &squares_[cuts.squares[0]], &squares_[cuts.squares[1]]})
            (*plane)[index >> 5] |= bit;
        const int axis = (cuts.faces[0].direction() - side_count) / 4;
        if (!has_bit(job.alike[axis], index)) add_cut_run(job, index, axis, cuts);
    }
}

void PrismFaces::find(const MeshJob& job) {
    for (auto& by_direction : faces_)
        for (std::vector<Face>& faces : by_direction) faces.clear();
    const bool own = has_prisms(job.chunk);
    if (std::exchange(had_prisms_, own)) {
        lone_ = {};
        squares_ = {};
    }
    if (own) find_cuts(job);
    for (int side = 0; side < side_count; ++side)
        if (own || has_prisms(*job.next[side])) find_sides(job, side);
}

}  // namespace chamfer::voxel
