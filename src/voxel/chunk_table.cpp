#include "voxel/chunk_table.hpp"

#include <thread>

#include "core/log.hpp"
#include "voxel/coarsen.hpp"
#include "voxel/store/chunk_codec.hpp"

namespace chamfer::voxel {
namespace {

constexpr std::uint64_t kept_steps = 10ULL * steps_per_second;
/// For when much is loaded between steps, as for one picture of a far view.
constexpr std::size_t max_cached_bytes = 192 << 20;

}  // namespace

ChunkTable::ChunkTable(Jobs& jobs, std::function<std::shared_ptr<const Materials>()> materials)
    : materials_(std::move(materials)), loads_(jobs) {}

std::optional<IVec3> ChunkTable::canonical(const IVec3& position, int level) const {
    IVec3 result = position;
    for (int axis = 0; axis < 3; ++axis) {
        const int period = sources_.period[axis] / chunk_size >> level,
                  limit = (world_cells.max[axis] + 1) / chunk_size >> level;
        if (period > 0)
            result[axis] = floor_mod(position[axis], period);
        else if (position[axis] < -limit || position[axis] >= limit)
            return std::nullopt;
    }
    return result;
}

std::shared_ptr<Chunk> ChunkTable::generate(const Sources& sources, const IVec3& position, int level) {
    if (!sources.generator) return air_;
    const SampleBox box{position * (chunk_size << level), 1 << level, sources.period};
    const IVec2 heights = sources.generator->heights(box);
    if (box.origin.y > heights.y || box.origin.y + (chunk_size << level) <= heights.x) return air_;
    std::vector<Cell> cells(chunk_cells);
    if (Result<> made = sources.generator->generate(box, cells); !made) {
        const std::scoped_lock lock(mutex_);
        if (!fault_) fault_ = std::move(made).error();
        return air_;
    }
    auto chunk = std::make_shared<Chunk>(cells);
    return chunk->empty() ? air_ : chunk;
}

std::shared_ptr<Chunk> ChunkTable::make(const Sources& sources, const IVec3& position, int level, bool edited) {
    if (!edited) return generate(sources, position, level);
    if (level > 0) {
        std::array<ChunkPtr, 8> children;
        for (int i = 0; i < 8; ++i) children[i] = get(position * 2 + IVec3(i & 1, i >> 1 & 1, i >> 2), level - 1);
        return std::make_shared<Chunk>(coarsen(children, *materials_()));
    }
    Result<std::shared_ptr<Chunk>> saved = sources.store->read_chunk(position).and_then(
        [&](const Bytes& bytes) { return decode_chunk(bytes, *materials_()); });
    if (saved) return *std::move(saved);
    if (sources.store->mark_damaged(position))
        log::error("{}: the chunk ({}, {}, {}) is damaged: {}; it is shown as it was before any edit",
                   sources.store->file().string(), position.x, position.y, position.z, saved.error().cause);
    return generate(sources, position, level);
}

std::shared_ptr<Chunk> ChunkTable::fetch(Lock& lock, const IVec3& position, int level) {
    for (Level& table = levels_[level];;) {
        const std::optional<IVec3> key = canonical(position, level);
        if (!key) return air_;
        if (!sources_.generator && level == 0 && !edited_chunks_.contains(*key)) return air_;
        const auto known = table.slots.find(*key);
        if (known == table.slots.end() && !sources_.generator && !table.edited.contains(*key)) return air_;
        Slot& slot = known == table.slots.end() ? table.slots[*key] : known->second;
        slot.used = step_;
        if (slot.chunk) return slot.chunk;
        if (slot.loading != 0) {
            arrived_.wait(lock);
            continue;
        }
        const std::uint64_t ticket = slot.loading = ++serial_;
        const Sources sources = sources_;
        const bool edited = table.edited.contains(*key);
        lock.unlock();
        std::shared_ptr<Chunk> chunk = make(sources, *key, level, edited);
        if (chunk != air_) chunk->revision = ticket;
        lock.lock();
        arrived_.notify_all();
        // Whatever made this result stale meanwhile has taken the ticket away.
        const auto found = table.slots.find(*key);
        if (found == table.slots.end() || found->second.loading != ticket) continue;
        found->second = {.chunk = chunk, .used = step_};
        bytes_since_trim_ += chunk->bytes();
        if (bytes_since_trim_ > max_cached_bytes / 8) trim();
        return chunk;
    }
}

ChunkTable::Clock::time_point ChunkTable::arrival(const IVec3& position) {
    // As a disk reads ahead, so that waiting for several neighbours in turn takes one delay.
    const Clock::time_point due = Clock::now() + delay_;
    CellBox{position - 2, position + 2}.each([&](const IVec3& near) { arrivals_.try_emplace(near, due); });
    return arrivals_.at(position);
}

ChunkPtr ChunkTable::get(const IVec3& position, int level) {
    Lock lock(mutex_);
    if (delay_.count() > 0 && level == 0) {
        const Clock::time_point due = arrival(position);
        lock.unlock();
        std::this_thread::sleep_until(due);
        lock.lock();
    }
    return fetch(lock, position, level);
}

Neighbourhood ChunkTable::around(const IVec3& position, int level) {
    Neighbourhood around;
    around.chunks[13] = get(position, level);
    Lock lock(mutex_);
    CellBox{IVec3(-1), IVec3(1)}.each([&](const IVec3& offset) {
        ChunkPtr& chunk = around.chunks[Neighbourhood::slot(offset)];
        // Only a chunk's canonical position has a slot, so one that is found needs no more thought.
        if (const auto known = levels_[level].slots.find(position + offset); known != levels_[level].slots.end()) {
            known->second.used = step_;
            chunk = known->second.chunk;
        }
        if (!chunk) chunk = fetch(lock, position + offset, level);
    });
    return around;
}

ChunkPtr ChunkTable::get_if_ready(const IVec3& position) {
    const std::scoped_lock lock(mutex_);
    const bool due = delay_.count() == 0 || arrival(position) <= Clock::now();
    const std::optional<IVec3> key = canonical(position, 0);
    if (!key || (!sources_.generator && !levels_[0].edited.contains(*key))) return due ? air_ : nullptr;
    Slot& slot = levels_[0].slots[*key];
    slot.used = step_;
    if (!slot.chunk && slot.loading == 0 && !std::exchange(slot.queued, true))
        loads_.run([this, position] {
            Lock held(mutex_);
            fetch(held, position, 0);
        });
    return due ? slot.chunk : nullptr;
}

IVec2 ChunkTable::column_extent(const IVec2& column, int level) {
    const std::scoped_lock lock(mutex_);
    const int size = chunk_size << level, limit = (world_cells.max.y + 1) / size;
    const std::optional<IVec3> key = canonical({column.x, 0, column.y}, level);
    IVec2 extent(limit, -limit - 1);
    if (!key) return extent;
    if (sources_.period.y > 0) return {-(1 << 24), 1 << 24};
    if (sources_.generator) {
        const IVec2 heights = sources_.generator->heights({*key * size, 1 << level, sources_.period});
        extent = {std::max(floor_div(heights.x, size), -limit), std::min(floor_div(heights.y, size), limit - 1)};
    }
    if (const auto edited = levels_[level].edited_heights.find(*key); edited != levels_[level].edited_heights.end())
        extent = {std::min(extent.x, edited->second.x), std::max(extent.y, edited->second.y)};
    return extent;
}

std::vector<IVec3> ChunkTable::edited() {
    const std::scoped_lock lock(mutex_);
    std::vector<IVec3> positions(levels_[0].edited.begin(), levels_[0].edited.end());
    std::ranges::sort(positions, PositionOrder());
    return positions;
}

CellBox ChunkTable::edited_box() {
    const std::scoped_lock lock(mutex_);
    return edited_chunks_;
}

void ChunkTable::note_edited(const IVec3& position) {
    if (levels_[0].edited.contains(position)) return;
    edited_chunks_ = edited_chunks_.joined({position, position});
    for (int level = 0; level <= max_level; ++level) {
        const IVec3 at = position >> level;
        levels_[level].edited.insert(at);
        IVec2& heights = levels_[level].edited_heights.try_emplace({at.x, 0, at.z}, at.y).first->second;
        heights = {std::min(heights.x, at.y), std::max(heights.y, at.y)};
    }
}

void ChunkTable::keep_edit(const IVec3& position, std::shared_ptr<Chunk> chunk) {
    levels_[0].slots[position] = {.chunk = std::move(chunk), .used = step_, .unsaved = true};
    note_edited(position);
    for (int level = 1; level <= max_level; ++level) levels_[level].slots.erase(position >> level);
}

void ChunkTable::edit(const IVec3& position, const std::function<void(Chunk&)>& change) {
    Lock lock(mutex_);
    std::shared_ptr<Chunk> chunk = fetch(lock, position, 0);
    const IVec3 key = *canonical(position, 0);
    // Chunks are only handed out under the lock, so nobody can come to hold it while it changes.
    if (chunk == air_ || chunk != levels_[0].slots[key].chunk || chunk.use_count() > 2)
        chunk = std::make_shared<Chunk>(*chunk);
    std::atomic_thread_fence(std::memory_order_acquire);
    change(*chunk);
    chunk->revision = ++serial_;
    keep_edit(key, std::move(chunk));
}

void ChunkTable::replace(const IVec3& position, std::shared_ptr<Chunk> chunk) {
    const std::scoped_lock lock(mutex_);
    if (chunk->revision == 0) chunk->revision = ++serial_;
    keep_edit(*canonical(position, 0), std::move(chunk));
}

ChunkTable::Chunks ChunkTable::unsaved() {
    const std::scoped_lock lock(mutex_);
    Chunks chunks;
    for (const auto& [position, slot] : levels_[0].slots)
        if (slot.unsaved) chunks.emplace_back(position, slot.chunk);
    std::ranges::sort(chunks, PositionOrder(), &Chunks::value_type::first);
    return chunks;
}

void ChunkTable::mark_saved(const Chunks& chunks) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [position, chunk] : chunks)
        if (Slot& slot = levels_[0].slots.at(position); slot.chunk == chunk) slot.unsaved = false;
}

