#include "core/log.hpp"
#include "voxel/store/chunk_codec.hpp"
#include "voxel/world_state.hpp"

namespace chamfer::voxel {

Value World::saved_generator() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->saved_generator;
}

Value World::data(const IVec3& position) const {
    const std::scoped_lock lock(state_->mutex);
    const auto found = state_->data.find(state_->canonical(position));
    return found == state_->data.end() ? Value() : found->second;
}

Result<> World::set_data(const IVec3& position, Value value) {
    TRY(state_->writable({position, position}));
    if (data(position) == value) return {};
    const std::scoped_lock lock(state_->mutex);
    const IVec3 cell = state_->canonical(position);
    if (value.is_null())
        state_->data.erase(cell);
    else
        state_->data[cell] = std::move(value);
    state_->unsaved_data[cell] = ++state_->revision;
    return {};
}

std::optional<std::string> World::blob(const std::string& name) const {
    const std::scoped_lock lock(state_->mutex);
    const auto found = state_->blobs.find(name);
    return found == state_->blobs.end() ? std::nullopt : std::optional(found->second);
}

void World::set_blob(const std::string& name, std::string bytes) {
    if (blob(name) == bytes) return;
    const std::scoped_lock lock(state_->mutex);
    state_->blobs[name] = std::move(bytes);
    state_->unsaved_blobs[name] = ++state_->revision;
}

void World::State::finish_saving() {
    if (saving.valid()) saving.get();
}

Result<bool> World::open(const Path& file) {
    state_->finish_saving();
    ChunkTable::Sources sources = state_->chunks.sources();
    const bool was_open = sources.store != nullptr;
    std::error_code missing;
    if (!was_open || !std::filesystem::equivalent(sources.store->file(), file, missing))
        sources.store = TRY(Store::open(file));
    std::optional<WorldRecords> saved = TRY(sources.store->read_records());
    if (!saved && !was_open) {
        state_->chunks.set_sources(std::move(sources));
        return false;
    }
    const bool existed = saved.has_value();
    WorldRecords records = std::move(saved).value_or(WorldRecords{.wrap = wrap()});
    const std::vector<IVec3> positions = TRY(sources.store->list_chunks());
    TRY(in_file(file.string(), check_wrap(records.wrap)));
    for (const std::string& name : records.materials) TRY(in_file(file.string(), reserve_material(name)));
    sources.period = records.wrap;
    state_->chunks.set_sources(std::move(sources), &positions);
    state_->note_everything();

    const std::scoped_lock lock(state_->mutex);
    state_->period = records.wrap;
    state_->saved_generator = std::move(records.generator);
    state_->data = std::move(records.data);
    state_->blobs = std::move(records.blobs);
    state_->unsaved_data.clear();
    state_->unsaved_blobs.clear();
    return existed;
}

bool World::is_open() const {
    return state_->chunks.sources().store != nullptr;
}

bool World::has_unsaved_edits() const {
    if (!state_->chunks.unsaved().empty()) return true;
    const std::scoped_lock lock(state_->mutex);
    return !state_->unsaved_data.empty() || !state_->unsaved_blobs.empty();
}

std::function<Result<>()> World::State::prepare_save() {
    const ChunkTable::Sources sources = chunks.sources();
    ChunkTable::Chunks edited = chunks.unsaved();
    const std::scoped_lock lock(mutex);
    WorldRecords changed{.wrap = period,
                         .generator = sources.generator ? sources.generator->description() : saved_generator};
    for (const auto& [cell, at] : unsaved_data) changed.data[cell] = data.contains(cell) ? data.at(cell) : Value();
    for (const auto& [name, at] : unsaved_blobs) changed.blobs[name] = blobs.at(name);

    return [this, store = sources.store, edited = std::move(edited), changed = std::move(changed), names = materials,
            as_of = revision] mutable -> Result<> {
        std::vector<EncodedChunk> encoded;
        std::vector<bool> used(names->size());
        for (const auto& [position, chunk] : edited) {
            encoded.push_back({position, encode_chunk(*chunk, *names)});
            for (const Cell cell : chunk->palette()) used[cell.a()] = used[cell.b()] = true;
        }
        for (std::size_t id = 1; id < used.size(); ++id)
            if (used[id]) changed.materials.insert((*names)[id].name);
        TRY(store->write(changed, encoded));
        chunks.mark_saved(edited);
        const std::scoped_lock written(mutex);
        const auto is_saved = [&](const auto& entry) { return entry.second <= as_of; };
        std::erase_if(unsaved_data, is_saved);
        std::erase_if(unsaved_blobs, is_saved);
        return {};
    };
}

Result<> World::save() {
    if (!is_open()) return fail("no world is open to save into", "call world.open(name) first");
    state_->finish_saving();
    return state_->prepare_save()();
}

void World::save_in_background() {
    const bool busy =
        state_->saving.valid() && state_->saving.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
    if (busy || !is_open()) return;
    // A thread of its own, since it mostly waits for the disk, and must not be dropped as queued jobs are.
    state_->saving = std::async(std::launch::async, [write = state_->prepare_save()] {
        if (const Result<> saved = write(); !saved)
            log::error("the world could not be saved: {}", saved.error().message());
    });
}

}  // namespace chamfer::voxel
