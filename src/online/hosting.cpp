#include "online/hosting.hpp"

#include "core/log.hpp"
#include "core/text.hpp"
#include "net/discovery.hpp"
#include "net/visit.hpp"
#include "online/console.hpp"
#include "online/name_keys.hpp"
#include "sim/replay.hpp"
#include "sim/together/server.hpp"
#include "voxel/world.hpp"

namespace chamfer::online {
namespace {

/// Someone who hosts several games from one address is one server to their friends. A save folder that was chosen is a
/// server by itself, and keeps its key when it moves.
Result<net::Key> server_key(const sim::Simulation& game) {
    const Path own = game.run.save_folder / net::server_folder_name / "key.pem";
    const bool is_users = game.run.save_folder == game.project.default_save_folder() && !is_file(own);
    return net::Key::keep_in(is_users ? user_data_folder() / "keys/server.pem" : own);
}

Result<std::unique_ptr<net::Transport>> listen_at(std::string_view written, const net::Key& key) {
    const HostAndPort wanted = TRY(parse_listen_address(written));
    auto transport = net::Transport::listen(TRY(wanted.resolve()).front(), key);
    if (transport || wanted.host != "::") return transport;
    return listen_at(fmt::format("0.0.0.0:{}", wanted.port), key);  // This machine may have no IPv6.
}

}  // namespace

Result<HostAndPort> parse_listen_address(std::string_view text) {
    text = trim(text);
    const std::string_view port = text.substr(text.starts_with(':') ? 1 : 0);
    if (port.find_first_not_of("0123456789") != std::string_view::npos)
        return HostAndPort::parse(text, net::default_port);
    return HostAndPort::parse(port.empty() ? "::" : fmt::format("[::]:{}", port), net::default_port);
}

Result<std::unique_ptr<Hosting>> Hosting::open(sim::Session& session, const HostingOptions& options) {
    const sim::Simulation& game = session.truth();
    const sim::Project& project = game.project;
    if (session.server() == nullptr)
        return fail({.file = project.settings_file(),
                     .cause = "this game is for one player",
                     .remedy = R"(give it a server file, with "server": "server.lua")"});
    std::error_code code;
    if (std::filesystem::equivalent(game.run.save_folder, project.folder, code))
        return fail({.file = project.folder,
                     .cause = "players fetch this folder, so saves cannot be kept in it",
                     .remedy = "choose another save folder"});

    net::Access access = TRY(net::Access::open(game.run.save_folder / net::server_folder_name));
    access.password_of_this_run = options.password;
    if (!options.host_name.empty()) {
        TRY(net::check_player_name(options.host_name));
        const std::string own = TRY(net::player_key(user_data_folder())).fingerprint();
        if (const std::string known = access.key_of(options.host_name); !known.empty() && known != own)
            log::warning(
                "the name '{}' is another player's on this world, and the host now plays with what is theirs; --name "
                "gives another",
                options.host_name);
        TRY(access.claim(options.host_name, own));
    }
    access.key_in_world = [&records = game.scene.world.records()](const std::string& name) {
        return records.bytes(key_record_of(name)).value_or(std::nullopt).value_or("");
    };
    const net::Key key = TRY(server_key(game));
    net::Shelf shelf(project.folder, {resolve_path(project.folder, project.settings.server), game.run.save_folder,
                                      options.record, user_data_folder()});
    TRY(shelf.scan());
    const net::GateOptions gate{std::string(sim::this_release()), project.settings.title, project.settings.id,
                                options.host_name};

    std::unique_ptr<Hosting> hosting(new Hosting(session, {gate, std::move(access), std::move(shelf)}));
    hosting->transport_ = TRY(listen_at(options.address, key));
    hosting->key_ = key.fingerprint();
    hosting->host_name_ = options.host_name;
    return hosting;
}

void Hosting::say_where() const {
    log::info("listening on {}", address().text());
    if (address().is_loopback())
        log::info("only this computer can join; to let others in, start it with --listen 0.0.0.0:{}", address().port);
    log::info("the server's key is {}", key_.substr(0, 32));
}

void Hosting::poll() {
    const double now = net::steady_seconds();
    while (std::shared_ptr<net::Wire> wire = transport_->take_arrival()) gate_.meet(std::move(wire), now);
    voxel::Records& records = session_.truth().scene.world.records();
    const auto note_key = [&](const std::string& name) {
        if (std::string key = gate_.access().key_of(name); !key.empty())
            records.set_bytes(key_record_of(name), std::move(key));
    };
    if (std::exchange(world_epoch_, records.epoch()) != records.epoch())
        for (const sim::Server::Present& player : session_.server()->players()) note_key(player.name);
    for (net::Gate::Entrant& entrant : gate_.poll(now)) {
        note_key(entrant.name);
        session_.server()->admit(std::move(entrant.link), {entrant.name, entrant.is_operator});
    }
    for (const net::Gate::Command& command : gate_.take_commands()) {
        log::info("{} gives the command '{}'", command.from, command.line.substr(0, command.line.find(' ')));
        command.answer(obey(command.line));
    }
    if (now - announced_at_ < 1) return;
    announced_at_ = now;
    announce();
}

void Hosting::announce() {
    if (!gate_.access().rules().announce) return;
    for (Address everyone : local_broadcast_addresses(address())) {
        everyone.port = net::discovery_port;
        transport_->announce(
            everyone, net::encode_announcement(
                          {std::string(sim::this_release()), session_.truth().project.settings.title, host_name_,
                           static_cast<int>(session_.server()->players().size()), !gate_.access().password().empty()}));
    }
}

std::string Hosting::obey(std::string_view line) {
    const Result<std::string> answer = run_console_line({*session_.server(), gate_, host_name_, is_stopped_}, line);
    return answer ? *answer : answer.error().message();
}

}  // namespace chamfer::online
