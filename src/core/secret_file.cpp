#include "core/secret_file.hpp"

#include <unistd.h>

namespace chamfer {

Result<> make_secret_folder(const Path& path) {
    TRY(make_folder(path));
    std::error_code code;
    std::filesystem::permissions(path, std::filesystem::perms::owner_all, code);
    return {};
}

Result<> create_secret_file(const Path& path, std::string_view contents) {
    namespace fs = std::filesystem;
    TRY(make_secret_folder(path.parent_path()));
    const Path draft = path.parent_path() / fmt::format(".secret-{}.tmp", gettid());
    if (Result<> written = write_file(draft, contents); !written) {
        written.error().file = path;
        return written;
    }
    std::error_code code;
    fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write, code);
    fs::create_hard_link(draft, path, code);
    // Some file systems have no links.
    if (!is_file(path)) fs::rename(draft, path, code);
    std::ignore = remove_file(draft);
    if (is_file(path)) return {};
    return fail({.file = path, .cause = "cannot be written: " + code.message(), .remedy = "check its folder"});
}

}  // namespace chamfer
