#include "voxel/store/shelf.hpp"

#include "voxel/store/store.hpp"

namespace chamfer::voxel {
namespace {

Result<Database> open_saved(const Path& file) {
    // Its error names a neighbour with a like name.
    if (!is_file(file)) TRY(read_bytes(file));
    Database database = TRY(Database::open(file));
    TRY(check_world_format(database, file));
    return database;
}

/// What a killed process leaves beside a world, and SQLite would apply to another of that name.
Result<> remove_logs(const Path& file) {
    for (const char* suffix : {"-wal", "-journal"}) TRY(remove_file(Path(file) += suffix));
    return {};
}

}  // namespace

Result<std::optional<std::string>> peek_at_record(const Path& file, const RecordKey& key) {
    Database database = TRY(open_saved(file));
    bool has_records = false;
    TRY(database.run("SELECT 1 FROM sqlite_schema WHERE name = 'records'", {},
                     [&](const Database::Row& /*row*/) { has_records = true; }));
    std::optional<std::string> bytes;
    if (has_records)
        TRY(database.run("SELECT bytes FROM records WHERE kind = ? AND x = ? AND z = ? AND y = ? AND name = ?",
                         {key.kind, key.chunk.x, key.chunk.z, key.chunk.y, key.name},
                         [&](const Database::Row& row) { bytes = row.text(0); }));
    return bytes;
}

Result<> copy_world_file(const Path& from, const Path& to) {
    std::error_code code;
    if (std::filesystem::exists(to, code))
        return fail(
            {.file = to, .cause = "there is such a world already", .remedy = "choose another name, or delete it"});
    Database database = TRY(open_saved(from));
    TRY(make_folder(to.parent_path()));
    const Path draft = Path(".") / to.parent_path() / ("." + to.filename().string() + ".tmp");
    TRY(remove_file(draft));
    TRY(remove_logs(to));
    Result<> copied = database.run("VACUUM INTO ?", {draft.string()});
    if (copied) std::filesystem::rename(draft, to, code);
    std::ignore = remove_file(draft);
    if (!copied || !code) return copied;
    return fail(
        {.file = to, .cause = "cannot be written: " + code.message(), .remedy = "check the folder's permissions"});
}

Result<> delete_world_file(const Path& file) {
    if (Result<Database> database = is_file(file) ? Database::open(file) : fail(""); database)
        if (Result<> read = database->run("PRAGMA user_version"); !read && database->was_locked_out()) return read;
    TRY(remove_file(file));
    return remove_logs(file);
}

}  // namespace chamfer::voxel
