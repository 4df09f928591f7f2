#include "online/outing.hpp"

#include "core/log.hpp"
#include "online/serving.hpp"
#include "sim/replay.hpp"
#include "sim/together/client.hpp"
#include "sim/together/server.hpp"

namespace chamfer::online {
namespace {

/// The server's owner is the one who can mend its game. Gives the error with its file named as in the game's folder.
Error tell_server_of(Error error, sim::Session& session) {
    const std::string folder = (session.game().project.folder / "").string();
    if (!error.file.starts_with(folder)) return error;
    error.file.erase(0, folder.size());
    const Error told({.file = error.file, .line = error.line, .cause = error.cause});
    session.client()->link().close("their game has failed: " + told.message());
    return error;
}

}  // namespace

void Outing::go_on(std::unique_ptr<net::Visit> visit) {
    visit_ = std::move(visit);
    is_one_visit_ = true;
}

Result<sim::Project> Outing::next_project() const {
    if (!is_ready_to_go()) return *home_;
    sim::Project project = TRY(sim::Project::open(visit_->game_folder()));
    // Without a game.json to say so, it would be the cache folder's name.
    project.settings.title = visit_->offer().title;
    return project;
}

Result<sim::Session*> Outing::open() {
    is_leaving_ = false;
    counted_ = {};
    if (is_ready_to_go()) {
        const Result<> opened = open_as_guest();
        if (!opened && !TRY(close(opened))) return fail("interrupted");
    }
    if (!session_) session_ = TRY(sim::Session::open(jobs_, *home_, options_));
    if (!session_->has_replay()) session_->game().status.lobby = this;
    if (listen_) TRY(start_hosting(*std::exchange(listen_, {})));
    return session_.get();
}

Result<> Outing::open_as_guest() {
    is_guest_ = true;
    sim::SessionOptions options{.save_folder = visit_->save_folder(),
                                .is_live = true,
                                .is_drawn = options_.is_drawn,
                                .extend = options_.extend,
                                .print = print_safely,
                                .player_name = visit_->offer().player,
                                .join = [this] { return visit_->enter(); }};
    session_ = TRY(sim::Session::open(jobs_, TRY(next_project()), options));
    sim::Client& client = *session_->client();
    const std::string server = visit_->server().text();
    for (const double limit = net::steady_seconds() + net::idle_server_limit_seconds;;) {
        const std::optional<std::string> closed = client.link().closed();
        TRY(visit_->poll(net::steady_seconds()));
        if (client.is_welcome()) break;
        if (closed) return fail(fmt::format("refused by {}: {}", server, *closed));
        if (was_interrupted() || net::steady_seconds() > limit) return fail(server + " has not started the game");
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
    }
    log::info("joined {} at {} as {}", visit_->offer().title, server, visit_->offer().player);
    return {};
}

Result<> Outing::start_hosting(HostingOptions options) {
    options.host_name = options_.player_name;
    options.record = options_.record;
    hosting_ = TRY(Hosting::open(*session_, options));
    has_said_where_ = false;
    return {};
}

bool Outing::poll() {
    const double now = net::steady_seconds();
    if (finder_ && now - looked_at_ > 5) finder_.reset();
    if (is_leaving_ && !is_guest_ && !is_one_visit_) {
        is_leaving_ = false;
        hosting_.reset();
        visit_.reset();
    }
    if (hosting_) {
        if (!std::exchange(has_said_where_, true)) hosting_->say_where();
        hosting_->poll();
        for (const std::string& line : std::exchange(commands_, {})) answers_.push_back(hosting_->obey(line));
        if (hosting_->is_stopped()) leave();
    }
    if (visit_) {
        if (const Result<> polled = visit_->poll(now); !polled) {
            note(polled);
            if (is_guest_ || is_one_visit_) return true;
            visit_.reset();
            return false;
        }
        std::ranges::move(visit_->take_answers(), std::back_inserter(answers_));
    }
    if (answers_.size() > 64) answers_.erase(answers_.begin(), answers_.end() - 64);
    if (now - counted_.at >= 1) describe_link(now);
    return is_guest_ || is_one_visit_ ? is_leaving_ || is_ready_to_go() : is_ready_to_go();
}

void Outing::describe_link(double now) {
    Counts counts{now};
    std::string& note = session_->game().status.note;
    note.clear();
    if (is_guest_) {
        counts = {now, session_->client()->link().stats(), session_->client()->traffic()};
        note = fmt::format("round trip\t{:.0f} ms\nloss\t{:.1f}%\n", counts.link.round_trip_seconds * 1000,
                           counts.link.loss * 100);
    } else if (hosting_) {
        for (const sim::Server::Present& player : session_->server()->players()) {
            if (player.link == nullptr || player.name == options_.player_name) continue;
            counts.link.bytes_sent += player.link->stats().bytes_sent;
            counts.link.bytes_received += player.link->stats().bytes_received;
            for (std::size_t kind = 0; kind < sim::Traffic::names.size(); ++kind) {
                counts.traffic.sent[kind] += player.traffic.sent[kind];
                counts.traffic.received[kind] += player.traffic.received[kind];
            }
        }
    }
    const Counts before = std::exchange(counted_, counts);
    if (!is_guest_ && !hosting_) return;
    // The sums fall when a player leaves.
    const auto rate = [&](std::uint64_t to, std::uint64_t from) {
        return static_cast<double>(to - std::min(from, to)) / 1000 / (now - before.at);
    };
    note +=
        fmt::format("kB/s\tin\tout\nall\t{:.1f}\t{:.1f}", rate(counts.link.bytes_received, before.link.bytes_received),
                    rate(counts.link.bytes_sent, before.link.bytes_sent));
    for (std::size_t kind = 0; kind < sim::Traffic::names.size(); ++kind)
        note += fmt::format("\n{}\t{:.1f}\t{:.1f}", sim::Traffic::names[kind],
                            rate(counts.traffic.received[kind], before.traffic.received[kind]),
                            rate(counts.traffic.sent[kind], before.traffic.sent[kind]));
}

Result<bool> Outing::close(Result<> outcome) {
    const bool has_quit = session_ && session_->is_over();
    const bool was_guest = std::exchange(is_guest_, false);
    if (outcome && problem_ && (was_guest || is_one_visit_)) outcome = fail(*problem_);
    if (session_ && was_guest && !outcome) outcome = fail(tell_server_of(outcome.error(), *session_));
    if (session_) outcome = session_->finish(outcome);
    hosting_.reset();
    session_.reset();
    if (!was_guest) {
        TRY(outcome);
        if (is_one_visit_ && is_leaving_) return fail("the game was not fetched");
        return is_ready_to_go() && !has_quit && !was_interrupted();
    }
    visit_.reset();
    // A window that just closed would not say why. The waiting room does, and then ends with this outcome.
    if (is_one_visit_ && (outcome || !options_.is_drawn || has_quit || was_interrupted()))
        return outcome.transform([] { return false; });
    note(outcome);
    return (!outcome || is_leaving_) && !has_quit && !was_interrupted();
}

bool Outing::note(const Result<>& outcome) {
    problem_.reset();
    if (!outcome) problem_ = outcome.error();
    return outcome.has_value();
}

// A stranger's game is not to open ports here, or to choose where this machine connects.
bool Outing::host(const net::HostRequest& request) {
    if (is_guest_) return false;
    if (visit_ || hosting_) return note(fail("this game is hosting or joining already", "call net.leave first"));
    is_leaving_ = false;
    return note(start_hosting({request.address, request.password}));
}

bool Outing::join(const net::JoinRequest& request) {
    if (is_guest_ || is_one_visit_) return false;
    is_leaving_ = false;
    return note(HostAndPort::parse(request.address, net::default_port).and_then([&](HostAndPort server) -> Result<> {
        visit_ = TRY(net::Visit::begin({.server = std::move(server),
                                        .release = std::string(sim::this_release()),
                                        .name = request.name,
                                        .password = request.password,
                                        .own_copy = home_->folder}));
        return {};
    }));
}

void Outing::accept() {
    if (visit_ && visit_->stage() == net::Visit::Stage::asking) visit_->accept();
}

void Outing::leave() {
    is_leaving_ = true;
}

net::NetStatus Outing::status() const {
    net::NetStatus status{.problem = problem_ ? problem_->message() : ""};
    if (visit_) {
        constexpr std::array states{"connecting", "asking", "fetching", "fetching", "guest"};
        status.state = states[std::to_underlying(visit_->stage())];
        status.address = visit_->server().text();
        if (visit_->stage() == net::Visit::Stage::connecting) return status;
        status.title = visit_->offer().title;
        status.key = visit_->server_key().substr(0, 32);
        status.bytes = static_cast<double>(visit_->bytes_done());
        status.total_bytes = static_cast<double>(visit_->bytes_wanted());
    } else if (hosting_) {
        status.state = "hosting";
        status.address = hosting_->address().text();
        status.title = home_->settings.title;
        status.key = hosting_->key().substr(0, 32);
    }
    return status;
}

std::vector<net::FoundGame> Outing::games() {
    if (is_guest_) return {};
    looked_at_ = net::steady_seconds();
    if (!finder_) {
        Result<net::Finder> opened = net::Finder::open({Address::parse("0.0.0.0")->ip, net::discovery_port});
        if (!opened) return {};
        finder_ = *std::move(opened);
    }
    std::vector<net::FoundGame> games;
    for (const auto& [address, found] : finder_->poll(looked_at_))
        games.push_back({address.text(), found.game.title, found.game.host_name, found.game.players,
                         found.game.has_password, found.game.release == sim::this_release()});
    return games;
}

void Outing::command(const std::string& line) {
    if (is_guest_)
        visit_->send_command(line);
    else if (hosting_ && commands_.size() < 64)
        commands_.push_back(line);
    else if (answers_.size() < 64)
        answers_.emplace_back("there is no console until the game is hosted");
}

std::vector<std::string> Outing::take_answers() {
    return std::exchange(answers_, {});
}

}  // namespace chamfer::online
