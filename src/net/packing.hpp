#pragma once

#include "net/link.hpp"

namespace chamfer::net {

inline ByteSpan bytes_in(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// Appends numbers, seven bits to a byte, and runs of bytes with their lengths before them.
struct Packer {
    Bytes bytes;

    Packer& number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<std::uint8_t>(value | 0x80));
        bytes.push_back(static_cast<std::uint8_t>(value));
        return *this;
    }
    Packer& run(ByteSpan contents) {
        number(contents.size());
        bytes.insert(bytes.end(), contents.begin(), contents.end());
        return *this;
    }
    Packer& text(std::string_view contents) { return run(bytes_in(contents)); }
};

/// Reads what a Packer wrote. From the first thing that is missing or past its limit, all reads as zero or empty.
class Unpacker {
public:
    explicit Unpacker(ByteSpan bytes) : left_(bytes) {}

    std::uint64_t number(std::uint64_t most = UINT64_MAX) {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64 && !left_.empty(); shift += 7) {
            const std::uint8_t byte = left_.front();
            left_ = left_.subspan(1);
            value |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) return value <= most ? value : refuse();
        }
        return refuse();
    }
    ByteSpan run(std::size_t most) {
        std::size_t size = number(most);
        if (size > left_.size()) size = refuse();
        return std::exchange(left_, left_.subspan(size)).first(size);
    }
    std::string text(std::size_t most) {
        const ByteSpan contents = run(most);
        return {contents.begin(), contents.end()};
    }

    [[nodiscard]] bool is_sound() const { return is_sound_; }
    [[nodiscard]] bool is_at_end() const { return left_.empty(); }

private:
    std::uint64_t refuse() {
        is_sound_ = false;
        left_ = {};
        return 0;
    }

    ByteSpan left_;
    bool is_sound_ = true;
};

}  // namespace chamfer::net
