#include "voxel/chunk_table.hpp"

#include <thread>

#include "voxel/coarsen.hpp"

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
        const int period = source_.period[axis] / chunk_size >> level,
                  limit = (world_cells.max[axis] + 1) / chunk_size >> level;
        if (period > 0)
            result[axis] = floor_mod(position[axis], period);
        else if (position[axis] < -limit || position[axis] >= limit)
            return std::nullopt;
    }
    return result;
}

Result<std::shared_ptr<Chunk>> ChunkTable::make(const ChunkSource& source, const IVec3& position, int level,
                                                bool edited) {
    if (!edited) return source.generate(position, level);
    if (level == 0) return source.load(position, *materials_());
    std::array<ChunkPtr, 8> children;
    for (int i = 0; i < 8; ++i) children[i] = get(position * 2 + IVec3(i & 1, i >> 1 & 1, i >> 2), level - 1);
    return std::make_shared<Chunk>(coarsen(children, *materials_()));
}

bool ChunkTable::is_listed(const IVec2& page) const {
    const IVec3 place(page.x, 0, page.y), flat(1, 0, 1);
    return saved_chunks_.empty() ||
           !CellBox{(saved_chunks_.min >> 5) * flat, (saved_chunks_.max >> 5) * flat}.contains(place) ||
           listed_pages_.contains(place);
}

Result<> ChunkTable::list_saved(Lock& lock, const std::optional<IVec2>& page) {
    const std::uint64_t start = starts_;
    std::shared_ptr<Store> store = source_.store;
    lock.unlock();
    const Result<std::vector<IVec3>> saved = std::exchange(store, {})->list_chunks(page);
    lock.lock();
    if (start != starts_) return {};
    if (!saved) return fail(*(failure_ = fault_ = saved.error()));
    for (const IVec3& position : *saved)
        if (canonical(position, 0) == position) note_edited(position);
    if (page)
        listed_pages_.insert({page->x, 0, page->y});
    else
        saved_chunks_ = {};
    return {};
}

bool ChunkTable::know_saved(Lock& lock, const IVec3& position, int level) {
    static_assert(max_level == 5, "a chunk of any level lies in one page");
    while (!saved_chunks_.empty()) {
        const std::optional<IVec3> key = canonical(position, level);
        if (!key || is_listed(page_of(*key * (1 << level)))) break;
        if (!list_saved(lock, page_of(*key * (1 << level)))) return false;
    }
    return true;
}

