#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>

#include "core/files.hpp"
#include "reflect/value.hpp"
#include "voxel/records.hpp"
#include "voxel/store/database.hpp"

namespace chamfer::voxel {

inline constexpr int world_format_version = 2;

/// What a world holds besides its chunks: all but its cells' data and its records when read, and what has changed when
/// written.
struct WorldRecords {
    bool replaces_all = false;  ///< Writing it first removes everything, chunks too.
    IVec3 wrap{0};
    Value generator;
    CellBox extent;         ///< Round all its chunks, in chunks.
    bool has_data = false;  ///< Only read.
    std::set<std::string> materials;
    std::map<IVec3, Value, PositionOrder> data;  ///< Writing null removes an entry.
    Records::Changes records;
};

/// The records of this kind are those that version 1 kept in its table `blobs`.
inline constexpr const char* blob_kind = "blob";

/// Refuses a database that is not a world, or is one of a later version.
Result<> check_world_format(Database& database, const Path& file);

/// A page is 32 x 32 columns of chunks, which are listed together.
inline IVec2 page_of(const IVec3& chunk) {
    return {chunk.x >> 5, chunk.z >> 5};
}

struct EncodedChunk {
    IVec3 position;
    Bytes bytes;
};

/// A world's SQLite file, which no other process can open meanwhile. Any thread may read, and never waits for
/// the one at a time that writes.
class Store {
public:
    static Result<std::shared_ptr<Store>> open(const Path& file);
    Store(Path file, Database writer) : file_(std::move(file)), writer_(std::move(writer)) {}
    ~Store();

    [[nodiscard]] const Path& file() const { return file_; }
    /// Nothing if it has never been saved.
    Result<std::optional<WorldRecords>> read_records();
    /// Those of a page, or all.
    Result<std::vector<IVec3>> list_chunks(const std::optional<IVec2>& page);
    /// That of the cells in a column (x, z) of chunks. What cannot be read is logged.
    std::vector<std::pair<IVec3, Value>> read_data(const IVec2& column);
    Result<std::optional<std::string>> read_record(const RecordKey& key);
    Result<std::vector<RecordKey>> list_records(const std::string& kind);
    Result<Bytes> read_chunk(const IVec3& position);
    /// Its bytes move to the table `damaged` if the chunk is written again. False if that was known.
    bool mark_damaged(const IVec3& position);
    /// All or nothing.
    Result<> write(const WorldRecords& records, std::span<const EncodedChunk> chunks);

private:
    using Positions = std::set<IVec3, PositionOrder>;

    /// On a connection that no other thread is using.
    Result<> read(const char* sql, std::initializer_list<Database::Argument> arguments, const Database::UseRow& use);
    /// Selects what lies in a square of 32 a side.
    [[nodiscard]] std::string in_square(std::string_view columns) const;
    Result<> write_rows(const WorldRecords& records, std::span<const EncodedChunk> chunks, const Positions& damaged);

    Path file_;
    Database writer_;
    std::atomic<bool> is_indexed_ = false, has_records_ = false;
    std::mutex mutex_;  ///< For these two, and never held across a call to SQLite.
    std::vector<Database> idle_readers_;
    Positions damaged_;
};

}  // namespace chamfer::voxel
