#pragma once

#include "net/keys.hpp"

// What a server and a visitor say to each other aside from the game. Each message starts with its kind.
namespace chamfer::net {

enum class Aside {
    hello,    ///< Visitor: its release, its name, the password. The release stays first in every later release.
    offer,    ///< Server: an `Offer`, and another whenever the game's files change.
    want,     ///< Visitor, once for each offer: its revision, and the places in it of the files that it lacks.
    piece,    ///< Server: the revision, and the next bytes of the files that are wanted.
    enter,    ///< Visitor: it has the game.
    command,  ///< An operator's line for the console.
    answer,   ///< What the console said to that.
};

inline constexpr std::size_t max_offered_files = 20'000;
inline constexpr std::size_t max_offered_file_bytes = 256UZ << 20;
inline constexpr std::uint64_t max_offered_bytes = 4ULL << 30;
inline constexpr std::size_t max_offered_path_bytes = 512;
inline constexpr std::size_t max_piece_bytes = 1UZ << 16;
inline constexpr std::size_t max_name_characters = 32;
inline constexpr std::size_t max_line_bytes = 1024;

struct OfferedFile {
    std::string path;
    std::uint64_t size = 0;
    Digest digest{};

    bool operator==(const OfferedFile&) const = default;
};

struct Offer {
    std::uint64_t revision = 0;
    std::string player;  ///< The visitor's name, as it was first spelt on this world.
    std::string title;
    std::string id;
    std::vector<OfferedFile> files;  ///< Sorted by path.
};

/// Whether it is relative, plain text, and has no part that is empty or starts with a dot.
bool is_offerable_path(std::string_view path);
Result<> check_player_name(std::string_view name);

Bytes encode_offer(const Offer& offer);
/// Refuses one that is past a limit, or has a path that could not be offered.
Result<Offer> decode_offer(ByteSpan message);

}  // namespace chamfer::net
