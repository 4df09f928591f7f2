#include "net/download.hpp"

namespace chamfer::net {
namespace {

std::optional<Bytes> contents_if_offered(const Path& folder, const OfferedFile& file) {
    std::error_code code;
    if (std::filesystem::file_size(folder / file.path, code) != file.size) return std::nullopt;
    Result<Bytes> contents = read_bytes(folder / file.path, file.size);
    if (!contents || digest_of(*contents) != file.digest) return std::nullopt;
    return *std::move(contents);
}

}  // namespace

bool Download::is_all_in(const Path& folder, const Offer& offer) {
    return std::ranges::all_of(offer.files,
                               [&](const OfferedFile& file) { return contents_if_offered(folder, file).has_value(); });
}

Result<bool> Download::find_here(const OfferedFile& file) {
    if (const auto checked = checked_.find(file.path); checked != checked_.end() && checked->second == file.digest)
        return true;
    if (!contents_if_offered(folder_, file)) {
        std::optional<Bytes> copy = file.size == 0 ? std::optional(Bytes()) : std::nullopt;
        for (const Path& source : sources_)
            if (!copy) copy = contents_if_offered(source, file);
        if (!copy) return false;
        TRY(write_file(folder_ / file.path, *copy));
    }
    checked_[file.path] = file.digest;
    return true;
}

void Download::remove_all_but(const Offer& offer) {
    for (const Path& path : list_files(folder_)) {
        const std::string name = path.lexically_relative(folder_);
        if (std::ranges::binary_search(offer.files, name, {}, &OfferedFile::path)) continue;
        checked_.erase(name);
        // A folder that is left empty may have to make way for a file.
        std::error_code code;
        for (Path gone = path; gone != folder_ && std::filesystem::remove(gone, code);) gone = gone.parent_path();
    }
}

Result<std::vector<std::size_t>> Download::begin(const Offer& offer) {
    wanted_.clear();
    partial_.clear();
    spoilt_.clear();
    bytes_done_ = bytes_wanted_ = 0;
    TRY(make_folder(folder_));
    remove_all_but(offer);
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < offer.files.size(); ++place) {
        const OfferedFile& file = offer.files[place];
        if (TRY(find_here(file))) continue;
        places.push_back(place);
        wanted_.push_back(file);
        bytes_wanted_ += file.size;
    }
    return places;
}

Result<> Download::take_piece(ByteSpan piece) {
    if (wanted_.empty() || piece.empty() || partial_.size() + piece.size() > wanted_.front().size)
        return fail("the server sent more of a file than it offered");
    partial_.insert(partial_.end(), piece.begin(), piece.end());
    bytes_done_ += piece.size();
    if (partial_.size() < wanted_.front().size) return {};

    const OfferedFile file = std::move(wanted_.front());
    wanted_.pop_front();
    const Bytes contents = std::exchange(partial_, {});
    if (digest_of(contents) != file.digest) {
        spoilt_ = file.path;
        return {};
    }
    TRY(write_file(folder_ / file.path, contents));
    checked_[file.path] = file.digest;
    return {};
}

}  // namespace chamfer::net
