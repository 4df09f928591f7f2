#include "voxel/store/store.hpp"

#include <sqlite3.h>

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

}  // namespace

class Store::Row {
public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

    [[nodiscard]] int number(int column) const { return sqlite3_column_int(statement_, column); }
    [[nodiscard]] IVec3 position() const { return {number(0), number(1), number(2)}; }
    [[nodiscard]] std::string text(int column) const {
        const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
        return {bytes, bytes + sqlite3_column_bytes(statement_, column)};
    }

private:
    sqlite3_stmt* statement_;
};

Store::~Store() {
    sqlite3_close(database_);
}

std::unexpected<Error> Store::failure() const {
    ErrorParts error{.file = file_, .cause = sqlite3_errmsg(database_)};
    switch (sqlite3_errcode(database_)) {
    case SQLITE_BUSY:
        error.cause = "another program has this world open";
        error.remedy = "close that one first";
        break;
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT:
        error.cause = fmt::format("this is not a saved world, or it is damaged or cut short ({})", error.cause);
        error.remedy = "restore it from a copy, or move it away to start anew";
        break;
    default: error.remedy = "check that the disk has room and that the file can be written";
    }
    return fail(std::move(error));
}

Result<> Store::run(const char* sql, std::initializer_list<Argument> arguments,
                    const std::function<void(const Row&)>& use) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(database_, sql, -1, &statement, nullptr) != SQLITE_OK) return failure();
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(statement, &sqlite3_finalize);
    int place = 0;
    for (const Argument& argument : arguments) {
        int status = 0;
        if (const auto* number = std::get_if<0>(&argument))
            status = sqlite3_bind_int(statement, ++place, *number);
        else if (const auto* text = std::get_if<1>(&argument))
            status = sqlite3_bind_text64(statement, ++place, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8);
        else
            status = sqlite3_bind_blob64(statement, ++place, std::get<2>(argument).data(), std::get<2>(argument).size(),
                                         SQLITE_STATIC);
        if (status != SQLITE_OK) return failure();
    }
    int status = 0;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW)
        if (use) use(Row(statement));
    if (status != SQLITE_DONE) return failure();
    return {};
}

Result<> Store::prepare_file() {
    // In this mode the lock of the first transaction is kept until the file is closed.
    TRY(run("PRAGMA locking_mode = EXCLUSIVE"));
    TRY(run("PRAGMA synchronous = FULL"));
    TRY(run("BEGIN EXCLUSIVE"));
    int id = 0, version = 0, tables = 0;
    TRY(run("PRAGMA application_id", {}, [&](const Row& row) { id = row.number(0); }));
    TRY(run("PRAGMA user_version", {}, [&](const Row& row) { version = row.number(0); }));
    TRY(run("SELECT count(*) FROM sqlite_schema", {}, [&](const Row& row) { tables = row.number(0); }));
    if (id == 0 && version == 0 && tables == 0) {
        for (const char* table : schema) TRY(run(table));
        TRY(run(fmt::format("PRAGMA application_id = {}", application_id).c_str()));
        TRY(run(fmt::format("PRAGMA user_version = {}", world_format_version).c_str()));
    } else if (id != application_id) {
        return fail({.file = file_, .cause = "this database is not a saved world", .remedy = "use another name"});
    } else if (version > world_format_version) {
        return fail({.file = file_,
                     .cause = fmt::format("this world has format version {}, and this Chamfer reads up to {}", version,
                                          world_format_version),
                     .remedy = "open it with a later Chamfer"});
    }
    return run("COMMIT");
}

Result<std::shared_ptr<Store>> Store::open(const Path& file) {
    if (file.has_parent_path()) TRY(make_folder(file.parent_path()));
    sqlite3* database = nullptr;
    // A relative name could be taken for one of SQLite's special ones.
    const int status = sqlite3_open((Path(".") / file).c_str(), &database);
    auto store = std::make_shared<Store>(file, database);
    if (status != SQLITE_OK) return store->failure();
    TRY(store->prepare_file());
    return store;
}

