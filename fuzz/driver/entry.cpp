// What libFuzzer calls.
#include <random>

#include "fuzz.hpp"

namespace {

/// Changing single bytes seldom turns a number in a text into one that overflows.
std::string with_odd_number(std::string text, std::minstd_rand& random) {
    constexpr std::array odd{"0",          "-1",          "1",          "0.5",   "255",
                             "16384",      "65536",       "1e6",        "-1e6",  "1048576",
                             "2147483647", "-2147483648", "4294967295", "1e9",   "1e19",
                             "3e38",       "-3e38",       "1e-38",      "1e308", "9223372036854775807"};
    constexpr const char* digits = "-.0123456789";
    const std::size_t found = text.find_first_of(digits + 2, random() % (text.size() + 1));
    if (found == std::string::npos) return text;
    const std::size_t start = text.find_last_not_of(digits, found) + 1;
    return text.replace(start, text.find_first_not_of(digits, found) - start, odd[random() % odd.size()]);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room, unsigned seed) {
    std::minstd_rand random(seed);
    const std::string_view text = chamfer::fuzz::text_of({bytes, size});
    if (text.contains('\0') || random() % 2 == 0) return LLVMFuzzerMutate(bytes, size, room);
    return with_odd_number(std::string(text), random).copy(reinterpret_cast<char*>(bytes), room);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    chamfer::fuzz::feed({bytes, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
