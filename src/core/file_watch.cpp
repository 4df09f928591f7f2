#include "core/file_watch.hpp"

#include <sys/stat.h>

namespace chamfer {
namespace {

thread_local FileWatch::Recording* innermost_recording = nullptr;

}  // namespace

FileWatch::Stamp FileWatch::stamp_of(const Path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return {};
    return {status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec, status.st_size,
            static_cast<std::int64_t>(status.st_ino)};
}

void FileWatch::add(const Path& path) {
    stamps_[path] = stamp_of(path);
}

bool FileWatch::take_change() {
    bool changed = false;
    for (auto& [path, stamp] : stamps_)
        if (const Stamp now = stamp_of(path); now != Stamp() && std::exchange(stamp, now) != now) changed = true;
    return changed;
}

FileWatch::Recording::Recording(FileWatch& watch) : watch_(watch), outer_(std::exchange(innermost_recording, this)) {}

FileWatch::Recording::~Recording() {
    innermost_recording = outer_;
}

void FileWatch::Recording::note(const Path& path) {
    if (innermost_recording != nullptr) innermost_recording->watch_.add(path);
}

}  // namespace chamfer
