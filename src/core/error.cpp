#include "core/error.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/text.hpp"

namespace chamfer {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::ranges::iota(row, 0UZ);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1] ? 1 : 0)});
            diagonal = std::exchange(row[j], best);
        }
    }
    return row.back();
}

/// Whether it has an accent or a kana's voicing mark as a character of its own, as macOS stores names.
bool has_combining_mark(std::string_view text) {
    return text.contains('\xcc') || text.contains("\u3099") || text.contains("\u309a");
}

}  // namespace

Error::Error() = default;
Error::Error(ErrorParts parts) : ErrorParts(std::move(parts)) {}
Error::Error(const Error& other) = default;
Error::Error(Error&& other) noexcept = default;
Error& Error::operator=(const Error& other) = default;
Error& Error::operator=(Error&& other) noexcept = default;
Error::~Error() = default;

std::string Error::message() const {
    std::string text;
    if (!file.empty()) text = line > 0 ? fmt::format("{}:{}: ", file, line) : file + ": ";
    if (!place.empty()) text += place + ": ";
    text += cause;
    if (!remedy.empty()) text += "; " + remedy;
    if (!trace.empty()) text += "\n" + trace;
    return text;
}

std::unexpected<Error> fail(Error error) {
    return std::unexpected(std::move(error));
}

std::unexpected<Error> fail(ErrorParts parts) {
    return fail(Error(std::move(parts)));
}

std::unexpected<Error> fail(std::string cause, std::string remedy) {
    return fail({.cause = std::move(cause), .remedy = std::move(remedy)});
}

std::string suggest(std::string_view word, std::span<const std::string> names) {
    if (names.empty()) return {};
    const std::string lower = to_lower(word.substr(0, 256));
    const auto distance = [&](const std::string& name) { return edit_distance(lower, to_lower(name)); };
    const std::string& nearest = *std::ranges::min_element(names, {}, distance);
    if (has_combining_mark(word) != has_combining_mark(nearest) && distance(nearest) <= std::max(3UZ, lower.size() / 2))
        return fmt::format("did you mean '{}', whose accents are encoded in another way?", nearest);
    if (distance(nearest) <= std::max(2UZ, lower.size() / 2)) return fmt::format("did you mean '{}'?", nearest);
    constexpr std::size_t most_listed = 24;
    return fmt::format("use one of: {}{}", fmt::join(names.first(std::min(names.size(), most_listed)), ", "),
                       names.size() > most_listed ? ", ..." : "");
}

}  // namespace chamfer
