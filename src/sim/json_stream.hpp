#pragma once

#include <fstream>
#include <functional>

#include "reflect/json.hpp"

namespace chamfer::sim {

/// Cuts a JSON file that may be larger than memory into values that are not. It passes over blanks and comments.
class JsonStream {
public:
    static constexpr std::size_t max_value_bytes = 1UZ << 20;

    std::size_t longest_value = max_value_bytes;

    struct Position {
        std::streampos offset;
        int line = 1;
    };

    Result<> open(const Path& path);
    [[nodiscard]] bool has_ended() { return peek() == EOF; }
    /// Steps over this bracket, comma or colon, if it is next.
    bool take(char mark);
    Result<> expect(char mark);
    /// The next value's text, or as much of it as there is before the file ends. It lasts until the next call.
    Result<std::string_view> value_text();
    Result<Value> value();
    /// Hands over, in pieces of even length but for the last, a string that has no escapes.
    Result<> long_string(const std::function<Result<>(std::string_view)>& take_piece);

    Position position();
    void go_to(const Position& position);

private:
    int peek();
    int next();
    void skip_comment();
    [[nodiscard]] std::unexpected<Error> refuse(std::string_view cause) const;

    std::filebuf file_;
    std::string text_;
    int line_ = 1;
};

}  // namespace chamfer::sim
