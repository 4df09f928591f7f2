// `World::apply`.
#include "voxel/chunk_table.hpp"

namespace chamfer::voxel {
namespace {

constexpr std::int64_t max_chunks_in_edit = 1 << 17;
/// In a wrapped world too, so that sums of coordinates never overflow.
constexpr int max_coordinate = 1 << 28;

Result<> check_wrap(const IVec3& period) {
    for (int axis = 0; axis < 3; ++axis)
        if (period[axis] < 0 || period[axis] > longest_wrap || period[axis] % chunk_size != 0)
            return fail(fmt::format("{} cannot wrap after {} cells", "xyz"[axis], period[axis]),
                        "give a multiple of 32, up to 8192");
    return {};
}

/// The part of a box that is distinct cells.
CellBox one_copy_of(CellBox box, const IVec3& period) {
    for (int axis = 0; axis < 3; ++axis)
        if (period[axis] > 0)
            box.max[axis] = static_cast<int>(std::min<long>(box.max[axis], long{box.min[axis]} + period[axis] - 1));
    return box;
}

/// All of a cell that light or a body can meet.
Cell without_clear_liquid(Cell cell, const Materials& materials) {
    for (const Half half : both_halves)
        if (const MaterialTraits& traits = materials.traits(cell.material(half));
            traits.liquid && !traits.opaque && (traits.light[0] | traits.light[1] | traits.light[2]) == 0)
            cell = cell.with(half, air);
    return cell;
}

/// The cells of a box within one chunk, as they were before an edit.
class CellsBefore {
public:
    CellsBefore(const Chunk& chunk, const CellBox& box) : box_(box) {
        if (chunk.uniform())
            cells_ = {chunk.palette()[0]};
        else
            box.each([&](const IVec3& at) { cells_.push_back(chunk.at(within_chunk(at))); });
    }

