#include "net/shelf.hpp"

#include <fstream>

#include "core/terminal.hpp"
#include "core/text.hpp"

namespace chamfer::net {
namespace {

Path real_path_of(const Path& path) {
    std::error_code code;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, code), code);
}

bool lies_in(const Path& path, const Path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// The game's own folder, or a mod's.
bool is_top_folder(std::string_view prefix) {
    return prefix.empty() || (prefix.starts_with("mods/") && std::ranges::count(prefix, '/') == 2);
}

/// Saves, wherever they lie, and the copies that editors leave of what they edit.
bool is_kept_from_players(const std::string& name, bool is_at_top) {
    const auto ends = [&](std::string_view end) { return name.ends_with(end); };
    constexpr std::array endings{".world",  ".world-wal", ".world-shm", ".world-journal", ".save.json",
                                 ".replay", "~",          ".bak",       ".orig",          "#"};
    return std::ranges::any_of(endings, ends) ||
           (is_at_top && (name == "server" || name == "tests" || name.starts_with("server.lua")));
}

}  // namespace

struct Shelf::Walk {
    std::vector<Path> withheld;  ///< With links followed, so that another name for one gives nothing away.
    std::vector<Path> above;
    std::map<std::string, OfferedFile> found;
    std::uint64_t bytes = 0;
    std::size_t listing_bytes = 0;
};

Result<> Shelf::note(const Path& path, const std::string& name, Walk& walk) {
    if (!is_offerable_path(name))
        return fail({.file = printable_line(path.string()),
                     .cause = "a file with this name cannot be sent to players",
                     .remedy = "give it a shorter name, in UTF-8 and without a backslash"});
    auto known = known_.find(name);
    if (known == known_.end() || known->second.watch.take_change()) {
        known_.erase(name);
        Known fresh;
        fresh.watch.add(path);
        const Bytes contents = TRY(read_bytes(path, max_offered_file_bytes));
        fresh.file = {name, contents.size(), digest_of(contents)};
        known = known_.emplace(name, std::move(fresh)).first;
    }
    walk.found[name] = known->second.file;
    walk.bytes += known->second.file.size;
    walk.listing_bytes += name.size() + 48;
    if (walk.found.size() <= max_offered_files && walk.bytes <= max_offered_bytes &&
        walk.listing_bytes < max_message_bytes - 4096)
        return {};
    return fail({.file = folder_,
                 .cause = fmt::format("players can fetch at most {} files and {} GiB", max_offered_files,
                                      max_offered_bytes >> 30),
                 .remedy = "move what they do not need into server/, or out of the game"});
}

Result<> Shelf::walk_folder(const Path& folder, const std::string& prefix, Walk& walk) {
    const Path real = real_path_of(folder);
    if (std::ranges::contains(walk.above, real)) return {};
    walk.above.push_back(real);
    std::error_code code;
    for (std::filesystem::directory_iterator entry(folder, code), end; !code && entry != end; entry.increment(code)) {
        const Path& path = entry->path();
        const std::string name = path.filename();
        if (name.starts_with('.') || is_kept_from_players(to_lower(name), is_top_folder(prefix))) continue;
        std::error_code ignored;
        const Path target = entry->is_symlink(ignored) ? real_path_of(path) : real / name;
        if (std::ranges::any_of(walk.withheld, [&](const Path& withheld) { return lies_in(target, withheld); }))
            continue;
        if (entry->is_regular_file(ignored))
            TRY(note(path, prefix + name, walk));
        else if (entry->is_directory(ignored) && !is_folder(path / server_folder_name) &&
                 !is_file(path / "share/chamfer/packed"))
            TRY(walk_folder(path, prefix + name + "/", walk));
    }
    walk.above.pop_back();
    if (!code) return {};
    return fail({.file = folder, .cause = "cannot be read: " + code.message(), .remedy = "check its permissions"});
}

Result<> Shelf::scan() {
    Walk walk;
    std::vector<Path> tops{folder_};
    std::error_code code;
    for (std::filesystem::directory_iterator mod(folder_ / "mods", code), end; !code && mod != end; mod.increment(code))
        tops.push_back(mod->path());
    for (const Path& top : tops)
        for (const char* name : {"server.lua", "server"})
            if (std::filesystem::exists(top / name, code)) walk.withheld.push_back(real_path_of(top / name));
    const Path real = real_path_of(folder_);
    for (const Path& path : withheld_) {
        Path withheld = real_path_of(path);
        if (!withheld.has_filename()) withheld = withheld.parent_path();
        // A game may lie inside its save folder.
        if (!path.empty() && !lies_in(real, withheld)) walk.withheld.push_back(withheld);
    }
    TRY(walk_folder(folder_, "", walk));
    std::erase_if(known_, [&](const auto& entry) { return !walk.found.contains(entry.first); });
    auto files = std::ranges::to<std::vector>(std::views::values(walk.found));
    if (files != files_) ++revision_;
    files_ = std::move(files);
    return {};
}

Bytes Shelf::read(const OfferedFile& file, std::uint64_t offset, std::size_t size) const {
    Bytes bytes(size);
    std::ifstream in(folder_ / file.path, std::ios::binary);
    in.seekg(static_cast<std::streamoff>(offset));
    in.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size));
    return in ? bytes : Bytes();
}

}  // namespace chamfer::net