ChunkTable::Sources ChunkTable::sources() {
    const std::scoped_lock lock(mutex_);
    return sources_;
}

void ChunkTable::set_sources(Sources sources, const std::vector<IVec3>* saved) {
    const std::scoped_lock lock(mutex_);
    if (sources.generator != sources_.generator) fault_.reset();
    sources_ = std::move(sources);
    for (Level& level : levels_) std::erase_if(level.slots, [](const auto& entry) { return !entry.second.unsaved; });
    if (!saved) return;
    levels_ = {};
    edited_chunks_ = {};
    for (const IVec3& position : *saved)
        if (canonical(position, 0) == position) note_edited(position);
}

void ChunkTable::trim() {
    bytes_since_trim_ = 0;
    std::vector<std::tuple<std::uint64_t, std::uint64_t, Level*, IVec3>> cached;
    std::size_t bytes = 0;
    for (Level& level : levels_)
        for (const auto& [position, slot] : level.slots) {
            if (!slot.chunk || slot.unsaved) continue;
            cached.emplace_back(slot.used, slot.chunk->revision, &level, position);
            bytes += slot.chunk->bytes();
        }
    if (bytes <= max_cached_bytes) return;
    std::ranges::sort(cached, {}, [](const auto& entry) { return std::pair(std::get<0>(entry), std::get<1>(entry)); });
    for (const auto& [used, revision, level, position] : cached) {
        if (bytes <= max_cached_bytes * 3 / 4) break;
        bytes -= level->slots.extract(position).mapped().chunk->bytes();
    }
}

void ChunkTable::age() {
    const std::scoped_lock lock(mutex_);
    if (++step_ % steps_per_second != 0) return;
    for (Level& level : levels_)
        std::erase_if(level.slots, [&](const auto& entry) {
            return !entry.second.unsaved && entry.second.loading == 0 && entry.second.used + kept_steps < step_;
        });
}

std::size_t ChunkTable::size() {
    const std::scoped_lock lock(mutex_);
    return std::ranges::count_if(levels_[0].slots, [](const auto& entry) { return entry.second.chunk != nullptr; });
}

void ChunkTable::set_delay(std::chrono::milliseconds delay) {
    const std::scoped_lock lock(mutex_);
    delay_ = delay;
    arrivals_.clear();
}

Result<> ChunkTable::take_fault() {
    const std::scoped_lock lock(mutex_);
    if (fault_) return fail(*std::exchange(fault_, std::nullopt));
    return {};
}

}  // namespace chamfer::voxel