std::shared_ptr<Chunk> ChunkTable::fetch(Lock& lock, const IVec3& position, int level) {
    for (Level& table = levels_[level];;) {
        if (!know_saved(lock, position, level)) return failed_;
        const std::optional<IVec3> key = canonical(position, level);
        if (!key) return air_;
        if (!source_.generator && level == 0 && !edited_chunks_.contains(*key)) return air_;
        const auto known = table.entries.find(*key);
        if (known == table.entries.end() && !source_.generator && !table.edited.contains(*key)) return air_;
        CacheEntry& entry = known == table.entries.end() ? table.entries[*key] : known->second;
        entry.used = step_;
        if (entry.chunk) return entry.chunk;
        if (entry.loading != 0) {
            arrived_.wait(lock);
            continue;
        }
        const std::uint64_t ticket = entry.loading = ++serial_;
        ChunkSource source = source_;
        const bool edited = table.edited.contains(*key);
        lock.unlock();
        const Result<std::shared_ptr<Chunk>> made = make(source, *key, level, edited);
        source = {};  // It may be the last to hold a store, which must not close under the lock.
        if (made && *made) (*made)->revision = ticket;
        const std::shared_ptr<Chunk>& chunk = !made ? failed_ : *made ? *made : air_;
        lock.lock();
        arrived_.notify_all();
        // Whatever made this result stale meanwhile has taken the ticket away.
        const auto found = table.entries.find(*key);
        if (found == table.entries.end() || found->second.loading != ticket) continue;
        if (!made) failure_ = made.error();
        if (!made && !fault_) fault_ = made.error();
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

std::unexpected<Error> ChunkTable::refusal() {
    fault_.reset();
    return fail(*failure_);
}

Result<ChunkPtr> ChunkTable::get_sound(const IVec3& position) {
    Lock lock(mutex_);
    ChunkPtr chunk = fetch(lock, position, 0);
    if (chunk == failed_) return refusal();
    return chunk;
}

Neighbourhood ChunkTable::around(const IVec3& position, int level) {
    Neighbourhood around;
    around.chunks[13] = get(position, level);
    Lock lock(mutex_);
    CellBox{IVec3(-1), IVec3(1)}.each([&](const IVec3& offset) {
        ChunkPtr& chunk = around.chunks[Neighbourhood::slot(offset)];
        // Only a chunk's canonical position has an entry, so one that is found needs no more thought.
        if (const auto known = levels_[level].entries.find(position + offset); known != levels_[level].entries.end()) {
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
    if (!key || (!source_.generator && is_listed(page_of(*key)) && !levels_[0].edited.contains(*key)))
        return due ? air_ : nullptr;
    CacheEntry& entry = levels_[0].entries[*key];
    entry.used = step_;
    if (!entry.chunk && entry.loading == 0 && !std::exchange(entry.queued, true))
        loads_.run([this, position] {
            Lock held(mutex_);
            if (fetch(held, position, 0) != failed_) return;
            // So that nothing waits for ever on a store that cannot be read.
            if (const auto at = canonical(position, 0); at && !levels_[0].entries[*at].chunk)
                levels_[0].entries[*at].chunk = failed_;
        });
    return due ? entry.chunk : nullptr;
}

IVec2 ChunkTable::column_extent(const IVec2& column, int level) {
    Lock lock(mutex_);
    know_saved(lock, {column.x, 0, column.y}, level);
    const int size = chunk_size << level, limit = (world_cells.max.y + 1) / size;
    const std::optional<IVec3> key = canonical({column.x, 0, column.y}, level);
    IVec2 extent(limit, -limit - 1);
    if (!key) return extent;
    if (source_.period.y > 0) return {-(1 << 24), 1 << 24};
    if (source_.generator) {
        const IVec2 heights = source_.generator->heights({*key * size, 1 << level, source_.period});
        extent = {std::max(floor_div(heights.x, size), -limit), std::min(floor_div(heights.y, size), limit - 1)};
    }
    if (const auto edited = levels_[level].edited_heights.find(*key); edited != levels_[level].edited_heights.end())
        extent = {std::min(extent.x, edited->second.x), std::max(extent.y, edited->second.y)};
    return extent;
}

std::vector<IVec3> ChunkTable::edited() {
    Lock lock(mutex_);
    if (!saved_chunks_.empty()) std::ignore = list_saved(lock, std::nullopt);  // A failure is kept as a fault.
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
    CacheEntry& entry = levels_[0].entries[position];
    if (!entry.unsaved) {
        unsaved_.insert(position);
        note_edited(position);
    }
    entry = {.chunk = std::move(chunk), .used = step_, .unsaved = true};
    forget_coarser(position);
}

void ChunkTable::forget_coarser(const IVec3& position) {
    for (int level = 1; level <= max_level; ++level)
        if (!levels_[level].entries.empty()) levels_[level].entries.erase(position >> level);
}

Result<> ChunkTable::edit(const IVec3& position, const std::function<void(Chunk&)>& change) {
    Lock lock(mutex_);
    std::shared_ptr<Chunk> chunk = fetch(lock, position, 0);
    if (chunk == failed_) return refusal();
    const IVec3 key = *canonical(position, 0);
    // Chunks are only handed out under the lock, so nobody can come to hold it while it changes.
    if (chunk == air_ || chunk != levels_[0].entries[key].chunk || chunk.use_count() > 2)
        chunk = std::make_shared<Chunk>(*chunk);
    std::atomic_thread_fence(std::memory_order_acquire);
    change(*chunk);
    chunk->revision = ++serial_;
    keep_edit(key, std::move(chunk));
    return {};
}

std::optional<Cell> ChunkTable::exchange_in_place(const IVec3& at, Cell cell) {
    const std::scoped_lock lock(mutex_);
    const auto found = levels_[0].entries.find(chunk_of(at));
    if (found == levels_[0].entries.end() || !found->second.unsaved || found->second.chunk.use_count() > 1)
        return std::nullopt;
    std::atomic_thread_fence(std::memory_order_acquire);
    Chunk& chunk = *found->second.chunk;
    const Cell before = chunk.at(within_chunk(at));
    if (before == cell) return before;
    chunk.set(within_chunk(at), cell);
    chunk.revision = ++serial_;
    found->second.used = step_;
    forget_coarser(found->first);
    return before;
}

void ChunkTable::replace(const IVec3& position, std::shared_ptr<Chunk> chunk) {
    const std::scoped_lock lock(mutex_);
    if (chunk->revision == 0) chunk->revision = ++serial_;
    keep_edit(*canonical(position, 0), std::move(chunk));
}

ChunkTable::Chunks ChunkTable::unsaved() {
    const std::scoped_lock lock(mutex_);
    Chunks chunks;
    for (const IVec3& position : unsaved_) chunks.emplace_back(position, levels_[0].entries.at(position).chunk);
    std::ranges::sort(chunks, PositionOrder(), &Chunks::value_type::first);
    return chunks;
}

void ChunkTable::mark_saved(const Chunks& chunks) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [position, chunk] : chunks) {
        const auto found = levels_[0].entries.find(position);
        if (found == levels_[0].entries.end() || found->second.chunk != chunk) continue;
        found->second.unsaved = false;
        unsaved_.erase(position);
    }
}

ChunkSource ChunkTable::source() {
    const std::scoped_lock lock(mutex_);
    return source_;
}

std::shared_ptr<const Generator> ChunkTable::generator_of(const IVec3& position) {
    Lock lock(mutex_);
    if (!source_.generator || !know_saved(lock, position, 0)) return nullptr;
    const std::optional<IVec3> key = canonical(position, 0);
    return key && !levels_[0].edited.contains(*key) ? source_.generator : nullptr;
}

void ChunkTable::set_source(ChunkSource source) {
    const std::scoped_lock lock(mutex_);
    if (source.generator != source_.generator) fault_.reset();
    failure_.reset();
    // Swapped, so that a store is closed after the lock is let go.
    std::swap(source_, source);
    for (Level& level : levels_) std::erase_if(level.entries, [](const auto& entry) { return !entry.second.unsaved; });
}

void ChunkTable::start_over(ChunkSource source, const CellBox& saved) {
    const std::scoped_lock lock(mutex_);
    if (source.generator != source_.generator) fault_.reset();
    failure_.reset();
    std::swap(source_, source);
    levels_ = {};
    edited_chunks_ = saved_chunks_ = saved;
    listed_pages_.clear();
    ++starts_;
    unsaved_.clear();
}

void ChunkTable::trim() {
    bytes_since_trim_ = 0;
    std::vector<std::tuple<std::uint64_t, std::uint64_t, Level*, IVec3>> cached;
    std::size_t bytes = 0;
    for (Level& level : levels_)
        for (const auto& [position, entry] : level.entries) {
            if (!entry.chunk || entry.unsaved) continue;
            cached.emplace_back(entry.used, entry.chunk->revision, &level, position);
            bytes += entry.chunk->bytes();
        }
    if (bytes <= max_cached_bytes) return;
    std::ranges::sort(cached, {}, [](const auto& entry) { return std::pair(std::get<0>(entry), std::get<1>(entry)); });
    for (const auto& [used, revision, level, position] : cached) {
        if (bytes <= max_cached_bytes * 3 / 4) break;
        bytes -= level->entries.extract(position).mapped().chunk->bytes();
    }
}

void ChunkTable::age() {
    const std::scoped_lock lock(mutex_);
    if (++step_ % steps_per_second != 0) return;
    for (Level& level : levels_)
        std::erase_if(level.entries, [&](const auto& entry) {
            return !entry.second.unsaved && entry.second.loading == 0 && entry.second.used + kept_steps < step_;
        });
}

std::size_t ChunkTable::size() {
    const std::scoped_lock lock(mutex_);
    return std::ranges::count_if(levels_[0].entries, [](const auto& entry) { return entry.second.chunk != nullptr; });
}

void ChunkTable::set_delay(std::chrono::milliseconds delay) {
    const std::scoped_lock lock(mutex_);
    delay_ = delay;
    arrivals_.clear();
}

bool ChunkTable::has_failed() {
    const std::scoped_lock lock(mutex_);
    return failure_.has_value();
}

Result<> ChunkTable::take_fault() {
    const std::scoped_lock lock(mutex_);
    if (fault_) return fail(*std::exchange(fault_, std::nullopt));
    return {};
}

}  // namespace chamfer::voxel
