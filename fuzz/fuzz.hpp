#pragma once

#include <cassert>
#include <cstdio>

#include "core/files.hpp"

namespace chamfer::fuzz {

using Input = std::span<const std::uint8_t>;

/// Each fuzzer defines this. Refusing the input is fine; a crash, a failed assertion or a hang is a fault.
void feed(Input input);

inline std::string_view text_of(Input input) {
    return {reinterpret_cast<const char*>(input.data()), input.size()};
}

inline const Path& folder() {
    static const TemporaryFolder made = TemporaryFolder::create().value();
    return made.path();
}

/// Cuts the input at form feeds into the files "a", "b" and "c" of `folder()`, which can name each other. Gives "a".
inline Path as_files(Input input) {
    std::string_view left = text_of(input);
    for (const char* name : {"a", "b", "c"}) {
        const std::string_view part = left.substr(0, left.find('\f'));
        left.remove_prefix(std::min(part.size() + 1, left.size()));
        // Not with write_file, which waits for the disk. So does emptying a file, on some file systems.
        std::remove((folder() / name).c_str());
        std::FILE* file = std::fopen((folder() / name).c_str(), "wb");
        assert(file != nullptr);
        std::fwrite(part.data(), 1, part.size(), file);
        std::fclose(file);
    }
    return folder() / "a";
}

}  // namespace chamfer::fuzz
