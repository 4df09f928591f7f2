#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chamfer {

/// The same text, with what could steer a terminal written out as \xNN: control characters other than tab and line
/// feed, marks that turn the direction of writing, and bytes that are not UTF-8.
std::string printable(std::string_view text);
/// The same, and on one line.
std::string printable_line(std::string_view text);

/// Reads standard input by lines, and never waits.
class LineInput {
public:
    std::optional<std::string> take_line();
    [[nodiscard]] bool has_ended() const { return has_ended_ && read_.empty(); }

private:
    std::string read_;
    bool has_ended_ = false;
};

}  // namespace chamfer
