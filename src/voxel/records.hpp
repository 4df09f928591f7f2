#pragma once

#include <map>

#include "reflect/value.hpp"
#include "voxel/cell.hpp"

namespace chamfer::voxel {

class Store;

/// `{.kind = "timers", .chunk = at}`, or `{.kind = "player", .name = name}`. A kind belongs to one system, and is
/// stored in worlds for ever. Where the world wraps, give the chunk's copy from 0 to the period.
struct RecordKey {
    std::string kind;
    std::string name;
    IVec3 chunk{0};

    bool operator==(const RecordKey&) const = default;
    bool operator<(const RecordKey& other) const {
        return std::tie(kind, chunk.x, chunk.z, chunk.y, name) <
               std::tie(other.kind, other.chunk.x, other.chunk.z, other.chunk.y, other.name);
    }
};

/// What systems keep in a world besides its cells, saved in the same transaction. Only what is not saved yet is in
/// memory, so in a world with no file that is all of them. It belongs to the thread that edits the world.
///
/// A system that holds a record's contents in another form writes them back in `WorldFile::before_each_save`, and lets
/// go of them when `epoch` changes.
class Records {
public:
    /// An error only if the file cannot be read.
    [[nodiscard]] Result<std::optional<std::string>> bytes(const RecordKey& key) const;
    /// Nothing removes it. Writing what it holds already leaves nothing to save.
    void set_bytes(const RecordKey& key, std::optional<std::string> bytes);
    /// The same as JSON, with null for none. See `to_stored` for what JSON cannot hold.
    [[nodiscard]] Result<Value> value(const RecordKey& key) const;
    void set_value(const RecordKey& key, const Value& value);
    /// All of a kind, in order.
    [[nodiscard]] Result<std::vector<RecordKey>> keys(const std::string& kind) const;
    /// Goes up when all are replaced, since the world was cleared or another was opened.
    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

    // For the world and its file.
    using Changes = std::vector<std::pair<RecordKey, std::optional<std::string>>>;
    /// With what a store holds, or with none.
    void start_over(std::shared_ptr<Store> store);
    [[nodiscard]] bool has_unsaved() const { return !unsaved_.empty(); }
    Changes begin_save();
    /// What `begin_save` gave is now in this store, which holds nothing from before the present epoch.
    void end_save(std::shared_ptr<Store> store);

private:
    struct Unsaved {
        std::optional<std::string> bytes;
        bool is_being_saved = false;
    };

    std::shared_ptr<Store> store_;
    std::map<RecordKey, Unsaved> unsaved_;
    std::uint64_t epoch_ = 0, saving_epoch_ = 0;
};

}  // namespace chamfer::voxel