    /// As one box if all changed alike, and otherwise as runs along X.
    void tell_changes(const Chunk& now, Journal& journal) const {
        const auto tell = [&](const CellBox& box, Cell before, Cell after) {
            if (before != after) journal.append(CellsChanged{box, before, after});
        };
        if (cells_.size() == 1 && now.uniform()) return tell(box_, cells_[0], now.palette()[0]);
        std::size_t index = 0;
        CellsChanged run;
        box_.each([&](const IVec3& at) {
            const Cell before = cells_[cells_.size() == 1 ? 0 : index++], after = now.at(within_chunk(at));
            if (at.x == box_.min.x || before != run.before || after != run.after) {
                tell(run.box, run.before, run.after);
                run = {{at, at}, before, after};
            }
            run.box.max = at;
        });
        tell(run.box, run.before, run.after);
    }

private:
    CellBox box_;
    std::vector<Cell> cells_;
};

}  // namespace

Result<> World::apply(Edit edit) {
    return std::visit([this](auto& kind) { return perform(kind); }, edit);
}

Result<> World::fill(const CellBox& box, Cell cell) {
    return apply(edit::Fill{box, cell});
}
Result<> World::paste(const Region& region, const IVec3& corner, bool with_air) {
    return apply(edit::Paste{region, corner, with_air});
}
Result<> World::set_data(const IVec3& position, Value data) {
    return apply(edit::SetData{position, std::move(data)});
}

Result<CellBox> World::writable(const CellBox& box) const {
    const IVec3 period = wrap();
    for (int axis = 0; axis < 3; ++axis) {
        const int limit = period[axis] > 0 ? max_coordinate : world_cells.max[axis] + 1;
        for (const IVec3& corner : {box.min, box.max})
            if (corner[axis] < -limit || corner[axis] >= limit)
                return fail(fmt::format("the cell ({}, {}, {}) is outside the world", corner.x, corner.y, corner.z),
                            fmt::format("keep {} from {} to {}", "xyz"[axis], -limit, limit - 1));
    }
    const CellBox distinct = one_copy_of(box, period);
    if (const std::int64_t count = chunks_of(distinct).volume(); count > max_chunks_in_edit)
        return fail(fmt::format("this box touches {} chunks, and one edit may touch {}", count, max_chunks_in_edit),
                    "make so much with a generator");
    return distinct;
}

bool World::adopt_data(const IVec3& chunk) {
    const GeneratedData generated = generated_data(cells_of(chunk));
    for (const auto& [cell, value] : generated) {
        if (!data_.at(cell).is_null()) continue;
        data_.exchange(cell, *value);
        // It reads as it did, but has to be saved now.
        journal_.append(DataChanged{cell, *value, *value});
    }
    return !generated.empty();
}

template <class Write>
Result<> World::rewrite(const CellBox& box, bool covers_all, const Write& write, bool keeps_all_data) {
    const CellBox chunks = chunks_of(box);
    // First, so that a refused edit changes nothing. A chunk that is replaced whole owes nothing to the generator.
    TRY(chunks.try_each([&](const IVec3& position) -> Result<> {
        if (!covers_all || box.intersection(cells_of(position)).volume() < chunk_cells)
            TRY(chunks_->get_sound(position));
        return {};
    }));
    journal_.note_box(box, canonical(box.min) - box.min);
    const bool tells_cells = journal_.wants_cells();
    return chunks.try_each([&](const IVec3& position) -> Result<> {
        const CellBox part = box.intersection(cells_of(position)), own = part.moved(canonical(part.min) - part.min);
        adopt_data(chunk_of(own.min));
        std::vector<std::pair<IVec3, Cell>> with_data;
        if (!keeps_all_data)
            for (const IVec3& cell : data_.cells_in(own)) with_data.emplace_back(cell, get(cell));
        std::optional<CellsBefore> before;
        if (tells_cells) before.emplace(*chunk(position), own);
        TRY(write(position, part));
        if (before) before->tell_changes(*chunk(position), journal_);
        for (const auto& [cell, was] : with_data)
            if (!keeps_data(was, get(cell))) journal_.append(DataChanged{cell, data_.exchange(cell, {}), {}, true});
        return {};
    });
}

Result<> World::perform(const edit::Fill& fill) {
    if (fill.box.empty()) return {};
    if (const IVec3 at = fill.box.min; at == fill.box.max)
        if (const std::optional<Cell> before = chunks_->exchange_in_place(at, fill.cell)) {
            if (*before == fill.cell) return {};
            journal_.note_box(fill.box, IVec3(0));
            if (journal_.wants_cells()) journal_.append(CellsChanged{fill.box, *before, fill.cell});
            if (!fill.keeps_data && !keeps_data(*before, fill.cell) && !data_.at(at).is_null())
                journal_.append(DataChanged{at, data_.exchange(at, {}), {}, true});
            return {};
        }
    const CellBox box = TRY(writable(fill.box));
    if (box.min == box.max && TRY(chunks_->get_sound(chunk_of(box.min)))->at(within_chunk(box.min)) == fill.cell)
        return {};
    std::shared_ptr<Chunk> whole;
    const auto write = [&](const IVec3& position, const CellBox& part) -> Result<> {
        const CellBox local = part.moved(-position * chunk_size);
        if (part.volume() < chunk_cells)
            return chunks_->edit(position, [&](Chunk& chunk) { chunk.fill(local, fill.cell); });
        if (!whole) whole = std::make_shared<Chunk>(fill.cell);
        chunks_->replace(position, whole);
        return {};
    };
    return rewrite(box, true, write, fill.keeps_data);
}

Result<> World::perform(const edit::Paste& paste) {
    if (paste.region.cells.empty()) return {};
    TRY(writable({paste.corner, paste.corner}));
    const CellBox box = TRY(writable(paste.region.box().moved(paste.corner)));
    std::vector<Cell> cells(chunk_cells);
    return rewrite(box, false, [&](const IVec3& position, const CellBox& part) -> Result<> {
        TRY(chunks_->get_sound(position))->unpack(cells);
        bool changed = false;
        CellBox{part.min, {part.min.x, part.max.y, part.max.z}}.each([&](const IVec3& start) {
            const Cell* from = &paste.region[start - paste.corner];
            for (Cell& cell : std::span(cells).subspan(index_of(within_chunk(start)), part.size().x)) {
                const Cell given = *from++;
                const Cell now = paste.with_air || !given.empty() ? given : cell;
                changed |= std::exchange(cell, now) != now;
            }
        });
        if (changed) chunks_->replace(position, std::make_shared<Chunk>(cells));
        return {};
    });
}

Result<> World::scatter_in_chunk(std::span<const CellAt> cells, const Materials& materials) {
    const IVec3 to_own = canonical(cells[0].position) - cells[0].position;
    const IVec3 position = chunk_of(cells[0].position + to_own);
    adopt_data(position);
    std::vector<Cell> before(cells.size());
    TRY(chunks_->edit(position, [&](Chunk& chunk) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            before[i] = chunk.at(within_chunk(cells[i].position));
            chunk.set(within_chunk(cells[i].position), cells[i].cell);
        }
    }));
    const bool tells_cells = journal_.wants_cells(), has_data = !data_.cells_in(cells_of(position)).empty();
    CellBox box;
    bool is_clear = true;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const IVec3 at = cells[i].position + to_own;
        const Cell was = before[i], now = cells[i].cell;
        if (was == now) continue;
        box = box.joined({at, at});
        is_clear = is_clear && without_clear_liquid(was, materials) == without_clear_liquid(now, materials);
        if (tells_cells) journal_.append(CellsChanged{{at, at}, was, now});
        if (has_data && !keeps_data(was, now) && !data_.at(at).is_null())
            journal_.append(DataChanged{at, data_.exchange(at, {}), {}, true});
    }
    if (!box.empty()) journal_.note_box(box, IVec3(0), is_clear);
    return {};
}

