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
    if (!outline.whole() && (outline.count != 4 || outline.first % 2 == 0)) return 3;
    const FaceFrame& frame = face_frame(face.direction());
    const IVec3 along = face.runs_along_u() ? frame.u : frame.v;
    return dot(along, along) == 1 ? along.y + 2 * along.z : 3;
}

/// A mask's outlines as bits of `Face::place`, and whether each is a gable.
struct SideFaces {
    int count = 0;
    std::array<std::uint32_t, 4> places{};
    std::array<bool, 4> gables{};
};

const std::array<SideFaces, 256> side_faces = [] {
    std::array<SideFaces, 256> table;
    for (int mask = 0; mask < 256; ++mask)
        for (SideFaces& faces = table[mask]; const Outline outline : outlines_of(mask)) {
            faces.gables[faces.count] = outline.has_slant();
            faces.places[faces.count++] = place_of(outline);
        }
    return table;
}();

bool is_on_border(int index, int side) {
    return (index >> axis_shift[side / 2] & 31) == (side % 2 == 0 ? chunk_size - 1 : 0);
}

}  // namespace

void CutFaces::study_palette(const MeshJob& job) {
    const std::span<const Cell> palette = job.chunk.palette();
    known_.assign(palette.size(), {});
    cuts_.clear();
    for (std::size_t i = 0; i < palette.size(); ++i) {
        const Cell cell = palette[i];
        Entry& entry = known_[i];
        entry.is_simple =
            job.opaque(std::max(cell.a(), cell.b())) && (!cell.split() || std::min(cell.a(), cell.b()) == air);
        if (!cell.split()) continue;
        entry.screen = screen_of(job, cell);
        entry.first_cut = cuts_.size();
        for (const Half half : both_halves) {
            const MaterialId material = cell.material(half);
            if (material == air) continue;
            const Part& part = part_of(cell, half);
            (job.opaque(material) ? entry.blocks : entry.clear) |= packed(part.covers);
            if (job.opaque(cell.material(other(half)))) continue;
            const int pass = job.pass(material);
            for (const Patch& patch : part.cut) {
                const Face face = job.face(patch, cell, half);
                const int axis = job.keeps_apart(pass) ? 3 : run_axis(face);
                entry.run_axis = cuts_.size() == entry.first_cut || entry.run_axis == axis ? axis : 3;
                cuts_.push_back({face, &faces_[pass][patch.direction]});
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

// Which cells have faces cannot be foreseen, so the loops below pick them out without a branch.
void CutFaces::find_cuts(const MeshJob& job, std::size_t count) {
    const std::array<const BitPlane*, 4> alike{job.alike.data(), &job.alike[1], &job.alike[2], &no_cells};
    constexpr std::array steps{1, chunk_rows, chunk_size, 0};
    std::size_t runs = 0;
    // Backward, so that each cell learns from the next how many more its run has.
    for (std::size_t i = count; i-- > 0;) {
        const int index = indices_[i];
        const Entry& entry = known_[entries_[i]];
        screens_[padded_index(index)] = entry.screen;
        const int next = (index + steps[entry.run_axis]) % chunk_cells;
        run_lengths_[index] = (run_lengths_[next] + 1) * int{has_bit(*alike[entry.run_axis], next)};
        picked_[runs] = i;
        runs += !has_bit(*alike[entry.run_axis], index);
    }
    while (runs-- > 0) {
        const std::uint32_t index = indices_[picked_[runs]], place = index | run_lengths_[index] << 20;
        const Entry& entry = known_[entries_[picked_[runs]]];
        for (const Cut& cut : std::span(cuts_).subspan(entry.first_cut, entry.cut_count))
            cut.list->push_back({cut.face.place | place, cut.face.look});
    }
}

void CutFaces::add_simple(const MeshJob& job, int index, int side, Eighths eighths, int entry) {
    std::array<Face, 2>& looks = known_[entry].looks[side];
    if (looks[0].look == 0) {
        const Cell cell = job.chunk.palette()[entry];
        const Half half = cell.a() != air ? Half::a : Half::b;
        looks[0] = job.face({side}, cell, half);
        looks[1] = {looks[0].place, job.face({side, {0, 4}}, cell, half).look};
    }
    const SideFaces& faces = side_faces[eighths];
    for (int i = 0; i < faces.count; ++i)
        faces_[0][side].push_back({looks[0].place | faces.places[i] | index, looks[faces.gables[i]].look});
}

void CutFaces::add_own_sides(const MeshJob& job, int side, std::span<const Odd> odd) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < odd.size(); ++i) {
        picked_[count] = i;
        count += static_cast<Eighths>(odd[i].open >> 8 * side) != 0;
    }
    for (const std::size_t i : std::span(picked_).first(count)) {
        const auto& [open, facing, index, entry] = odd[i];
        const auto eighths = static_cast<Eighths>(open >> 8 * side);
        if (known_[entry].is_simple) {
            add_simple(job, index, side, eighths, entry);
            continue;
        }
        const Cell cell = job.chunk.palette()[entry];
        if ((known_[entry].blocks >> 8 * side & eighths) != 0)
            for (const Half half : both_halves)
                if (job.opaque(cell.material(half)))
                    add_side(job, index, side, eighths & part_of(cell, half).covers[side], cell, half);
        if ((known_[entry].clear >> 8 * side & eighths) != 0)
            add_between(job, index, side, cell, job.around.at(cell_of_index(index) + side_steps[side]),
                        is_on_border(index, side));
    }
}

/// Those on that side of the listed cells, in this chunk.
void CutFaces::add_cubes_beside(const MeshJob& job, int side, std::span<const Odd> odd) {
    const int step = (side % 2 == 0 ? 1 : -1) * (1 << axis_shift[side / 2]);
    std::size_t count = 0;
    for (std::size_t i = 0; i < odd.size(); ++i) {
        picked_[count] = i;
        beside_[count] = odd[i].index + step;
        count += int{static_cast<Eighths>(odd[i].facing >> 8 * side) != 0} & int{!is_on_border(odd[i].index, side)};
    }
    read_entries(job.chunk, beside_.data(), count, entries_beside_.data());
    const std::uint64_t* hidden_by = screen_table().data();
    const std::span<const Cell> palette = job.chunk.palette();
    for (std::size_t i = 0; i < count; ++i) {
        const int cube = entries_beside_[i], split = odd[picked_[i]].entry, back = opposite(side);
        if (known_[cube].is_simple)
            add_simple(job, beside_[i], back, ~(hidden_by[known_[split].screen] >> 8 * back), cube);
        else
            add_between(job, beside_[i], back, palette[cube], palette[split], false);
    }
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
    if (odd_.size() < count) odd_.resize(count);
    std::size_t odd_count = 0;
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
        odd_[odd_count] = {open, facing, indices_[i], entries_[i]};
        odd_count += (open | facing) != 0;
    }
    for (int side = 0; side < side_count; ++side) {
        add_own_sides(job, side, std::span(odd_).first(odd_count));
        add_cubes_beside(job, side, std::span(odd_).first(odd_count));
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
