#include "voxel/records.hpp"

#include "reflect/json.hpp"
#include "voxel/store/store.hpp"

namespace chamfer::voxel {

Result<std::optional<std::string>> Records::bytes(const RecordKey& key) const {
    if (const auto found = unsaved_.find(key); found != unsaved_.end()) return found->second.bytes;
    if (!store_) return std::nullopt;
    return store_->read_record(key);
}

void Records::set_bytes(const RecordKey& key, std::optional<std::string> bytes) {
    if (const Result<std::optional<std::string>> old = this->bytes(key); old && *old == bytes) return;
    unsaved_[key] = {std::move(bytes)};
}

Result<Value> Records::value(const RecordKey& key) const {
    const std::optional<std::string> text = TRY(bytes(key));
    if (!text) return Value();
    Result<Value> parsed = parse_json(*text);
    if (parsed) return parsed;
    const IVec3& at = key.chunk;
    return fail({.file = store_ ? store_->file() : Path(),
                 .place = key.name.empty() ? fmt::format("{} of chunk ({}, {}, {})", key.kind, at.x, at.y, at.z)
                                           : fmt::format("{} '{}'", key.kind, key.name),
                 .cause = fmt::format("this record is damaged: {}", parsed.error().cause),
                 .remedy = "restore the world from a copy"});
}

void Records::set_value(const RecordKey& key, const Value& value) {
    set_bytes(key, value.is_null() ? std::nullopt : std::optional(to_json(value, JsonLayout::compact)));
}

Result<std::vector<RecordKey>> Records::keys(const std::string& kind) const {
    std::vector<RecordKey> keys;
    if (store_) keys = TRY(store_->list_records(kind));
    std::erase_if(keys, [&](const RecordKey& key) { return unsaved_.contains(key); });
    for (const auto& [key, record] : unsaved_)
        if (key.kind == kind && record.bytes) keys.push_back(key);
    std::ranges::sort(keys, std::less<>());
    return keys;
}

void Records::start_over(std::shared_ptr<Store> store) {
    store_ = std::move(store);
    unsaved_.clear();
    ++epoch_;
}

Records::Changes Records::begin_save() {
    saving_epoch_ = epoch_;
    Changes changes;
    for (auto& [key, record] : unsaved_) {
        record.is_being_saved = true;
        changes.emplace_back(key, record.bytes);
    }
    return changes;
}

void Records::end_save(std::shared_ptr<Store> store) {
    if (saving_epoch_ != epoch_) return;
    store_ = std::move(store);
    std::erase_if(unsaved_, [](const auto& entry) { return entry.second.is_being_saved; });
}

}  // namespace chamfer::voxel
