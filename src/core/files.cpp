#include "core/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "core/fence.hpp"
#include "core/file_watch.hpp"
#include "core/text.hpp"

namespace chamfer {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })>;

std::string system_cause() {
    return std::generic_category().message(errno);
}

Path folder_of(const Path& path) {
    return path.has_parent_path() ? path.parent_path() : ".";
}

/// Looks at the first part of the path that is missing, which may be a folder in another letter case.
std::string remedy_for_missing(Path path) {
    while (!is_folder(folder_of(path)) && folder_of(path) != path) path = folder_of(path);
    std::vector<std::string> neighbours;
    std::error_code code;
    for (fs::directory_iterator entry(folder_of(path), code), end; !code && entry != end; entry.increment(code))
        neighbours.push_back(entry->path().filename());
    const std::string hint = suggest(path.filename().string(), neighbours);
    return hint.ends_with('?') ? hint : "check the name and its folder";
}

template <class Buffer>
Result<Buffer> read_whole(const Path& path, std::size_t limit) {
    FileWatch::Recording::note(path);
    std::error_code code;
    const std::uintmax_t size = fs::file_size(path, code);
    if (code == std::errc::no_such_file_or_directory)
        return fail({.file = path, .cause = "there is no such file", .remedy = remedy_for_missing(path)});
    if (code) return fail({.file = path, .cause = "cannot be read: " + code.message(), .remedy = "name a plain file"});
    if (size > limit)
        return fail({.file = path,
                     .cause = limit < 1 << 20
                                  ? fmt::format("its {} bytes are over the limit of {} KiB", size, limit >> 10)
                                  : fmt::format("its {} bytes are over the limit of {} MiB", size, limit >> 20),
                     .remedy = "split it or make it smaller"});
    Buffer contents(size, 0);
    const File file(std::fopen(path.c_str(), "rbe"));
    if (!file || (size > 0 && std::fread(contents.data(), 1, size, file.get()) != size))
        return fail({.file = path, .cause = "cannot be read: " + system_cause(), .remedy = "check its permissions"});
    return contents;
}

bool write_and_sync(const Path& path, std::string_view contents) {
    const File file(std::fopen(path.c_str(), "wbe"));
    return file && (contents.empty() || std::fwrite(contents.data(), contents.size(), 1, file.get()) == 1) &&
           std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
}

void sync_folder(const Path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

}  // namespace

Result<Bytes> read_bytes(const Path& path, std::size_t limit) {
    return read_whole<Bytes>(path, limit);
}

Result<std::string> read_text(const Path& path, std::size_t limit) {
    std::string text = TRY(read_whole<std::string>(path, limit));
    if (text.contains('\0'))
        return fail(
            {.file = path, .cause = "is not UTF-8 text (it is binary, or UTF-16)", .remedy = "save it as UTF-8"});
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    return text;
}

Result<> write_file(const Path& path, std::string_view contents) {
    TRY(make_folder(folder_of(path)));
    std::error_code code;
    if (fs::exists(path, code) && !is_file(path))
        return fail({.file = path, .cause = "is not a plain file", .remedy = "choose another name"});
    const Path draft = folder_of(path) / fmt::format(".chamfer-{}.tmp", gettid());
    if (!write_and_sync(draft, contents) || std::rename(draft.c_str(), path.c_str()) != 0) {
        const std::string cause = system_cause();
        std::remove(draft.c_str());
        return fail({.file = path,
                     .cause = "cannot be written: " + cause,
                     .remedy = "check the free space and the folder's permissions"});
    }
    sync_folder(folder_of(path));
    return {};
}

Result<> write_file(const Path& path, std::span<const std::uint8_t> contents) {
    return write_file(path, std::string_view(reinterpret_cast<const char*>(contents.data()), contents.size()));
}

Result<> make_folder(const Path& path) {
    std::error_code code;
    fs::create_directories(path, code);
    if (code)
        return fail({.file = path, .cause = "cannot make this folder: " + code.message(), .remedy = "choose another"});
    return {};
}

Result<> copy_file_to(const Path& from, const Path& to) {
    TRY(write_file(to, TRY(read_bytes(from))));
    std::error_code code;
    fs::permissions(to, fs::status(from, code).permissions() | fs::perms::owner_write, code);
    return {};
}

Result<> remove_file(const Path& path) {
    std::error_code code;
    fs::remove(path, code);
    if (code)
        return fail({.file = path, .cause = "cannot be removed: " + code.message(), .remedy = "check its permissions"});
    return {};
}

Path resolve_path(const Path& base, std::string_view written) {
    std::string text(written);
    std::ranges::replace(text, '\\', '/');
    return within_fence(base, (base / text).lexically_normal());
}

Result<Path> resolve_inside(const Path& base, std::string_view written) {
    const Path relative = resolve_path({}, written);
    if (written.contains('\0') || !relative.has_filename() || relative == "." || relative.is_absolute() ||
        *relative.begin() == "..")
        return fail(fmt::format("'{}' is not a file inside {}", written, base.string()),
                    "give a relative path that does not climb out with '..'");
    return (base / relative).lexically_normal();
}

std::string extension_of(const Path& path) {
    return to_lower(path.extension().string());
}

bool is_file(const Path& path) {
    std::error_code code;
    return fs::is_regular_file(path, code);
}

bool is_folder(const Path& path) {
    std::error_code code;
    return fs::is_directory(path, code);
}

std::vector<Path> list_files(const Path& folder) {
    std::vector<Path> files;
    std::error_code code;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, code);
    for (; !code && entry != fs::recursive_directory_iterator(); entry.increment(code)) {
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (is_file(entry->path()))
            files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

Result<TemporaryFolder> TemporaryFolder::create() {
    std::error_code code;
    std::string name = fs::temp_directory_path(code) / "chamfer-XXXXXX";
    if (code || mkdtemp(name.data()) == nullptr)
        return fail("cannot make a temporary folder: " + system_cause(),
                    "set TMPDIR to a folder that you can write to");
    return TemporaryFolder(name);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code code;
    if (!path_.empty()) fs::remove_all(path_, code);
}

}  // namespace chamfer
