#include "voxel/mesh/cut_faces.hpp"

namespace chamfer::voxel {
namespace {

/// How far apart the indices of neighbours along each axis are, as a shift.
constexpr std::array axis_shift{0, 10, 5};
constexpr std::array<IVec3, side_count> side_steps{
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

bool has_splits(const Chunk& chunk) {
    return &chunk.splits() != &no_cells;
}

std::uint64_t packed(const std::array<Eighths, side_count>& sides) {
    std::uint64_t masks = 0;
    for (int side = 0; side < side_count; ++side) masks |= std::uint64_t{sides[side]} << 8 * side;
    return masks;
}

/// What a cell hides of the neighbours' sides that face it, by their own numbers. First nothing, then everything, and
/// then each part alone.
const std::vector<std::uint64_t>& screen_table() {
    static const auto table = [] {
        std::vector<std::uint64_t> screens{0, ~0ULL};
        for (const Part& part : all_parts()) {
            std::array<Eighths, side_count> hidden{};
            for (int side = 0; side < side_count; ++side) hidden[side] = part.hides[opposite(side)];
            screens.push_back(packed(hidden));
        }
        return screens;
    }();
    return table;
}

std::uint16_t screen_of(const MeshJob& job, Cell cell) {
    const bool a = job.opaque(cell.a()), b = job.opaque(cell.b());
    return a == b ? a : 2 + part_number(cell.shape(), cell.rotation(), a ? Half::a : Half::b);
}

int padded_index(int index) {
    return LightVolume::index(IVec3(0)) + index + (index >> 5 & 31) * 2 + (index >> 10) * (34 * 34 - chunk_rows);
}

int run_axis(Face face) {
    const Outline outline = face.outline();
    if (!outline.whole() && (outline.count != 4 || outline.first % 2 == 0)) return -1;
    const FaceFrame& frame = face_frame(face.direction());
    const IVec3 along = face.runs_along_u() ? frame.u : frame.v;
    return dot(along, along) == 1 ? along.y + 2 * along.z : -1;
}

/// Calls `visit(side, eighths)` for each side that has some.
void each_side(std::uint64_t masks, const auto& visit) {
    while (masks != 0) {
        const int side = std::countr_zero(masks) / 8;
        visit(side, static_cast<Eighths>(masks >> 8 * side));
        masks &= ~(0xffULL << 8 * side);
    }
}

}  // namespace

void CutFaces::study_palette(const MeshJob& job) {
    const std::span<const Cell> palette = job.chunk.palette();
    known_.assign(palette.size(), {});
    cuts_.clear();
    for (std::size_t i = 0; i < palette.size(); ++i) {
        const Cell cell = palette[i];
        if (!cell.split()) continue;
        Entry& entry =
            known_[i] = {.screen = screen_of(job, cell), .first_cut = static_cast<std::uint32_t>(cuts_.size())};
        for (const Half half : both_halves) {
            const MaterialId material = cell.material(half);
            if (material == air) continue;
            const Part& part = part_of(cell, half);
            (job.opaque(material) ? entry.blocks : entry.clear) |= packed(part.covers);
            if (job.opaque(cell.material(other(half)))) continue;
            const int pass = job.pass(material);
            for (const Patch& patch : part.cut) {
                const Face face = job.face(patch, cell, half);
                cuts_.push_back({face, pass, job.keeps_apart(pass) ? -1 : run_axis(face)});
            }
        }
        entry.cut_count = cuts_.size() - entry.first_cut;
    }
}

void CutFaces::add_side(const MeshJob& job, int index, int side, Eighths eighths, Cell cell, Half half) {
    std::vector<Face>& faces = faces_[job.pass(cell.material(half))][side];
    for (const Outline outline : outlines_of(eighths)) {
        const Face face = job.face({side, outline}, cell, half);
        faces.push_back({face.place | index, face.look});
    }
}

/// What shows of a cube, or of a split cell's see-through parts, beside another cell.
void CutFaces::add_between(const MeshJob& job, int index, int side, Cell own, Cell next, bool on_border) {
    const Eighths next_a = next.split() ? part_of(next, Half::a).hides[opposite(side)] : whole_side;
    for (const Half half : both_halves) {
        const MaterialId material = own.material(half);
        if (own.split() ? material == air || job.opaque(material) : half == Half::b) continue;
        const auto hides = [&](MaterialId id) {
            return (job.opaque(id) || id == material) && !(on_border && job.sealed(material));
        };
        const int hidden = (hides(next.a()) ? next_a : 0) | (hides(next.b()) ? ~next_a : 0);
        const Eighths shown = (own.split() ? part_of(own, half).covers[side] : whole_side) & ~hidden;
        if (shown != 0) add_side(job, index, side, shown, own, half);
    }
}

/// The split cells of the next chunk that touch this one.
void CutFaces::read_border(const MeshJob& job, int side) {
    const Chunk& next = *job.next[side];
    const std::size_t count = list_cells_in(next.splits(), part_within(1, side_steps[side]), indices_.data());
    read_entries(next, indices_.data(), count, entries_.data());
    const int across = 31 << axis_shift[side / 2];
    for (std::size_t i = 0; i < count; ++i) {
        const Cell cell = next.palette()[entries_[i]];
        const int index = indices_[i] ^ across;
        if (has_bit(job.chunk.cubes(), index)) {
            add_between(job, index, side, job.chunk.at(cell_of_index(index)), cell, true);
        } else if (!job.options.sealed) {
            screens_[screened_border_.emplace_back(padded_index(index) + LightVolume::offset(side_steps[side]))] =
                screen_of(job, cell);
        }
    }
}

void CutFaces::find_cuts(const MeshJob& job, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t index = indices_[i];
        const Entry& entry = known_[entries_[i]];
        screens_[padded_index(static_cast<int>(index))] = entry.screen;
        for (const Cut& cut : std::span(cuts_).subspan(entry.first_cut, entry.cut_count)) {
            std::uint32_t more = 0;
            if (cut.axis >= 0) {
                const BitPlane& alike = job.alike[cut.axis];
                if (has_bit(alike, static_cast<int>(index))) continue;
                const int shift = axis_shift[cut.axis];
                const std::uint32_t room = 31 - (index >> shift & 31);
                while (more < room && has_bit(alike, static_cast<int>(index + ((more + 1) << shift)))) ++more;
            }
            faces_[cut.pass][cut.face.direction()].push_back({cut.face.place | index | more << 20, cut.face.look});
        }
    }
}

/// `open` is what no opaque neighbour hides, and `facing` where a cube may show.
void CutFaces::add_odd_sides(const MeshJob& job, int index, Cell cell, SideMasks open, SideMasks facing) {
    const IVec3 at = cell_of_index(index);
    const auto on_border = [&](int side) { return at[side / 2] == (side % 2 == 0 ? chunk_size - 1 : 0); };
    each_side(open, [&](int side, Eighths eighths) {
        bool has_clear = false;
        for (const Half half : both_halves) {
            const MaterialId material = cell.material(half);
            if (material == air) continue;
            const Eighths shown = eighths & part_of(cell, half).covers[side];
            if (job.opaque(material))
                add_side(job, index, side, shown, cell, half);
            else
                has_clear |= shown != 0;
        }
        if (has_clear) add_between(job, index, side, cell, job.around.at(at + side_steps[side]), on_border(side));
    });
    each_side(facing, [&](int side, Eighths /*eighths*/) {
        if (on_border(side)) return;
        const IVec3 cube = at + side_steps[side];
        add_between(job, index_of(cube), opposite(side), job.chunk.at(cube), cell, false);
    });
}

void CutFaces::find_sides(const MeshJob& job, std::size_t count, Slabs slabs) {
    const auto is_opaque = [&](Cell cell) { return !cell.split() && job.opaque(cell.a()); };
    const BitPlane& opaque = select_cells(job.chunk, opaque_scratch_, is_opaque);
    const bool has_clear_cubes = &opaque != &job.chunk.cubes();
    for (int side = 0; side < side_count; ++side) {
        const BitPlane& beyond =
            job.options.sealed ? no_cells : select_cells(*job.next[side], scratch_, is_opaque, layers_touching(side));
        look_toward(side, slabs, opaque, beyond, by_opaque_[side]);
        if (has_clear_cubes) look_toward(side, slabs, job.chunk.cubes(), no_cells, by_cube_[side]);
    }
    const std::uint64_t* hidden_by = screen_table().data();
    for (std::size_t i = 0; i < count; ++i) {
        const int index = indices_[i];
        const auto spread = [&](const std::array<BitPlane, side_count>& planes) {
            SideMasks sides = 0;
            for (int side = 0; side < side_count; ++side) sides |= SideMasks{has_bit(planes[side], index)} << 8 * side;
            return sides * 255;
        };
        const std::uint16_t* screen = &screens_[padded_index(index)];
        const SideMasks cubes = spread(by_opaque_);
        SideMasks hidden = cubes;
        for (int side = 0; side < side_count; ++side)
            hidden |= hidden_by[screen[LightVolume::offset(side_steps[side])]] & 0xffULL << 8 * side;
        const Entry& entry = known_[entries_[i]];
        const SideMasks open = (entry.blocks | entry.clear) & ~hidden;
        const SideMasks facing = (has_clear_cubes ? spread(by_cube_) : cubes) & ~entry.blocks;
        if ((open | facing) != 0) add_odd_sides(job, index, job.chunk.palette()[entries_[i]], open, facing);
    }
}

void CutFaces::find(const MeshJob& job) {
    if (std::exchange(used_, false))
        for (auto& by_direction : faces_)
            for (std::vector<Face>& faces : by_direction) faces.clear();
    for (int side = 0; side < side_count; ++side) {
        if (!has_splits(*job.next[side])) continue;
        used_ = true;
        read_border(job, side);
    }
    if (has_splits(job.chunk)) {
        used_ = true;
        const Slabs slabs = slabs_with(job.chunk.splits());
        const std::size_t count = list_cells(job.chunk.splits(), slabs, indices_.data());
        read_entries(job.chunk, indices_.data(), count, entries_.data());
        study_palette(job);
        find_cuts(job, count);
        find_sides(job, count, slabs);
        for (std::size_t i = 0; i < count; ++i) screens_[padded_index(indices_[i])] = 0;
    }
    for (const int index : screened_border_) screens_[index] = 0;
    screened_border_.clear();
}

}  // namespace chamfer::voxel
