#include "sim/together/reception.hpp"

namespace chamfer::sim::together {
namespace {

// What is over these waits for the next step. Each is above the rate at which a player is dropped.
constexpr std::size_t bytes_of_player_in_step = 64UZ << 10, bytes_in_step = 1UZ << 20;
constexpr int letters_of_player_in_step = 256, datagrams_of_player_in_step = 64;

}  // namespace

void Reception::admit(std::unique_ptr<net::Link> link, const Admission& who) {
    Packer joining;
    joining.byte((who.is_operator ? Arrival::as_operator : 0) | (who.is_local ? Arrival::locally : 0)).text(who.name);
    lines_[++last_player_] = {std::move(link), who.is_local, std::move(joining.bytes)};
}

net::Link* Reception::link_of(std::uint64_t player) const {
    const auto found = lines_.find(player);
    return found != lines_.end() ? found->second.link.get() : nullptr;
}

void Reception::kick(std::uint64_t player, std::string_view reason) {
    if (const auto found = lines_.find(player); found != lines_.end()) {
        found->second.link->close(reason);
        found->second.is_kicked = true;
    }
}

void Reception::dismiss(std::uint64_t player, std::string_view reason) {
    if (const auto line = lines_.extract(player)) line.mapped().link->close(reason);
}

void Reception::dismiss_all(std::string_view reason) {
    while (!lines_.empty()) dismiss(lines_.begin()->first, reason);
}

void Reception::post(Bytes message) {
    posts_.push_back(std::move(message));
}

std::size_t Reception::collect_from(std::uint64_t player, Line& line, std::vector<Arrival>& arrivals) {
    if (line.has_left) return 0;
    std::size_t taken = 0;
    const auto add = [&](Arrival::Kind kind, Bytes bytes) {
        taken += bytes.size() + 8;
        arrivals.push_back({kind, player, std::move(bytes)});
    };
    if (line.joining) add(Arrival::Kind::join, *std::exchange(line.joining, std::nullopt));
    const bool is_closed = line.link->closed().has_value();
    bool is_drained = line.is_kicked;
    for (int i = 0; i < letters_of_player_in_step && taken < bytes_of_player_in_step && !is_drained; ++i) {
        std::optional<Bytes> letters = line.link->receive();
        is_drained = !letters;
        // One that is too large is not worth recording. Empty, it is as wrong.
        if (letters) add(Arrival::Kind::letters, letters->size() > max_letters_bytes ? Bytes() : *std::move(letters));
    }
    for (int i = 0; i < datagrams_of_player_in_step && !line.is_kicked; ++i) {
        std::optional<Bytes> commands = line.link->receive_datagram();
        if (!commands) break;
        add(Arrival::Kind::commands, *std::move(commands));
    }
    line.has_left = is_closed && is_drained;
    if (line.has_left) add(Arrival::Kind::leave, Bytes(1, line.is_kicked ? 1 : 0));
    return taken;
}

void Reception::collect_local(std::vector<Arrival>& arrivals) {
    for (auto& [player, line] : lines_)
        if (line.is_local) collect_from(player, line, arrivals);
}

Bytes Reception::collect(std::vector<Arrival>& arrivals) {
    collect_local(arrivals);
    const std::size_t first = arrivals.size();
    std::size_t taken = 0;
    for (; !posts_.empty() && taken < bytes_in_step; posts_.pop_front()) {
        taken += posts_.front().size() + 8;
        arrivals.push_back({Arrival::Kind::post, 0, std::move(posts_.front())});
    }
    // If there is too much for one step, the next begins with those who were not heard.
    auto line = lines_.upper_bound(std::exchange(last_heard_, 0));
    for (std::size_t left = lines_.size(); left > 0 && taken < bytes_in_step; --left, ++line) {
        if (line == lines_.end()) line = lines_.begin();
        if (!line->second.is_local) taken += collect_from(line->first, line->second, arrivals);
        if (taken >= bytes_in_step) last_heard_ = line->first;
    }
    Packer recorded;
    for (const auto& [kind, player, bytes] : std::span(arrivals).subspan(first))
        recorded.plain(kind).number(player).block(bytes);
    return std::move(recorded.bytes);
}

Result<> Reception::collect_recorded(ByteSpan recorded, std::vector<Arrival>& arrivals) {
    collect_local(arrivals);
    for (Unpacker in(recorded); in.left() > 0;) {
        const auto kind = in.plain<Arrival::Kind>();
        const std::uint64_t player = in.number();
        const ByteSpan bytes = in.block();
        if (!in.expect(kind <= Arrival::Kind::post)) return fail("what its players sent is damaged", "record it again");
        arrivals.push_back({kind, player, {bytes.begin(), bytes.end()}});
    }
    return {};
}

}  // namespace chamfer::sim::together
