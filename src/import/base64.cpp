#include "import/base64.hpp"

namespace chamfer::importer {

Result<Bytes> from_base64(std::string_view text) {
    static constexpr int invalid = -1, blank = -2;
    static constexpr auto digits = [] {
        std::array<int, 256> table{};
        table.fill(invalid);
        for (const unsigned char letter : std::string_view("= \t\r\n")) table[letter] = blank;
        int digit = 0;
        for (const unsigned char letter :
             std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"))
            table[letter] = digit++;
        return table;
    }();
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    int held = 0;
    for (const unsigned char letter : text) {
        const int digit = digits[letter];
        if (digit == blank) continue;
        if (digit == invalid) return fail("the data is not valid base64");
        bits = bits << 6 | digit;
        held += 6;
        if (held >= 8) bytes.push_back(bits >> (held -= 8));
    }
    return bytes;
}

}  // namespace chamfer::importer
