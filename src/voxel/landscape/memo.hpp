#pragma once

#include <mutex>
#include <unordered_map>

#include "voxel/cell.hpp"

namespace chamfer::voxel::land {

/// The latest results of a pure function. Safe from any thread; two that ask for one key share the work.
template <class T>
class Memo {
public:
    /// It keeps from `capacity` results to twice as many.
    explicit Memo(std::size_t capacity) : capacity_(capacity) {}

    std::shared_ptr<const T> get(const IVec3& key, const auto& make) const {
        const std::shared_ptr<Entry> entry = entry_for(key);
        std::call_once(entry->made, [&] { entry->value.emplace(make()); });
        return {entry, &*entry->value};
    }

private:
    struct Entry {
        std::once_flag made;
        std::optional<T> value;
    };

    std::shared_ptr<Entry> entry_for(const IVec3& key) const {
        const std::scoped_lock lock(mutex_);
        if (const auto found = newer_.find(key); found != newer_.end()) return found->second;
        const auto old = older_.find(key);
        std::shared_ptr<Entry> entry = old != older_.end() ? old->second : std::make_shared<Entry>();
        if (newer_.size() == capacity_) older_ = std::exchange(newer_, {});
        return newer_[key] = std::move(entry);
    }

    std::size_t capacity_;
    mutable std::mutex mutex_;
    mutable std::unordered_map<IVec3, std::shared_ptr<Entry>, PositionHash> newer_, older_;
};

}  // namespace chamfer::voxel::land
