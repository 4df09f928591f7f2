#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace chamfer::importer {

/// For looking over a file's headers. Numbers past the end read as zero.
struct ByteView {
    std::span<const std::uint8_t> bytes;

    [[nodiscard]] std::int64_t size() const { return std::ssize(bytes); }
    std::int64_t operator[](std::int64_t at) const { return at < size() ? bytes[at] : 0; }

    [[nodiscard]] std::int64_t little(std::int64_t at, int count) const {
        return count == 0 ? 0 : (*this)[at] | little(at + 1, count - 1) << 8;
    }
    [[nodiscard]] std::int64_t big(std::int64_t at, int count) const {
        return count == 0 ? 0 : (*this)[at + count - 1] | big(at, count - 1) << 8;
    }
    [[nodiscard]] bool has(std::int64_t at, std::string_view text) const {
        const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        return at < size() && all.substr(at).starts_with(text);
    }
};

}  // namespace chamfer::importer
