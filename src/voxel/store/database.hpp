#pragma once

#include <functional>
#include <variant>

#include "core/files.hpp"
#include "core/math.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace chamfer::voxel {

/// One connection to a world's SQLite file, for one thread at a time. While any is open, no other process can open one.
class Database {
public:
    using Argument = std::variant<int, std::string_view, std::span<const std::uint8_t>>;

    class Row {
    public:
        explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

        [[nodiscard]] int number(int column) const;
        [[nodiscard]] IVec3 position() const { return {number(0), number(1), number(2)}; }
        [[nodiscard]] std::string text(int column) const;

    private:
        sqlite3_stmt* statement_;
    };
    using UseRow = std::function<void(const Row&)>;

    static Result<Database> open(const Path& file);

    Result<> run(const char* sql, std::initializer_list<Argument> arguments = {}, const UseRow& use = {});
    /// Whether the last call failed because another process has the file.
    [[nodiscard]] bool was_locked_out() const;

private:
    struct Close {
        void operator()(sqlite3* connection) const;
    };

    [[nodiscard]] std::unexpected<Error> failure() const;

    Path file_;
    std::unique_ptr<sqlite3, Close> connection_;
};

}  // namespace chamfer::voxel
