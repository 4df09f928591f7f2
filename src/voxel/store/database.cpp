#include "voxel/store/database.hpp"

#include <sqlite3.h>

namespace chamfer::voxel {

int Database::Row::number(int column) const {
    return sqlite3_column_int(statement_, column);
}

std::string Database::Row::text(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {bytes, bytes + sqlite3_column_bytes(statement_, column)};
}

void Database::Close::operator()(sqlite3* connection) const {
    sqlite3_close(connection);
}

Result<Database> Database::open(const Path& file) {
    sqlite3* connection = nullptr;
    // A relative name could be taken for one of SQLite's special ones. "unix-excl" locks the file for the process, and
    // keeps the index of its log in memory instead of in a third file.
    const int status = sqlite3_open_v2((Path(".") / file).c_str(), &connection,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, "unix-excl");
    Database database;
    database.file_ = file;
    database.connection_.reset(connection);
    if (status != SQLITE_OK) return database.failure();
    return database;
}

bool Database::was_locked_out() const {
    return sqlite3_errcode(connection_.get()) == SQLITE_BUSY;
}

std::unexpected<Error> Database::failure() const {
    ErrorParts error{.file = file_, .cause = sqlite3_errmsg(connection_.get())};
    switch (sqlite3_errcode(connection_.get())) {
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

Result<> Database::run(const char* sql, std::initializer_list<Argument> arguments, const UseRow& use) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr) != SQLITE_OK) return failure();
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

}  // namespace chamfer::voxel
