#include "net/gate.hpp"

#include "core/log.hpp"
#include "core/terminal.hpp"
#include "net/transport.hpp"

namespace chamfer::net {
namespace {

std::unexpected<Error> senseless_aside() {
    return fail("a message about joining made no sense");
}

}  // namespace

void Gate::Command::answer(std::string_view text) const {
    wire->send(Topic::aside,
               Packer().number(std::to_underlying(Aside::answer)).text(text.substr(0, max_piece_bytes)).bytes);
}

Gate::Gate(GateOptions options, Access access, Shelf shelf)
    : options_(std::move(options)), access_(std::move(access)), shelf_(std::move(shelf)) {}

void Gate::meet(std::shared_ptr<Wire> wire, double now) {
    guests_.push_back({std::move(wire), now});
    if (guests_.size() - player_count() <= max_waiting_visitors) return;
    // Whoever has sat idle the longest, from the address that takes the most places, makes way.
    std::map<Address, int> by_site;
    for (const Guest& guest : guests_)
        if (guest.stage != Stage::player) ++by_site[guest.wire->peer.site()];
    const auto idlest = std::ranges::min_element(guests_, {}, [&](const Guest& guest) {
        return std::tuple(guest.stage == Stage::player, -by_site[guest.wire->peer.site()], guest.heard_at);
    });
    idlest->wire->close("too many are joining at once; try again");
    guests_.erase(idlest);
}

std::size_t Gate::player_count() const {
    return std::ranges::count(guests_, Stage::player, &Guest::stage);
}

std::optional<Address> Gate::address_of(std::string_view name) const {
    for (const Guest& guest : guests_)
        if (guest.stage == Stage::player && is_same_name(guest.who.name, name)) return guest.wire->peer;
    return std::nullopt;
}

void Gate::turn_away(Guest& guest, const Error& why) {
    log::info("turned away {}{}: {}",
              guest.who.name.empty() ? "" : printable_line(guest.who.name.substr(0, 128)) + " at ",
              guest.wire->peer.text(), why.cause);
    guest.wire->close(why.message());
}

void Gate::enforce_rules() {
    for (Guest& guest : guests_)
        if (guest.stage != Stage::stranger)
            if (const Result<std::string> name = access_.check(guest.who); !name) turn_away(guest, name.error());
}

void Gate::look_at_files(double now) {
    if (now < next_look_) return;
    const double began = steady_seconds();
    if (access_.reload()) enforce_rules();
    const std::string fault = shelf_.scan().transform_error(&Error::message).error_or("");
    if (std::exchange(scan_fault_, fault) != fault && !fault.empty()) log::error("{}", fault);
    // A game of many files is looked at less often.
    next_look_ = now + std::clamp((steady_seconds() - began) * 100, 0.25, 5.0);
}

std::vector<Gate::Entrant> Gate::poll(double now) {
    std::vector<Entrant> entrants;
    if (guests_.empty()) return entrants;
    look_at_files(now);
    const double earned = (now - std::exchange(polled_at_, now)) * max_asides_a_second;
    const auto fetching = std::ranges::count_if(guests_, [](const Guest& guest) { return !guest.wanted.empty(); });
    const std::size_t backlog = std::min(2UZ << 20, (32UZ << 20) / (fetching + 1));
    std::size_t budget = 1UZ << 20;

    for (Guest& guest : guests_) {
        guest.asides_allowed = std::min<double>(guest.asides_allowed + earned, max_asides_a_second);
        Result<> outcome;
        while (outcome && !guest.wire->closed()) {
            const std::optional<Bytes> message = guest.wire->receive(Topic::aside);
            if (!message) break;
            guest.asides_allowed -= 1;
            outcome = guest.asides_allowed < 0
                          ? fail(fmt::format("more than {} requests came in a second", max_asides_a_second))
                          : hear(guest, *message, entrants, now);
        }
        if (!guest.wanted.empty()) guest.heard_at = now;
        if (guest.stage != Stage::player &&
            now - guest.heard_at > (guest.stage == Stage::stranger ? hello_limit_seconds : idle_visitor_limit_seconds))
            outcome = fail("joining took too long");
        if (!outcome) turn_away(guest, outcome.error());
        // A player's game messages wait behind its files.
        if (guest.stage != Stage::stranger)
            send_files(guest, guest.stage == Stage::player ? backlog / 16 : backlog, budget);
    }
    std::erase_if(guests_, [](const Guest& guest) {
        const std::optional<std::string> reason = guest.wire->closed();
        if (reason && guest.stage == Stage::player) log::info("{} has gone: {}", guest.who.name, *reason);
        return reason.has_value();
    });
    // So that each is first at the budget in turn.
    if (!guests_.empty()) guests_.splice(guests_.end(), guests_, guests_.begin());
    return entrants;
}

Result<> Gate::hear(Guest& guest, ByteSpan message, std::vector<Entrant>& entrants, double now) {
    Unpacker in(message);
    const auto kind = static_cast<Aside>(in.number(std::to_underlying(Aside::answer)));
    if (!in.is_sound() || (kind == Aside::hello) != (guest.stage == Stage::stranger)) return senseless_aside();
    guest.heard_at = now;
    if (kind == Aside::hello) return hear_hello(guest, in, now);
    if (kind == Aside::want) return hear_want(guest, in);
    if (kind == Aside::enter && guest.stage == Stage::visitor) {
        entrants.push_back(TRY(let_in(guest)));
        return {};
    }
    if (kind != Aside::command || guest.stage != Stage::player) return senseless_aside();
    Command command{in.text(max_line_bytes), guest.who.name, guest.wire};
    if (access_.is_operator(guest.who.name))
        commands_.push_back(std::move(command));
    else
        command.answer("only operators can give commands");
    return {};
}

Result<> Gate::hear_hello(Guest& guest, Unpacker& in, double now) {
    if (const std::string release = in.text(64); release != options_.release)
        return fail(fmt::format("the server has version {} of Chamfer, and the player has version {}", options_.release,
                                printable_line(release)),
                    "both need the same");
    guest.who = {in.text(max_line_bytes), guest.wire->peer_key, guest.wire->peer};
    const std::string password = in.text(max_line_bytes);
    if (!in.is_sound()) return senseless_aside();
    TRY(access_.check_password(guest.who, password, now));
    guest.who.name = TRY(access_.check(guest.who));
    TRY(check_room(guest.who.name));
    guest.stage = Stage::visitor;
    return {};
}

Result<> Gate::check_room(const std::string& name) const {
    if (is_same_name(name, options_.host_name))
        return fail(fmt::format("the host is playing as '{}'", options_.host_name), "choose another name");
    if (std::cmp_less(player_count(), access_.rules().max_players) || access_.is_operator(name) || address_of(name))
        return {};
    return fail(fmt::format("the server is full, with {} players", player_count()), "try again later");
}

Result<> Gate::hear_want(Guest& guest, Unpacker& in) {
    const std::uint64_t revision = in.number();
    if (revision != guest.revision || revision != shelf_.revision()) return {};
    if (std::exchange(guest.has_wanted, true)) return senseless_aside();
    while (!in.is_at_end()) {
        const std::uint64_t place = in.number();
        if (!in.is_sound() || place >= shelf_.files().size() || shelf_.files()[place].size == 0 ||
            (!guest.wanted.empty() && place <= guest.wanted.back()))
            return senseless_aside();
        guest.wanted.push_back(place);
    }
    return {};
}

Result<Gate::Entrant> Gate::let_in(Guest& guest) {
    // Another may have taken the name or the last place since.
    guest.who.name = TRY(access_.check(guest.who));
    TRY(check_room(guest.who.name));
    if (const Result<> claimed = access_.claim(guest.who.name, guest.who.key); !claimed) {
        log::error("{}", claimed.error().message());
        return fail("the server cannot store a new name", "tell its owner");
    }
    for (Guest& other : guests_)
        if (other.stage == Stage::player && other.who.name == guest.who.name)
            other.wire->close("this player has joined again from elsewhere");
    log::info("{} has joined from {}", guest.who.name, guest.wire->peer.text());
    guest.stage = Stage::player;
    guest.wire->channel()->limit_messages(max_message_bytes);
    return Entrant{link_over(guest.wire), guest.who.name, access_.is_operator(guest.who.name)};
}

void Gate::send_files(Guest& guest, std::size_t backlog, std::size_t& budget) {
    const auto has_room = [&] { return budget > 0 && guest.wire->channel()->backlog() < backlog; };
    const auto send = [&](const Bytes& message) {
        guest.wire->send(Topic::aside, message);
        // Opening a file costs about as much as reading a few pages.
        budget -= std::min(budget, message.size() + 8192);
    };
    if (guest.revision != shelf_.revision()) {
        guest.wanted.clear();
        if (!has_room()) return;
        guest.revision = shelf_.revision();
        guest.has_wanted = false;
        guest.offset = 0;
        send(encode_offer({guest.revision, guest.who.name, options_.title, options_.id, shelf_.files()}));
    }
    while (!guest.wanted.empty() && has_room()) {
        const OfferedFile& file = shelf_.files()[guest.wanted.front()];
        const Bytes piece =
            shelf_.read(file, guest.offset, std::min<std::uint64_t>(file.size - guest.offset, max_piece_bytes));
        if (piece.empty()) return;  // The file is being saved, and the next look brings a new offer.
        send(Packer().number(std::to_underlying(Aside::piece)).number(guest.revision).run(piece).bytes);
        guest.offset += piece.size();
        if (guest.offset < file.size) continue;
        guest.offset = 0;
        guest.wanted.pop_front();
    }
}

}  // namespace chamfer::net
