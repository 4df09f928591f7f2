#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace chamfer {

using Path = std::filesystem::path;
using Bytes = std::vector<std::uint8_t>;

inline constexpr std::size_t max_file_bytes = 1UZ << 30;

/// A whole regular file. If it is missing, the error names a neighbour with a like name.
Result<Bytes> read_bytes(const Path& path, std::size_t limit = max_file_bytes);
/// A UTF-8 file without its byte-order mark. Line ends stay as they are.
Result<std::string> read_text(const Path& path, std::size_t limit = max_file_bytes);

/// Replaces the file in one step, making its folder if needed. After any failure the old file is whole.
Result<> write_file(const Path& path, std::string_view contents);
Result<> write_file(const Path& path, std::span<const std::uint8_t> contents);
Result<> make_folder(const Path& path);
/// With its permissions, making the folder if needed.
Result<> copy_file_to(const Path& from, const Path& to);
/// It is no error if there is none.
Result<> remove_file(const Path& path);

/// A path as users write it in a file or script (either kind of slash), taken from `base`.
Path resolve_path(const Path& base, std::string_view written);
/// The same, but refuses a path that leaves `base`.
Result<Path> resolve_inside(const Path& base, std::string_view written);

/// In lower case, with its dot.
std::string extension_of(const Path& path);
bool is_file(const Path& path);
bool is_folder(const Path& path);
/// Every file below a folder, sorted, without hidden files and folders.
std::vector<Path> list_files(const Path& folder);

/// A new, empty folder that is removed with its contents when this goes.
class TemporaryFolder {
public:
    static Result<TemporaryFolder> create();
    TemporaryFolder(TemporaryFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
    ~TemporaryFolder();

    [[nodiscard]] const Path& path() const { return path_; }

private:
    explicit TemporaryFolder(Path path) : path_(std::move(path)) {}
    Path path_;
};

}  // namespace chamfer
