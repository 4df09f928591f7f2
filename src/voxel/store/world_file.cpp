#include "voxel/store/world_file.hpp"

#include <thread>

#include "core/log.hpp"
#include "voxel/chunk_table.hpp"
#include "voxel/store/chunk_codec.hpp"

namespace chamfer::voxel {
namespace {

bool is_worth_saving(const Value& data) {
    return !data.is_null() && data != Value::Table();
}

}  // namespace

Result<bool> WorldFile::open(const Path& file) {
    finish_saving(true);
    const std::shared_ptr<Store> store = settle(file) ? store_ : TRY(Store::open(file));
    std::optional<WorldRecords> saved = TRY(store->read_records());
    const bool existed = saved.has_value();
    if (existed || store_) {
        WorldRecords records = std::move(saved).value_or(WorldRecords{.wrap = world_.wrap()});
        Value generator = std::move(records.generator);
        TRY(in_file(file.string(), world_.apply(edit::Restore{store, std::move(records)})));
        saved_generator_ = std::move(generator);
        unsaved_ = {};
    } else {
        ChunkSource source = world_.chunks().source();
        source.store = store;
        world_.chunks().set_source(std::move(source));
        for (const IVec3& cell : world_.all_data().cells()) unsaved_.data.insert(cell);
    }
    store_ = store;
    reader_ = world_.journal().follow({.data = true});
    return existed;
}

Result<> WorldFile::close() {
    if (!store_) return {};
    finish_saving(true);
    TRY(world_.apply(edit::Restore{nullptr, {.wrap = world_.wrap()}}));
    reader_.reset();
    saved_generator_ = {};
    unsaved_ = {};
    // A worker may be reading a chunk, and the file stays locked until it lets go.
    const std::weak_ptr<Store> store = std::exchange(store_, nullptr);
    for (int wait = 0; wait < 2000 && !store.expired(); ++wait)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return {};
}

bool WorldFile::settle(const Path& file) {
    std::error_code missing;
    return store_ && std::filesystem::equivalent(store_->file(), file, missing) && finish_saving(true);
}

std::shared_ptr<void> WorldFile::before_each_save(Flush flush) {
    std::erase_if(flushes_, [](const std::weak_ptr<Flush>& held) { return held.expired(); });
    auto kept = std::make_shared<Flush>(std::move(flush));
    flushes_.push_back(kept);
    return kept;
}

Result<> WorldFile::flush() {
    for (const std::weak_ptr<Flush>& held : std::vector(flushes_))
        if (const std::shared_ptr<Flush> each = held.lock()) TRY((*each)());
    return {};
}

void WorldFile::read_journal() {
    if (!reader_) return;
    for (const Change& change : reader_->take()) {
        if (const auto* data = std::get_if<DataChanged>(&change)) {
            if (is_worth_saving(data->before) || is_worth_saving(data->after)) unsaved_.data.insert(data->cell);
        } else if (std::holds_alternative<Restarted>(change)) {
            unsaved_ = {.cleared = true};
            saved_generator_ = {};
        }
    }
}

const Value& WorldFile::saved_generator() {
    read_journal();
    return saved_generator_;
}

bool WorldFile::has_unsaved_edits() {
    read_journal();
    return !finish_saving(false) || unsaved_.cleared || !unsaved_.data.empty() || world_.records().has_unsaved() ||
           !world_.chunks().unsaved().empty();
}

std::function<Result<>()> WorldFile::prepare_save() {
    read_journal();
    ++saves_begun_;
    being_saved_ = std::exchange(unsaved_, {});
    const ChunkSource source = world_.chunks().source();
    WorldRecords changed{.replaces_all = being_saved_.cleared,
                         .wrap = source.period,
                         .generator = source.generator ? source.generator->description() : saved_generator_,
                         .extent = world_.chunks().edited_box(),
                         .records = world_.records().begin_save()};
    for (const IVec3& cell : being_saved_.data)
        changed.data[cell] = is_worth_saving(world_.data(cell)) ? world_.data(cell) : Value();

    return [&table = world_.chunks(), store = store_, edited = world_.chunks().unsaved(), changed = std::move(changed),
            names = world_.materials()] mutable -> Result<> {
        std::vector<EncodedChunk> encoded;
        std::vector<bool> used(names->size());
        for (const auto& [position, chunk] : edited) {
            encoded.push_back({position, encode_chunk(*chunk, *names)});
            for (const Cell cell : chunk->palette()) used[cell.a()] = used[cell.b()] = true;
        }
        for (std::size_t id = 1; id < used.size(); ++id)
            if (used[id]) changed.materials.insert((*names)[id].name);
        TRY(store->write(changed, encoded));
        table.mark_saved(edited);
        return {};
    };
}

void WorldFile::end_save(bool saved) {
    Unsaved tried = std::exchange(being_saved_, {});
    if (saved) return world_.records().end_save(store_);
    unsaved_.cleared |= tried.cleared;
    unsaved_.data.merge(tried.data);
}

bool WorldFile::finish_saving(bool wait) {
    if (!saving_.valid()) return true;
    if (!wait && saving_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    end_save(saving_.get());
    return true;
}

Result<> WorldFile::save() {
    if (!is_open()) return fail("no world is open to save into", "call world.open(name) first");
    finish_saving(true);
    TRY(flush());
    Result<> saved = prepare_save()();
    end_save(saved.has_value());
    return saved;
}

Result<bool> WorldFile::save_in_background(bool waits) {
    const auto succeeded = [](const Result<>& outcome) {
        if (!outcome) log::error("the world could not be saved: {}", outcome.error().message());
        return outcome.has_value();
    };
    if (!is_open()) return true;
    // Whether or not the disk is busy, since a run must not depend on that.
    TRY(flush());
    if (!finish_saving(waits)) return false;
    if (!has_unsaved_edits()) return true;
    // A thread of its own, since it mostly waits for the disk, and must not be dropped as queued jobs are.
    saving_ = std::async(std::launch::async, [succeeded, write = prepare_save()] { return succeeded(write()); });
    return true;
}

}  // namespace chamfer::voxel
