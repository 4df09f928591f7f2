#include "voxel/mesh/job.hpp"

namespace chamfer::voxel {
namespace {

/// How far apart the indices of neighbours along each axis are, as a shift.
constexpr std::array axis_shift{0, 10, 5};

bool has_prisms(const Chunk& chunk) {
    return &chunk.splits() != &no_cells;
}

const BitPlane& opaque_cubes(const MeshJob& job, const Chunk& chunk, BitPlane& scratch, const IVec2& layers) {
    return select_cells(chunk, scratch, [&](Cell cell) { return !cell.split() && job.opaque(cell.a()); }, layers);
}

}  // namespace

PrismFaces::Shown PrismFaces::between(const MeshJob& job, int side, Cell own, Cell next, bool on_border) {
    const Quarters own_a = own.split() ? half_shape(own.rotation(), Half::a).covers[side] : whole_side;
    const Quarters next_a = half_shape(next.rotation(), Half::a).hides[opposite(side)];
    Shown shown{};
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
Slabs PrismFaces::find_candidates(const MeshJob& job, int side, const BitPlane& opaque) {
    const Chunk &chunk = job.chunk, &next = *job.next[side];
    const BitPlane &cubes = chunk.cubes(), &splits = chunk.splits();
    const BitPlane &square = squares_[side], &bare = squares_[opposite(side)];
    const Slabs beside = side == 2   ? slabs_ >> 1 | 1 << (slab_count - 1)
                         : side == 3 ? (slabs_ << 1 | 1) & all_slabs
                                     : slabs_with(next.splits());
    const Slabs slabs = slabs_ | beside;
    const auto each_row = [](Slabs in, const auto& visit) {
        for (int slab = 0; slab < slab_count; ++slab)
            if (in >> slab & 1)
                for (int row = 0; row < slab_rows; ++row) visit(slab * slab_rows + row);
    };
    // The gables between equal prisms in a row hide each other.
    if (side % 2 == 0) look_toward(side, slabs, job.alike[side / 2], no_cells, scratch_);
    const BitPlane& same = side % 2 == 0 ? scratch_ : job.alike[side / 2];
    look_toward(side, slabs, splits, next.splits(), ahead_);
    each_row(slabs, [&](int row) {
        candidates_[row] =
            (splits[row] & ~bare[row] & ~(lone_[row] & ~square[row] & same[row])) | (cubes[row] & ahead_[row]);
    });
    each_row(side / 2 == 1 ? all_slabs : slabs, [&](int row) { ahead_[row] = opaque[row] | bare[row]; });
    return cull(side, slabs, candidates_, ahead_,
                job.options.sealed ? no_cells : opaque_cubes(job, next, scratch_, layers_touching(side)), candidates_);
}

void PrismFaces::find_sides(const MeshJob& job, int side, Slabs slabs) {
    const Chunk &chunk = job.chunk, &next = *job.next[side];
    const std::size_t count = list_cells(candidates_, slabs, indices_.data());
    read_entries(chunk, indices_.data(), count, entries_.data());
    const int shift = axis_shift[side / 2], along = 31 << shift, step = (side & 1 ? -1 : 1) * (1 << shift),
              border = side & 1 ? 0 : along;
    for (std::size_t i = 0; i < count; ++i) beside_[i] = (indices_[i] & ~along) | ((indices_[i] + step) & along);
    read_entries(chunk, beside_.data(), count, entries_beside_.data());

    const std::span<const Cell> palette = chunk.palette();
    const std::size_t stamp = ++stamp_;
    for (std::size_t i = 0; i < count; ++i) {
        const int index = indices_[i];
        const bool on_border = (index & along) == border;
        const Cell own = palette[entries_[i]];
        const Cell other = on_border ? next.at(cell_of_index(beside_[i])) : palette[entries_beside_[i]];
        const std::uint64_t pair = std::uint64_t{own.bits()} << 32 | other.bits() << 1 | on_border;
        Remembered& known = remembered_[pair * 0x9e3779b97f4a7c15 >> 56];
        if (known.pair != pair || known.stamp != stamp)
            known = {pair, stamp, between(job, side, own, other, on_border)};
        for (int face = 0; face < known.shown.count; ++face) {
            const Face& look = known.shown.faces[face];
            faces_[known.shown.passes[face]][side].push_back({look.place | index, look.look});
        }
    }
}

void PrismFaces::add_cut_run(const MeshJob& job, int first, int axis, const Shown& cuts) {
    const int shift = axis_shift[axis], room = chunk_size - (first >> shift & 31);
    int length = 1;
    while (length < room && has_bit(job.alike[axis], first + (length << shift))) ++length;
    for (int i = 0; i < cuts.count; ++i) {
        const int piece = job.keeps_apart(cuts.passes[i]) ? 1 : length;
        for (int start = 0; start < length; start += piece) {
            const std::uint32_t place = (first + (start << shift)) | (piece - 1) << 20;
            faces_[cuts.passes[i]][cuts.faces[i].direction()].push_back(
                {cuts.faces[i].place | place, cuts.faces[i].look});
        }
    }
}

void PrismFaces::find_cuts(const MeshJob& job) {
    const std::span<const Cell> palette = job.chunk.palette();
    known_.assign(palette.size(), {});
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
    const std::size_t count = list_cells(job.chunk.splits(), slabs_, indices_.data());
    read_entries(job.chunk, indices_.data(), count, entries_.data());
    // The first cells of runs are gathered without a branch, since which they are cannot be foreseen.
    std::size_t runs = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const int index = indices_[i], entry = entries_[i];
        const Shown& cuts = known_[entry];
        if (cuts.count == 0) continue;
        const std::uint32_t bit = std::uint32_t{cuts.lone} << (index & 31);
        for (BitPlane* plane : {&lone_, &squares_[cuts.squares[0]], &squares_[cuts.squares[1]]})
            (*plane)[index >> 5] |= bit;
        indices_[runs] = index;
        entries_[runs] = entry;
        runs += !has_bit(job.alike[cuts.cut_axis()], index);
    }
    for (std::size_t i = 0; i < runs; ++i)
        add_cut_run(job, indices_[i], known_[entries_[i]].cut_axis(), known_[entries_[i]]);
}

void PrismFaces::find(const MeshJob& job) {
    for (auto& by_direction : faces_)
        for (std::vector<Face>& faces : by_direction) faces.clear();
    for (; slabs_ != 0; slabs_ &= slabs_ - 1) {
        const int first = std::countr_zero(slabs_) * slab_rows;
        std::fill_n(&lone_[first], slab_rows, 0);
        for (BitPlane& plane : squares_) std::fill_n(&plane[first], slab_rows, 0);
    }
    const bool own = has_prisms(job.chunk);
    if (own) {
        slabs_ = slabs_with(job.chunk.splits());
        find_cuts(job);
    }
    const BitPlane* opaque = nullptr;
    for (int side = 0; side < side_count; ++side) {
        if (!own && !has_prisms(*job.next[side])) continue;
        if (opaque == nullptr) opaque = &opaque_cubes(job, job.chunk, opaque_scratch_, all_layers);
        find_sides(job, side, find_candidates(job, side, *opaque));
    }
}

}  // namespace chamfer::voxel
