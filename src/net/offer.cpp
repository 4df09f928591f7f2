#include "net/offer.hpp"

#include "core/terminal.hpp"
#include "core/utf8.hpp"
#include "net/packing.hpp"

namespace chamfer::net {
namespace {

/// Spaces other than the plain one, and what takes no room: with these, two names could look the same.
bool is_unseen(char32_t character) {
    constexpr std::array<std::pair<char32_t, char32_t>, 12> ranges{{{0xa0, 0xa0},
                                                                    {0xad, 0xad},
                                                                    {0x34f, 0x34f},
                                                                    {0x61c, 0x61c},
                                                                    {0x115f, 0x1160},
                                                                    {0x2000, 0x200b},
                                                                    {0x200e, 0x200f},
                                                                    {0x202f, 0x202f},
                                                                    {0x205f, 0x206f},
                                                                    {0x3164, 0x3164},
                                                                    {0xfeff, 0xfeff},
                                                                    {0xe0000, 0xe007f}}};
    return std::ranges::any_of(ranges,
                               [&](auto range) { return character >= range.first && character <= range.second; });
}

}  // namespace

bool is_offerable_path(std::string_view path) {
    if (path.empty() || path.size() > max_offered_path_bytes || path.contains('\\') || printable_line(path) != path)
        return false;
    return std::ranges::all_of(std::views::split(path, '/'),
                               [](auto part) { return !part.empty() && part.size() <= 255 && part.front() != '.'; });
}

Result<> check_player_name(std::string_view name) {
    std::size_t count = 0;
    bool is_plain =
        printable_line(name) == name && !name.starts_with(' ') && !name.ends_with(' ') && !name.contains("  ");
    for (std::string_view left = name; !left.empty(); ++count)
        if (is_unseen(take_character(left))) is_plain = false;
    if (is_plain && count > 0 && count <= max_name_characters) return {};
    return fail(fmt::format("'{}' cannot be a player's name", printable_line(name.substr(0, 160))),
                fmt::format("use 1 to {} visible characters, with single spaces between words", max_name_characters));
}

Bytes encode_offer(const Offer& offer) {
    Packer out;
    out.number(std::to_underlying(Aside::offer)).number(offer.revision).text(offer.player);
    out.text(offer.title.substr(0, 200)).text(offer.id.substr(0, max_line_bytes)).number(offer.files.size());
    for (const OfferedFile& file : offer.files) out.text(file.path).number(file.size).run(file.digest);
    return std::move(out.bytes);
}

Result<Offer> decode_offer(ByteSpan message) {
    Unpacker in(message);
    in.number();
    Offer offer{in.number(), in.text(max_line_bytes), printable_line(in.text(200)), in.text(max_line_bytes)};
    std::uint64_t total = 0;
    for (std::uint64_t left = in.number(max_offered_files); left > 0; --left) {
        OfferedFile file{in.text(max_line_bytes), in.number(max_offered_file_bytes)};
        std::ranges::copy(in.run(file.digest.size()), file.digest.begin());
        if (!in.is_sound()) break;
        if (!is_offerable_path(file.path))
            return fail(fmt::format("the server offers '{}', which is no file inside the game's folder",
                                    printable_line(file.path)),
                        "do not trust this server");
        total += file.size;
        if (!offer.files.empty() && file.path <= offer.files.back().path) return fail("the server lists a file twice");
        offer.files.push_back(std::move(file));
    }
    if (!in.is_sound() || total > max_offered_bytes || !check_player_name(offer.player))
        return fail("the server's list of files is damaged, or past the limits on a game's size");
    return offer;
}

}  // namespace chamfer::net
