#include "voxel/raycast.hpp"
#include "voxel/world_state.hpp"

namespace chamfer::voxel {
namespace {

constexpr std::size_t max_exact_edits = 512;
constexpr std::int64_t max_chunks_in_edit = 1 << 17;
/// In a wrapped world too, so that sums of coordinates never overflow.
constexpr int max_coordinate = 1 << 28;

bool shares_material(Cell before, Cell after) {
    return std::ranges::any_of(both_halves, [&](Half half) {
        const MaterialId id = before.material(half);
        return id != air && (id == after.a() || id == after.b());
    });
}

/// Removes the data of those cells of a box that `change` replaces.
void dropping_data(World& world, const std::vector<IVec3>& with_data, const std::function<void()>& change) {
    std::vector<Cell> before;
    before.reserve(with_data.size());
    for (const IVec3& position : with_data) before.push_back(world.get(position));
    change();
    for (std::size_t i = 0; i < with_data.size(); ++i) {
        const Cell after = world.get(with_data[i]);
        if (!before[i].empty() && !shares_material(before[i], after)) std::ignore = world.set_data(with_data[i], {});
    }
}

}  // namespace

World::State::State(Jobs& jobs) : chunks(jobs, [this] { return current_materials(); }) {}

std::shared_ptr<const Materials> World::State::current_materials() {
    const std::scoped_lock lock(mutex);
    return materials;
}

IVec3 World::State::canonical(const IVec3& cell) const {
    IVec3 result = cell;
    for (int axis = 0; axis < 3; ++axis)
        if (period[axis] > 0) result[axis] = floor_mod(cell[axis], period[axis]);
    return result;
}

Result<CellBox> World::State::writable(const CellBox& box) const {
    CellBox distinct = box;
    for (int axis = 0; axis < 3; ++axis) {
        const int limit = period[axis] > 0 ? max_coordinate : world_cells.max[axis] + 1;
        for (const IVec3& corner : {box.min, box.max})
            if (corner[axis] < -limit || corner[axis] >= limit)
                return fail(fmt::format("the cell ({}, {}, {}) is outside the world", corner.x, corner.y, corner.z),
                            fmt::format("keep {} from {} to {}", "xyz"[axis], -limit, limit - 1));
        if (period[axis] > 0) distinct.max[axis] = std::min(box.max[axis], box.min[axis] + period[axis] - 1);
    }
    if (const std::int64_t count = chunks_of(distinct).volume(); count > max_chunks_in_edit)
        return fail(fmt::format("this box touches {} chunks, and one edit may touch {}", count, max_chunks_in_edit),
                    "make so much with a generator");
    return distinct;
}

void World::State::note_edit(const CellBox& box) {
    const std::scoped_lock lock(mutex);
    edits.emplace_back(++revision, box);
    if (edits.size() <= max_exact_edits) return;
    const CellBox oldest = edits.front().second.moved(canonical(edits.front().second.min) - edits.front().second.min);
    auto& [at, joined] = old_edits[chunk_of(oldest.min)];
    forgotten_at = at = edits.front().first;
    joined = joined.joined(oldest);
    edits.pop_front();
}

void World::State::note_everything() {
    const std::scoped_lock lock(mutex);
    everything_at = ++revision;
    edits.clear();
    old_edits.clear();
}

std::vector<IVec3> World::State::cells_with_data(const CellBox& box) const {
    if (box.min == box.max) return data.contains(canonical(box.min)) ? std::vector{box.min} : std::vector<IVec3>();
    std::vector<IVec3> cells;
    for (const auto& [position, value] : data)
        if (box.contains(box.min + canonical(position - box.min))) cells.push_back(position);
    return cells;
}

World::World(Jobs& jobs) : state_(std::make_unique<State>(jobs)) {}
World::~World() = default;

std::shared_ptr<const Materials> World::materials() const {
    return state_->current_materials();
}

Result<MaterialId> World::define_material(Material material) {
    std::unique_lock lock(state_->mutex);
    if (state_->materials.use_count() > 1) state_->materials = std::make_shared<Materials>(*state_->materials);
    std::atomic_thread_fence(std::memory_order_acquire);
    Materials& table = *state_->materials;
    const std::optional<MaterialId> old = table.id_of(material.name);
    const MaterialTraits before = old ? table.traits(*old) : MaterialTraits();
    const MaterialId id = TRY(table.define(std::move(material)));
    const bool acts_differently = old && table.traits(id) != before;
    lock.unlock();
    if (acts_differently) state_->note_everything();
    return id;
}

Result<MaterialId> World::reserve_material(const std::string& name) {
    if (const std::optional<MaterialId> id = materials()->id_of(name)) return *id;
    return define_material({.name = name, .color = {1, 0, 1, 1}, .placeholder = true});
}

Cell World::get(const IVec3& position) const {
    return chunk(chunk_of(position))->at(within_chunk(position));
}

Result<> World::set(const IVec3& position, Cell cell) {
    return fill({position, position}, cell);
}

Result<> World::fill(const CellBox& asked, Cell cell) {
    if (asked.empty()) return {};
    const CellBox box = TRY(state_->writable(asked));
    if (box.min == box.max && get(box.min) == cell) return {};
    dropping_data(*this, state_->cells_with_data(box), [&] {
        std::shared_ptr<Chunk> whole;
        chunks_of(box).each([&](const IVec3& position) {
            const CellBox part = box.intersection(cells_of(position)).moved(-position * chunk_size);
            if (part.volume() < chunk_cells)
                return state_->chunks.edit(position, [&](Chunk& chunk) { chunk.fill(part, cell); });
            if (!whole) whole = std::make_shared<Chunk>(cell);
            state_->chunks.replace(position, whole);
        });
    });
    state_->note_edit(box);
    return {};
}

Result<Region> World::copy(const CellBox& box) const {
    if (box.empty()) return Region();
    Region region = TRY(Region::of_size(glm::dvec3(box.max) - glm::dvec3(box.min) + 1.0));
    chunks_of(box).each([&](const IVec3& position) {
        const ChunkPtr from = chunk(position);
        if (from->empty()) return;
        box.intersection(cells_of(position)).each([&](const IVec3& at) {
            region[at - box.min] = from->at(within_chunk(at));
        });
    });
    return region;
}

Result<> World::paste(const Region& region, const IVec3& corner, bool with_air) {
    if (region.cells.empty()) return {};
    TRY(state_->writable({corner, corner}));
    const CellBox box = TRY(state_->writable(region.box().moved(corner)));
    dropping_data(*this, state_->cells_with_data(box), [&] {
        std::vector<Cell> cells(chunk_cells);
        chunks_of(box).each([&](const IVec3& position) {
            chunk(position)->unpack(cells);
            bool changed = false;
            box.intersection(cells_of(position)).each([&](const IVec3& at) {
                const Cell cell = region[at - corner];
                if (with_air || !cell.empty())
                    changed |= std::exchange(cells[index_of(within_chunk(at))], cell) != cell;
            });
            if (changed) state_->chunks.replace(position, std::make_shared<Chunk>(cells));
        });
    });
    state_->note_edit(box);
    return {};
}

Result<> World::smooth(const CellBox& asked, Smoothing how) {
    const CellBox box = TRY(state_->writable(asked));
    const Region padded = smoothed(TRY(copy(box.grown(1))), *materials(), how);
    return paste(cropped(padded, padded.box().grown(-1)), box.min);
}

ChunkPtr World::chunk(const IVec3& position, int level) const {
    return state_->chunks.get(position, level);
}
Neighbourhood World::neighbourhood(const IVec3& position, int level) const {
    return state_->chunks.around(position, level);
}
ChunkPtr World::ready_chunk(const IVec3& position) const {
    return state_->chunks.get_if_ready(position);
}
IVec2 World::column_extent(const IVec2& column, int level) const {
    return state_->chunks.column_extent(column, level);
}
std::size_t World::loaded_chunks() const {
    return state_->chunks.size();
}
void World::set_load_delay(std::chrono::milliseconds delay) {
    state_->chunks.set_delay(delay);
}
Result<> World::take_fault() {
    return state_->chunks.take_fault();
}

std::vector<IVec3> World::edited_chunks() const {
    return state_->chunks.edited();
}

CellBox World::edited_cells() const {
    const CellBox chunks = state_->chunks.edited_box();
    return {cells_of(chunks.min).min, cells_of(chunks.max).max};
}

void World::stream(std::span<const Vec3> points, float radius) {
    state_->chunks.age();
    std::set<IVec3, PositionOrder> centres;
    for (const Vec3& point : points)
        if (is_addressable(point)) centres.insert(chunk_of(glm::floor(point)));
    if (centres == state_->streamed_from && ++state_->streamed_steps % steps_per_second != 0) return;
    const int reach = static_cast<int>(std::ceil(std::clamp(radius, 0.0f, 256.0f) / chunk_size));
    for (int ring = 0; ring <= reach; ++ring)
        for (const IVec3& centre : centres)
            CellBox{centre - ring, centre + ring}.each([&](const IVec3& position) {
                if (!CellBox{centre - ring, centre + ring}.grown(-1).contains(position))
                    std::ignore = ready_chunk(position);
            });
    state_->streamed_from = std::move(centres);
}

std::uint64_t World::revision() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->revision;
}