Result<> World::perform(const edit::Scatter& scatter) {
    auto by_chunk = scatter.cells | std::views::chunk_by([](const CellAt& one, const CellAt& next) {
                        return chunk_of(one.position) == chunk_of(next.position);
                    });
    // First, so that a refused edit changes nothing.
    for (const std::span<const CellAt> cells : by_chunk) {
        TRY(writable({cells[0].position, cells[0].position}));
        TRY(chunks_->get_sound(chunk_of(cells[0].position)));
    }
    const std::shared_ptr<const Materials> table = materials();
    for (const std::span<const CellAt> cells : by_chunk) TRY(scatter_in_chunk(cells, *table));
    return {};
}

Result<> World::perform(edit::SetData& set) {
    TRY(writable({set.cell, set.cell}));
    const IVec3 cell = canonical(set.cell);
    if (data(cell) == set.data) return {};
    // The chunk is saved too, or a chest that has been emptied would be generated full again.
    if (adopt_data(chunk_of(cell))) TRY(chunks_->edit(chunk_of(cell), [](Chunk& /*as it is*/) {}));
    journal_.append(DataChanged{cell, data_.exchange(cell, set.data), set.data});
    return {};
}

void World::set_period(const IVec3& period) {
    for (int axis = 0; axis < 3; ++axis) period_[axis] = period[axis];
}

Result<> World::perform(const edit::SetWrap& set) {
    if (set.period == wrap()) return {};
    TRY(check_wrap(set.period));
    if (!edited_cells().empty())
        return fail("a world that has been edited cannot change how it wraps", "set the wrap first");
    ChunkSource source = chunks_->source();
    if (source.generator) TRY(source.generator->check_wrap(set.period));
    source.period = set.period;
    chunks_->set_source(std::move(source));
    set_period(set.period);
    journal_.append(Regenerated{});
    return {};
}

Result<> World::perform(edit::SetGenerator& set) {
    if (set.generator) TRY(set.generator->check_wrap(wrap()));
    ChunkSource source = chunks_->source();
    source.generator = std::move(set.generator);
    chunks_->set_source(std::move(source));
    journal_.append(Regenerated{});
    return {};
}

Result<> World::perform(const edit::Clear& /*clear*/) {
    chunks_->start_over({.store = chunks_->source().store, .period = wrap()}, {});
    data_ = CellData();
    records_.start_over(nullptr);
    journal_.append(Restarted{.cleared = true});
    return {};
}

Result<> World::perform(edit::Restore& restore) {
    WorldRecords& records = restore.records;
    TRY(check_wrap(records.wrap));
    for (const std::string& name : records.materials) TRY(reserve_material(name));
    chunks_->start_over({chunks_->source().generator, restore.store, records.wrap}, records.extent);
    set_period(records.wrap);
    data_ = CellData(records.has_data ? restore.store : nullptr);
    records_.start_over(restore.store);
    journal_.append(Restarted{});
    return {};
}

Result<> smooth(World& world, const CellBox& asked, Smoothing how) {
    const CellBox box = one_copy_of(asked, world.wrap());
    const Region padded = smoothed(TRY(world.copy(box.grown(1))), *world.materials(), how);
    return world.paste(cropped(padded, padded.box().grown(-1)), box.min);
}

}  // namespace chamfer::voxel
