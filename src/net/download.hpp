#pragma once

#include <deque>
#include <map>

#include "net/offer.hpp"

namespace chamfer::net {

/// Makes a folder hold the files of an offer, and no others. A file is written only when it is whole and has its
/// digest.
class Download {
public:
    /// A file that one of `sources` has is copied from there.
    Download(Path folder, std::vector<Path> sources) : folder_(std::move(folder)), sources_(std::move(sources)) {}

    /// Whether `folder` has all of these files as they are offered.
    static bool is_all_in(const Path& folder, const Offer& offer);

    /// Gives the places in the offer of the files to ask for.
    Result<std::vector<std::size_t>> begin(const Offer& offer);
    /// The next bytes of those files. A piece belongs to one.
    Result<> take_piece(ByteSpan piece);

    [[nodiscard]] bool is_done() const { return wanted_.empty() && spoilt_.empty(); }
    /// A file that came with another digest than was offered, as when it is saved while it is sent.
    [[nodiscard]] const std::string& spoilt() const { return spoilt_; }
    [[nodiscard]] std::uint64_t bytes_done() const { return bytes_done_; }
    [[nodiscard]] std::uint64_t bytes_wanted() const { return bytes_wanted_; }

private:
    Result<bool> find_here(const OfferedFile& file);
    void remove_all_but(const Offer& offer);

    Path folder_;
    std::vector<Path> sources_;
    std::map<std::string, Digest> checked_;
    std::deque<OfferedFile> wanted_;
    Bytes partial_;
    std::string spoilt_;
    std::uint64_t bytes_done_ = 0;
    std::uint64_t bytes_wanted_ = 0;
};

}  // namespace chamfer::net
