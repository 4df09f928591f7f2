#pragma once

#include <map>

#include "core/file_watch.hpp"
#include "net/offer.hpp"

namespace chamfer::net {

/// In a save folder: the server's key, rules and names. It is hidden, so that replays and packs leave it out.
inline constexpr std::string_view server_folder_name = ".server";

/// Those of a game's files that players get.
class Shelf {
public:
    /// `withheld` are files and folders that stay on the server, besides those that always do.
    Shelf(Path folder, std::vector<Path> withheld) : folder_(std::move(folder)), withheld_(std::move(withheld)) {}

    /// Looks at the folder again, and reads only what has changed. After an error the last list stays.
    Result<> scan();
    [[nodiscard]] const std::vector<OfferedFile>& files() const { return files_; }
    /// Goes up when the list changes.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Empty if the file is no longer so long.
    [[nodiscard]] Bytes read(const OfferedFile& file, std::uint64_t offset, std::size_t size) const;

private:
    struct Known {
        FileWatch watch;
        OfferedFile file;
    };
    struct Walk;
    Result<> note(const Path& path, const std::string& name, Walk& walk);
    Result<> walk_folder(const Path& folder, const std::string& prefix, Walk& walk);

    Path folder_;
    std::vector<Path> withheld_;
    std::map<std::string, Known> known_;
    std::vector<OfferedFile> files_;
    std::uint64_t revision_ = 0;
};

}  // namespace chamfer::net
