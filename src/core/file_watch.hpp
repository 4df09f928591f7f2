#pragma once

#include <array>
#include <map>

#include "core/files.hpp"

namespace chamfer {

/// Files as they were when they were read, to tell when they have been saved again.
class FileWatch {
public:
    void add(const Path& path);
    /// True once for each change. A file that is missing just now, as in the middle of a save, has not changed yet.
    bool take_change();

    /// While this lives, each file that this thread reads or tries to read is added to the watch.
    class Recording {
    public:
        explicit Recording(FileWatch& watch);
        ~Recording();
        Recording(const Recording&) = delete;
        Recording& operator=(const Recording&) = delete;

        static void note(const Path& path);

    private:
        FileWatch& watch_;
        Recording* outer_;
    };

private:
    using Stamp = std::array<std::int64_t, 3>;
    static Stamp stamp_of(const Path& path);

    std::map<Path, Stamp> stamps_;
};

}  // namespace chamfer
