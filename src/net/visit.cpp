#include "net/visit.hpp"

#include "core/fence.hpp"
#include "core/terminal.hpp"
#include "core/text.hpp"
#include "reflect/versioned.hpp"

namespace chamfer::net {
namespace {

constexpr int known_server_version = 1;
constexpr std::size_t short_key_digits = 16;

/// Something readable of the id, and enough of its digest to tell it from others.
std::string folder_name_for(const std::string& id) {
    std::string name = to_lower(id.substr(0, 32));
    std::erase_if(name, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
    return fmt::format("{}-{}", name.empty() ? "game" : name, to_hex(digest_of(bytes_in(id))).substr(0, 8));
}

}  // namespace

Result<Key> player_key(const Path& data_folder) {
    return Key::keep_in(data_folder / "keys/player.pem");
}

Result<std::unique_ptr<Visit>> Visit::begin(VisitOptions options) {
    TRY(check_player_name(options.name));
    if (options.password.size() > max_line_bytes) return fail("the password is too long");
    if (options.server.port == 0)
        return fail("port 0 cannot be joined", "give the port that the server says it listens on");
    if (!options.trusted_key.empty() && options.trusted_key.size() < short_key_digits)
        return fail("the server's key is cut short", fmt::format("give at least {} of its digits", short_key_digits));
    const Key key = TRY(player_key(options.data_folder));
    auto visit = std::make_unique<Visit>(std::move(options), nullptr);
    visit->transport_ = Transport::dial(visit->options_.server, key, visit->options_.conditions);
    return visit;
}

Result<> Visit::check_server_key() const {
    const Path file = options_.data_folder / "servers" / (options_.server.text() + ".json");
    const std::string& key = wire_->peer_key;
    const std::string known = is_file(file) ? TRY(read_versioned(file, known_server_version))["key"].text() : "";
    if (!key.starts_with(to_lower(options_.trusted_key)))
        return fail(fmt::format("the server's key is {}, and not the one that was given", key), "check the address");
    if (known == key) return {};
    if (known.empty() || !options_.trusted_key.empty())
        return write_versioned(file, Value::Table{{"version", known_server_version}, {"key", key}});
    return fail(fmt::format("the key of the server at {} has changed, so someone else may be answering there",
                            options_.server.text()),
                fmt::format("if its owner confirms the key {}, join once with --key {}, or remove {}", key,
                            key.substr(0, 2 * short_key_digits), file.string()));
}

Result<> Visit::poll(double now) {
    Result<> outcome = advance(now);
    // Our paths are none of the server's business.
    if (!outcome && wire_) wire_->close("the player could not go on");
    return outcome;
}

Result<> Visit::advance(double now) {
    if (!wire_) wire_ = transport_->take_arrival();
    if (!wire_) {
        const std::optional<Error> fault = transport_->fault();
        return fault ? fail(*fault) : Result<>();
    }
    if (!std::exchange(has_greeted_, true)) {
        TRY(check_server_key());
        Packer hello;
        hello.number(std::to_underlying(Aside::hello))
            .text(options_.release)
            .text(options_.name)
            .text(options_.password);
        wire_->send(Topic::aside, hello.bytes);
        heard_at_ = now;
    }
    const std::optional<std::string> closed = wire_->closed();
    if (closed && stage_ != Stage::playing)
        return fail(fmt::format("{} {}: {}", stage_ == Stage::connecting ? "refused by" : "cut off from",
                                options_.server.text(), *closed));

    // Writing many files takes long, and the window should show progress meanwhile.
    for (const double stop = steady_seconds() + 0.03; steady_seconds() < stop;) {
        const std::optional<Bytes> message = wire_->receive(Topic::aside);
        if (!message) break;
        heard_at_ = now;
        TRY(hear(*message));
    }
    if (stage_ == Stage::asking && options_.accepts) {
        stage_ = Stage::fetching;
        heard_at_ = now;
        TRY(ask_for_files());
    }
    if (stage_ == Stage::fetching || stage_ == Stage::ready)
        stage_ = download_->is_done() ? Stage::ready : Stage::fetching;

    if ((stage_ != Stage::connecting && stage_ != Stage::fetching) || now - heard_at_ < idle_server_limit_seconds)
        return {};
    if (download_ && !download_->spoilt().empty())
        return fail(fmt::format("the server sent another '{}' than it offered", download_->spoilt()), "join again");
    return fail(fmt::format("{} has sent nothing of the game for {} seconds", options_.server.text(),
                            idle_server_limit_seconds),
                "join again");
}

Result<> Visit::hear(ByteSpan message) {
    Unpacker in(message);
    const auto kind = static_cast<Aside>(in.number(std::to_underlying(Aside::answer)));
    if (kind == Aside::offer) return hear_offer(message);
    if (kind == Aside::piece && download_ && in.number() == offer_.revision)
        return download_->take_piece(in.run(max_piece_bytes));
    if (kind != Aside::answer || stage_ != Stage::playing)
        return fail("the server's message about joining made no sense");
    if (answers_.size() < 64) answers_.push_back(printable(in.text(max_piece_bytes)));
    return {};
}

Result<> Visit::hear_offer(ByteSpan message) {
    offer_ = TRY(decode_offer(message));
    if (stage_ != Stage::connecting) return download_ ? ask_for_files() : Result<>();

    // One server cannot change what another's copy of a game does, or read what that has saved.
    const std::string game = folder_name_for(offer_.id);
    const std::string server = wire_->peer_key.substr(0, 2 * short_key_digits);
    game_folder_ = options_.cache_folder / "games" / game / (server + std::string(fenced_folder_ending));
    save_folder_ = options_.data_folder / "joined" / game / server;
    stage_ = Stage::asking;
    if (is_folder(game_folder_) || (!options_.own_copy.empty() && Download::is_all_in(options_.own_copy, offer_)))
        accept();
    return {};
}

Result<> Visit::ask_for_files() {
    if (!download_) {
        std::vector<Path> sources;
        if (!options_.own_copy.empty()) sources.push_back(options_.own_copy);
        std::error_code code;
        for (std::filesystem::directory_iterator other(game_folder_.parent_path(), code), end; !code && other != end;
             other.increment(code))
            if (other->path() != game_folder_) sources.push_back(other->path());
        download_.emplace(game_folder_, std::move(sources));
    }
    const std::vector<std::size_t> places = TRY(download_->begin(offer_));
    if (places.empty()) return {};
    Packer want;
    want.number(std::to_underlying(Aside::want)).number(offer_.revision);
    for (const std::size_t place : places) want.number(place);
    wire_->send(Topic::aside, want.bytes);
    return {};
}

std::uint64_t Visit::bytes_wanted() const {
    if (download_) return download_->bytes_wanted();
    std::uint64_t total = 0;
    for (const OfferedFile& file : offer_.files) total += file.size;
    return total;
}

std::unique_ptr<Link> Visit::enter() {
    stage_ = Stage::playing;
    wire_->send(Topic::aside, Packer().number(std::to_underlying(Aside::enter)).bytes);
    return link_over(wire_);
}

void Visit::send_command(std::string_view line) {
    wire_->send(Topic::aside,
                Packer().number(std::to_underlying(Aside::command)).text(line.substr(0, max_line_bytes)).bytes);
}

}  // namespace chamfer::net