Result<std::optional<WorldRecords>> Store::read_records() {
    const std::scoped_lock lock(mutex_);
    WorldRecords records;
    std::optional<std::string> generator;
    TRY(run("SELECT wrap_x, wrap_y, wrap_z, generator FROM world", {}, [&](const Row& row) {
        records.wrap = row.position();
        generator = row.text(3);
    }));
    if (!generator) return std::nullopt;
    records.generator = TRY(in_file(file_.string(), parse_json(*generator)));
    TRY(run("SELECT name FROM materials", {}, [&](const Row& row) { records.materials.insert(row.text(0)); }));
    TRY(run("SELECT name, bytes FROM blobs", {}, [&](const Row& row) { records.blobs[row.text(0)] = row.text(1); }));
    TRY(run("SELECT x, y, z, json FROM data", {}, [&](const Row& row) {
        const IVec3 at = row.position();
        if (Result<Value> data = parse_json(row.text(3)))
            records.data[at] = *std::move(data);
        else
            log::error("{}: the data of cell ({}, {}, {}) is damaged: {}", file_.string(), at.x, at.y, at.z,
                       data.error().cause);
    }));
    return records;
}

Result<std::vector<IVec3>> Store::list_chunks() {
    const std::scoped_lock lock(mutex_);
    std::vector<IVec3> positions;
    TRY(run("SELECT x, y, z FROM chunks", {}, [&](const Row& row) { positions.push_back(row.position()); }));
    return positions;
}

Result<Bytes> Store::read_chunk(const IVec3& position) {
    const std::scoped_lock lock(mutex_);
    std::string bytes;
    TRY(run("SELECT cells FROM chunks WHERE x = ? AND y = ? AND z = ?", {position.x, position.y, position.z},
            [&](const Row& row) { bytes = row.text(0); }));
    return Bytes(bytes.begin(), bytes.end());
}

bool Store::mark_damaged(const IVec3& position) {
    const std::scoped_lock lock(mutex_);
    return damaged_.insert(position).second;
}

Result<> Store::write_rows(const WorldRecords& records, std::span<const EncodedChunk> chunks) {
    TRY(run("BEGIN"));
    TRY(run("REPLACE INTO world VALUES (1, ?, ?, ?, ?)",
            {records.wrap.x, records.wrap.y, records.wrap.z, to_json(records.generator, JsonLayout::compact)}));
    for (const std::string& name : records.materials) TRY(run("INSERT OR IGNORE INTO materials VALUES (?)", {name}));
    for (const auto& [at, bytes] : chunks) {
        if (damaged_.contains(at))
            TRY(run("INSERT INTO damaged SELECT * FROM chunks WHERE x = ? AND y = ? AND z = ?", {at.x, at.y, at.z}));
        TRY(run("REPLACE INTO chunks VALUES (?, ?, ?, ?)", {at.x, at.y, at.z, std::span(bytes)}));
    }
    for (const auto& [at, data] : records.data) {
        if (data.is_null())
            TRY(run("DELETE FROM data WHERE x = ? AND y = ? AND z = ?", {at.x, at.y, at.z}));
        else
            TRY(run("REPLACE INTO data VALUES (?, ?, ?, ?)", {at.x, at.y, at.z, to_json(data, JsonLayout::compact)}));
    }
    for (const auto& [name, bytes] : records.blobs)
        TRY(run("REPLACE INTO blobs VALUES (?, CAST(? AS BLOB))", {name, bytes}));
    return run("COMMIT");
}

Result<> Store::write(const WorldRecords& records, std::span<const EncodedChunk> chunks) {
    const std::scoped_lock lock(mutex_);
    Result<> written = write_rows(records, chunks);
    if (!written) {
        // After some failures SQLite has rolled back already, and this one does not matter.
        std::ignore = run("ROLLBACK");
        return written;
    }
    for (const auto& [at, bytes] : chunks)
        if (damaged_.erase(at))
            log::warning(
                "{}: the damaged chunk ({}, {}, {}) has been replaced; its bytes are kept in the table 'damaged'",
                file_.string(), at.x, at.y, at.z);
    return {};
}

}  // namespace chamfer::voxel
