#pragma once

#include <fmt/format.h>

#include <expected>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace chamfer {

struct ErrorParts {
    std::string file;
    int line = 0;
    std::string place;  ///< Where in the file, in its own terms: "entity 'hero', character.radius".
    std::string cause;
    std::string remedy;
    std::string trace;  ///< A script's call stack.
};

/// A fault that a user can mend. Programmers' mistakes are assertions instead.
struct Error : ErrorParts {
    // Out of line: inlined at every early return, these were a large part of the build's time.
    Error();
    explicit Error(ErrorParts parts);
    Error(const Error& other);
    Error(Error&& other) noexcept;
    Error& operator=(const Error& other);
    Error& operator=(Error&& other) noexcept;
    ~Error();

    /// "file:line: place: cause; remedy", leaving out what is unknown.
    [[nodiscard]] std::string message() const;
};

template <class T = void>
using Result = std::expected<T, Error>;

std::unexpected<Error> fail(Error error);
/// `return fail({.file = path, .cause = ..., .remedy = ...});`
std::unexpected<Error> fail(ErrorParts parts);
/// For code that does not know the file; its caller adds that with `in_file`.
std::unexpected<Error> fail(std::string cause, std::string remedy = {});

/// Names the file in an error that names none yet.
template <class T>
Result<T> in_file(std::string_view file, Result<T> result) {
    if (!result && result.error().file.empty()) result.error().file = file;
    return result;
}

/// "did you mean 'x'?" if one of the names is close to the word, otherwise a list of the names.
std::string suggest(std::string_view word, std::span<const std::string> names);

}  // namespace chamfer

/// The value of a Result, or else returns its error: `const Image image = TRY(read_image(path));`
#define TRY(...)                                                                \
    ({                                                                          \
        auto try_result = (__VA_ARGS__);                                        \
        if (!try_result) return ::chamfer::fail(std::move(try_result).error()); \
        *std::move(try_result);                                                 \
    })
