#include "voxel/store/store.hpp"

#include "core/log.hpp"
#include "reflect/json.hpp"

namespace chamfer::voxel {
namespace {

constexpr int application_id = 0x43686d66;  // "Chmf"

constexpr std::array schema{
    "CREATE TABLE world (id INTEGER PRIMARY KEY, wrap_x INT, wrap_y INT, wrap_z INT, generator TEXT)",
    "CREATE TABLE materials (name TEXT PRIMARY KEY)",
    "CREATE TABLE chunks (x INT, y INT, z INT, cells BLOB, PRIMARY KEY (x, y, z))",
    "CREATE TABLE damaged (x INT, y INT, z INT, cells BLOB)",
    "CREATE TABLE data (x INT, y INT, z INT, json TEXT, PRIMARY KEY (x, y, z))",
    "CREATE TABLE blobs (name TEXT PRIMARY KEY, bytes BLOB)"};

// These come with a save, since opening a world of version 1 must not write to it. Reading works without them.
constexpr std::array later_schema{
    "CREATE TABLE IF NOT EXISTS extent (id INTEGER PRIMARY KEY, x0 INT, y0 INT, z0 INT, x1 INT, y1 INT, z1 INT)",
    "CREATE TABLE IF NOT EXISTS records (kind TEXT, x INT, z INT, y INT, name TEXT, bytes BLOB, "
    "PRIMARY KEY (kind, x, z, y, name))",
    "CREATE INDEX IF NOT EXISTS chunks_by_page ON chunks (x >> 5, z >> 5, x, y, z)",
    "CREATE INDEX IF NOT EXISTS data_by_column ON data (x >> 5, z >> 5)"};

// Connections only ever wait for each other's bookkeeping, or if the log could not be started.
constexpr const char* be_patient = "PRAGMA busy_timeout = 600000";

using Row = Database::Row;

/// Makes the tables of a new file, and refuses one that is not ours or that another store has open.
Result<> prepare_file(const Path& file) {
    Database database = TRY(Database::open(file));
    TRY(database.run("PRAGMA locking_mode = EXCLUSIVE"));
    TRY(database.run("BEGIN EXCLUSIVE"));
    int id = 0, version = 0, tables = 0;
    TRY(database.run("PRAGMA application_id", {}, [&](const Row& row) { id = row.number(0); }));
    TRY(database.run("PRAGMA user_version", {}, [&](const Row& row) { version = row.number(0); }));
    TRY(database.run("SELECT count(*) FROM sqlite_schema", {}, [&](const Row& row) { tables = row.number(0); }));
    if (id == 0 && version == 0 && tables == 0) {
        for (const char* table : schema) TRY(database.run(table));
        TRY(database.run(fmt::format("PRAGMA application_id = {}", application_id).c_str()));
        TRY(database.run(fmt::format("PRAGMA user_version = {}", world_format_version).c_str()));
    }
    TRY(check_world_format(database, file));
    return database.run("COMMIT");
}

}  // namespace

Result<> check_world_format(Database& database, const Path& file) {
    int id = 0, version = 0;
    TRY(database.run("PRAGMA application_id", {}, [&](const Row& row) { id = row.number(0); }));
    TRY(database.run("PRAGMA user_version", {}, [&](const Row& row) { version = row.number(0); }));
    if (id != application_id)
        return fail({.file = file, .cause = "this database is not a saved world", .remedy = "use another name"});
    if (version <= world_format_version) return {};
    return fail({.file = file,
                 .cause = fmt::format("this world has format version {}, and this Chamfer reads up to {}", version,
                                      world_format_version),
                 .remedy = "open it with a later Chamfer"});
}

Result<std::shared_ptr<Store>> Store::open(const Path& file) {
    if (file.has_parent_path()) TRY(make_folder(file.parent_path()));
    TRY(prepare_file(file));
    Database writer = TRY(Database::open(file));
    TRY(writer.run("PRAGMA synchronous = FULL"));
    // With a write-ahead log, readers see the last save while the next is written. A world on a full disk still opens.
    std::ignore = writer.run("PRAGMA journal_mode = WAL");
    // A first read opens the log, and the connection holds the file from then on.
    TRY(writer.run("PRAGMA user_version"));
    TRY(writer.run(be_patient));
    return std::make_shared<Store>(file, std::move(writer));
}

Store::~Store() {
    idle_readers_.clear();
    // At rest it is a plain file, which can be read where it cannot be written.
    std::ignore = writer_.run("PRAGMA journal_mode = DELETE");
}

Result<> Store::read(const char* sql, std::initializer_list<Database::Argument> arguments,
                     const Database::UseRow& use) {
    std::optional<Database> reader;
    if (const std::scoped_lock lock(mutex_); !idle_readers_.empty()) {
        reader = std::move(idle_readers_.back());
        idle_readers_.pop_back();
    }
    if (!reader) {
        reader = TRY(Database::open(file_));
        TRY(reader->run(be_patient));
    }
    TRY(reader->run(sql, arguments, use));
    const std::scoped_lock lock(mutex_);
    idle_readers_.push_back(*std::move(reader));
    return {};
}

Result<std::optional<WorldRecords>> Store::read_records() {
    WorldRecords records;
    std::optional<std::string> generator;
    TRY(read("SELECT wrap_x, wrap_y, wrap_z, generator FROM world", {}, [&](const Row& row) {
        records.wrap = row.position();
        generator = row.text(3);
    }));
    if (!generator) return std::nullopt;
    records.generator = TRY(in_file(file_.string(), parse_json(*generator)));
    TRY(read("SELECT name FROM materials", {}, [&](const Row& row) { records.materials.insert(row.text(0)); }));
    TRY(read("SELECT 1 FROM sqlite_schema WHERE name = 'records'", {},
             [&](const Row& /*row*/) { has_records_ = true; }));
    TRY(read("SELECT 1 FROM data LIMIT 1", {}, [&](const Row& /*row*/) { records.has_data = true; }));
    TRY(read("SELECT 1 FROM sqlite_schema WHERE name = 'extent'", {}, [&](const Row& /*row*/) { is_indexed_ = true; }));
    const char* extent = is_indexed_
                             ? "SELECT x0, y0, z0, x1, y1, z1 FROM extent"
                             : "SELECT min(x), min(y), min(z), max(x), max(y), max(z) FROM chunks HAVING count(*) > 0";
    TRY(read(extent, {}, [&](const Row& row) {
        records.extent = {row.position(), {row.number(3), row.number(4), row.number(5)}};
    }));
    return records;
}

std::string Store::in_square(std::string_view columns) const {
    // Where there is no index for it, the primary key at least narrows x down.
    return fmt::format("SELECT {} WHERE x >> 5 = ?1 AND z >> 5 = ?2{}", columns,
                       is_indexed_ ? "" : " AND x BETWEEN ?1 * 32 AND ?1 * 32 + 31");
}

Result<std::vector<IVec3>> Store::list_chunks(const std::optional<IVec2>& page) {
    std::vector<IVec3> positions;
    const auto add = [&](const Row& row) { positions.push_back(row.position()); };
    TRY(page ? read(in_square("x, y, z FROM chunks").c_str(), {page->x, page->y}, add)
             : read("SELECT x, y, z FROM chunks", {}, add));
    return positions;
}

std::vector<std::pair<IVec3, Value>> Store::read_data(const IVec2& column) {
    std::vector<std::pair<IVec3, Value>> found;
    const auto add = [&](const Row& row) {
        const IVec3 at = row.position();
        if (Result<Value> data = parse_json(row.text(3)))
            found.emplace_back(at, *std::move(data));
        else
            log::error("{}: the data of cell ({}, {}, {}) is damaged: {}", file_.string(), at.x, at.y, at.z,
                       data.error().cause);
    };
    const Result<> done = read(in_square("x, y, z, json FROM data").c_str(), {column.x, column.y}, add);
    if (!done) log::error("cells' data could not be read: {}", done.error().message());
    return found;
}

Result<std::optional<std::string>> Store::read_record(const RecordKey& key) {
    std::optional<std::string> bytes;
    const auto take = [&](const Row& row) { bytes = row.text(0); };
    if (has_records_)
        TRY(read("SELECT bytes FROM records WHERE kind = ? AND x = ? AND z = ? AND y = ? AND name = ?",
                 {key.kind, key.chunk.x, key.chunk.z, key.chunk.y, key.name}, take));
    if (!bytes && key.kind == blob_kind) TRY(read("SELECT bytes FROM blobs WHERE name = ?", {key.name}, take));
    return bytes;
}

Result<std::vector<RecordKey>> Store::list_records(const std::string& kind) {
    std::vector<RecordKey> keys;
    const auto add = [&](const Row& row) { keys.push_back({kind, row.text(3), row.position()}); };
    if (has_records_) TRY(read("SELECT x, y, z, name FROM records WHERE kind = ?", {kind}, add));
    if (kind == blob_kind) TRY(read("SELECT 0, 0, 0, name FROM blobs", {}, add));
    return keys;
}

Result<Bytes> Store::read_chunk(const IVec3& position) {
    std::string bytes;
    TRY(read("SELECT cells FROM chunks WHERE x = ? AND y = ? AND z = ?", {position.x, position.y, position.z},
             [&](const Row& row) { bytes = row.text(0); }));
    return Bytes(bytes.begin(), bytes.end());
}

bool Store::mark_damaged(const IVec3& position) {
    const std::scoped_lock lock(mutex_);
    return damaged_.insert(position).second;
}

Result<> Store::write_rows(const WorldRecords& records, std::span<const EncodedChunk> chunks,
                           const Positions& damaged) {
    TRY(writer_.run("BEGIN"));
    TRY(writer_.run(fmt::format("PRAGMA user_version = {}", world_format_version).c_str()));
    for (const char* sql : later_schema) TRY(writer_.run(sql));
    const auto [low, high] = records.extent;
    TRY(writer_.run("REPLACE INTO extent VALUES (1, ?, ?, ?, ?, ?, ?)", {low.x, low.y, low.z, high.x, high.y, high.z}));
    if (records.replaces_all)
        for (const char* sql : {"DELETE FROM materials", "DELETE FROM chunks", "DELETE FROM data", "DELETE FROM blobs",
                                "DELETE FROM records"})
            TRY(writer_.run(sql));
    TRY(writer_.run("REPLACE INTO world VALUES (1, ?, ?, ?, ?)",
                    {records.wrap.x, records.wrap.y, records.wrap.z, to_json(records.generator, JsonLayout::compact)}));
    for (const std::string& name : records.materials)
        TRY(writer_.run("INSERT OR IGNORE INTO materials VALUES (?)", {name}));
    for (const auto& [at, bytes] : chunks) {
        if (damaged.contains(at))
            TRY(writer_.run("INSERT INTO damaged SELECT * FROM chunks WHERE x = ? AND y = ? AND z = ?",
                            {at.x, at.y, at.z}));
        TRY(writer_.run("REPLACE INTO chunks VALUES (?, ?, ?, ?)", {at.x, at.y, at.z, std::span(bytes)}));
    }
    for (const auto& [at, data] : records.data) {
        if (data.is_null())
            TRY(writer_.run("DELETE FROM data WHERE x = ? AND y = ? AND z = ?", {at.x, at.y, at.z}));
        else
            TRY(writer_.run("REPLACE INTO data VALUES (?, ?, ?, ?)",
                            {at.x, at.y, at.z, to_json(data, JsonLayout::compact)}));
    }
    for (const auto& [key, bytes] : records.records) {
        const IVec3& at = key.chunk;
        if (key.kind == blob_kind) TRY(writer_.run("DELETE FROM blobs WHERE name = ?", {key.name}));
        if (bytes)
            TRY(writer_.run("REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?)",
                            {key.kind, at.x, at.z, at.y, key.name,
                             std::span(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size())}));
        else
            TRY(writer_.run("DELETE FROM records WHERE kind = ? AND x = ? AND z = ? AND y = ? AND name = ?",
                            {key.kind, at.x, at.z, at.y, key.name}));
    }
    return writer_.run("COMMIT");
}

Result<> Store::write(const WorldRecords& records, std::span<const EncodedChunk> chunks) {
    Positions damaged;
    if (const std::scoped_lock lock(mutex_); !records.replaces_all)
        for (const auto& [at, bytes] : chunks)
            if (damaged_.contains(at)) damaged.insert(at);
    if (Result<> written = write_rows(records, chunks, damaged); !written) {
        // After some failures SQLite has rolled back already, and this one does not matter.
        std::ignore = writer_.run("ROLLBACK");
        return written;
    }
    is_indexed_ = has_records_ = true;
    for (const IVec3& at : damaged)
        log::warning("{}: the damaged chunk ({}, {}, {}) has been replaced; its bytes are kept in the table 'damaged'",
                     file_.string(), at.x, at.y, at.z);
    {
        const std::scoped_lock lock(mutex_);
        std::erase_if(damaged_, [&](const IVec3& at) { return records.replaces_all || damaged.contains(at); });
    }
    // Empties the log into the file, so that a copy of the file alone holds this save.
    return writer_.run("PRAGMA wal_checkpoint(TRUNCATE)");
}

}  // namespace chamfer::voxel