WorldChanges World::changes_since(std::uint64_t revision) const {
    const std::scoped_lock lock(state_->mutex);
    WorldChanges changes{.revision = state_->revision, .everything = revision < state_->everything_at};
    if (changes.everything || revision == state_->revision) return changes;
    if (revision < state_->forgotten_at)
        for (const auto& [chunk, edit] : state_->old_edits)
            if (edit.first > revision) changes.boxes.push_back(edit.second);
    for (const auto& [at, box] : state_->edits)
        if (at > revision) changes.boxes.push_back(box);
    return changes;
}

void World::set_generator(std::shared_ptr<const Generator> generator) {
    ChunkTable::Sources sources = state_->chunks.sources();
    sources.generator = std::move(generator);
    state_->chunks.set_sources(std::move(sources));
    state_->note_everything();
}

Result<> World::set_wrap(const IVec3& period) {
    if (period == wrap()) return {};
    TRY(check_wrap(period));
    if (!edited_cells().empty())
        return fail("a world that has been edited cannot change how it wraps", "set the wrap first");
    ChunkTable::Sources sources = state_->chunks.sources();
    sources.period = period;
    state_->chunks.set_sources(std::move(sources));
    {
        const std::scoped_lock lock(state_->mutex);
        state_->period = period;
    }
    state_->note_everything();
    return {};
}

Result<> check_wrap(const IVec3& period) {
    for (int axis = 0; axis < 3; ++axis)
        if (period[axis] < 0 || period[axis] > world_cells.size()[axis] || period[axis] % chunk_size != 0)
            return fail(fmt::format("{} cannot wrap after {} cells", "xyz"[axis], period[axis]),
                        "give a multiple of 32, up to 8192");
    return {};
}

IVec3 World::wrap() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->period;
}

Vec3 World::shift_toward(const Vec3& position, const Vec3& near) const {
    const Vec3 period = wrap();
    Vec3 shift(0);
    for (int axis = 0; axis < 3; ++axis)
        if (period[axis] > 0) shift[axis] = std::round((near[axis] - position[axis]) / period[axis]) * period[axis];
    return shift;
}

}  // namespace chamfer::voxel
