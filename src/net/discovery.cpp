#include "net/discovery.hpp"

#include "core/terminal.hpp"
#include "net/packing.hpp"

namespace chamfer::net {
namespace {

// Later releases may add to the end.
constexpr std::string_view announcement_mark = "chamfer game";
constexpr std::size_t announced_text_bytes = 200;

}  // namespace

Bytes encode_announcement(const Announcement& announcement) {
    Packer out;
    out.text(announcement_mark);
    for (const std::string* text : {&announcement.release, &announcement.title, &announcement.host_name})
        out.text(text->substr(0, announced_text_bytes));
    return out.number(announcement.players).number(announcement.has_password ? 1 : 0).bytes;
}

std::optional<Announcement> decode_announcement(ByteSpan bytes) {
    Unpacker in(bytes);
    if (in.text(announcement_mark.size()) != announcement_mark) return std::nullopt;
    const auto text = [&] { return printable_line(in.text(announced_text_bytes)); };
    Announcement announcement{text(), text(), text(), static_cast<int>(in.number(1 << 20)), in.number(1) == 1};
    return in.is_sound() ? std::optional(std::move(announcement)) : std::nullopt;
}

Result<Finder> Finder::open(const Address& own) {
    return Finder(TRY(UdpSocket::open(own, true)));
}

const std::map<Address, Finder::Found>& Finder::poll(double now) {
    std::erase_if(found_, [now](const auto& entry) { return now - entry.second.heard_at > 4; });
    std::array<UdpPacket, 16> packets;
    for (const UdpPacket& packet : std::span(packets).first(socket_->receive(packets)))
        if (std::optional<Announcement> game = decode_announcement(packet.contents());
            game && (found_.size() < max_found_games || found_.contains(packet.peer)))
            found_[packet.peer] = {*std::move(game), now};
    return found_;
}

}  // namespace chamfer::net
