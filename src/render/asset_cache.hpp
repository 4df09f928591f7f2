#pragma once

#include <map>
#include <memory>

#include "reflect/value.hpp"

namespace chamfer::render {

/// What the device holds for each shared Object: made when first used and when the revision changes.
template <class Stored>
class AssetCache {
public:
    template <class Make>
    Stored& get(const std::shared_ptr<const Object>& asset, const Make& make) {
        Entry& entry = entries_.try_emplace(asset.get()).first->second;
        if (entry.owner.expired() || entry.revision != asset->revision) entry = {asset, asset->revision, make()};
        return entry.stored;
    }

    void forget_unused() {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.owner.expired(); });
    }

private:
    struct Entry {
        std::weak_ptr<const Object> owner;
        std::uint32_t revision = 0;
        Stored stored;
    };
    std::map<const Object*, Entry> entries_;
};

}  // namespace chamfer::render
