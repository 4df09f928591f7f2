#pragma once

#include <map>
#include <mutex>
#include <set>

#include "core/files.hpp"
#include "reflect/value.hpp"
#include "voxel/cell.hpp"

struct sqlite3;

namespace chamfer::voxel {

inline constexpr int world_format_version = 1;

/// What a world holds besides its chunks: all of it when read, and what has changed when written.
struct WorldRecords {
    IVec3 wrap{0};
    Value generator;
    std::set<std::string> materials;
    std::map<IVec3, Value, PositionOrder> data;  ///< Writing null removes an entry.
    std::map<std::string, std::string> blobs;
};

struct EncodedChunk {
    IVec3 position;
    Bytes bytes;
};

/// A world's SQLite file, which no other process can open meanwhile. Safe from any thread.
class Store {
public:
    static Result<std::shared_ptr<Store>> open(const Path& file);
    Store(Path file, sqlite3* database) : file_(std::move(file)), database_(database) {}
    ~Store();

    [[nodiscard]] const Path& file() const { return file_; }
    /// Nothing if it has never been saved.
    Result<std::optional<WorldRecords>> read_records();
    Result<std::vector<IVec3>> list_chunks();
    Result<Bytes> read_chunk(const IVec3& position);
    /// Its bytes move to the table `damaged` if the chunk is written again. False if that was known.
    bool mark_damaged(const IVec3& position);
    /// All or nothing.
    Result<> write(const WorldRecords& records, std::span<const EncodedChunk> chunks);

private:
    using Argument = std::variant<int, std::string_view, std::span<const std::uint8_t>>;
    class Row;

    Result<> run(const char* sql, std::initializer_list<Argument> arguments = {},
                 const std::function<void(const Row&)>& use = {});
    Result<> prepare_file();
    Result<> write_rows(const WorldRecords& records, std::span<const EncodedChunk> chunks);
    [[nodiscard]] std::unexpected<Error> failure() const;

    std::mutex mutex_;
    Path file_;
    sqlite3* database_;
    std::set<IVec3, PositionOrder> damaged_;
};

}  // namespace chamfer::voxel
