#include "core/terminal.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "core/utf8.hpp"

namespace chamfer {
namespace {

bool steers_terminal(char32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069);
}

std::string written_out(std::string_view text, std::u32string_view kept) {
    std::string out;
    while (!text.empty()) {
        const std::string_view before = text;
        const char32_t character = take_character(text);
        const std::string_view bytes = before.substr(0, before.size() - text.size());
        std::string sound;
        append_character(sound, character);
        if (bytes == sound && (!steers_terminal(character) || kept.contains(character)))
            out += bytes;
        else
            for (const char byte : bytes) out += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
    return out;
}

}  // namespace

std::string printable(std::string_view text) {
    return written_out(text, U"\t\n");
}

std::string printable_line(std::string_view text) {
    return written_out(text, U"");
}

std::optional<std::string> LineInput::take_line() {
    constexpr std::size_t longest = 4096;
    // A program in the background is stopped if it reads its terminal.
    const auto is_ours = [] { return isatty(STDIN_FILENO) == 0 || tcgetpgrp(STDIN_FILENO) == getpgrp(); };
    pollfd input{STDIN_FILENO, POLLIN};
    if (!has_ended_ && !read_.contains('\n') && poll(&input, 1, 0) > 0 && is_ours()) {
        std::array<char, longest> bytes;
        const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
        if (count > 0) read_.append(bytes.data(), count);
        has_ended_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    }
    const std::size_t end = read_.find('\n');
    if (read_.empty() || (end == std::string::npos && !has_ended_ && read_.size() < longest)) return std::nullopt;
    std::string line = read_.substr(0, end);
    read_.erase(0, line.size() + 1);
    return line;
}

}  // namespace chamfer
