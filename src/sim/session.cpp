#include "sim/session.hpp"

#include <chrono>

#include "core/hash.hpp"
#include "core/log.hpp"
#include "core/progress.hpp"
#include "net/local_link.hpp"
#include "sim/replay.hpp"
#include "sim/together/client.hpp"
#include "sim/together/server.hpp"
#include "voxel/store/world_file.hpp"

namespace chamfer::sim {

Session::Session() = default;
Session::~Session() = default;

Result<std::unique_ptr<Session>> Session::open(Jobs& jobs, Project project, const SessionOptions& options) {
    auto session = std::make_unique<Session>();
    script::RunInfo run{.save_folder = options.save_folder,
                        .seed = options.seed.value_or(0),
                        .is_live = options.is_live,
                        .is_drawn = options.is_drawn,
                        .print = options.print};
    if (options.is_live && !options.seed)
        run.seed = run.start_time = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());

    // A replay brings its own saves, and must not touch the player's.
    if (!options.replay.empty() || (run.save_folder.empty() && options.throwaway_saves))
        run.save_folder = session->throwaway_.emplace(TRY(TemporaryFolder::create())).path();
    if (run.save_folder.empty()) run.save_folder = project.default_save_folder();

    std::optional<std::string> player;
    if (!project.settings.server.empty()) player = options.serves_only ? "" : options.player_name;
    if (options.join && !(options.replay.empty() && options.record.empty()))
        return fail("a player on another's server cannot record or replay", "record the server instead");
    if (!options.replay.empty()) {
        session->replay_ = TRY(ReplayReader::open(options.replay, run.save_folder));
        run.seed = session->replay_->start().seed;
        run.start_time = session->replay_->start().start_time;
        if (player) player = session->replay_->start().player.value_or(*player);
        if (session->replay_->is_unfinished())
            log::warning("{}: the run that it records did not end properly; it plays as far as that got",
                         options.replay.string());
    }
    if (!options.record.empty())
        session->recording_ =
            TRY(ReplayWriter::create(options.record, run.seed, run.start_time, run.save_folder, player));
    if (options.join) {
        session->client_ = std::make_unique<Client>(jobs, project, std::move(run), options.join(), options.player_name);
        session->game_ = session->truth_ = &session->client_->game();
    } else if (player) {
        session->serve(jobs, project, std::move(run), *player);
    } else {
        session->alone_ = std::make_unique<Simulation>(jobs, std::move(project), std::move(run));
        session->game_ = session->truth_ = session->alone_.get();
    }
    if (options.extend && session->truth_ != session->game_) options.extend(*session->truth_);
    if (options.extend) options.extend(*session->game_);
    return session;
}

void Session::serve(Jobs& jobs, const Project& project, script::RunInfo run, const std::string& player) {
    script::RunInfo servers = run;
    servers.is_drawn &= player.empty();
    server_ = std::make_unique<Server>(jobs, project, std::move(servers));
    game_ = truth_ = &server_->game();
    if (player.empty()) return;
    auto [near_end, far_end] = net::LocalNetwork().connect();
    server_->admit(std::move(far_end), {.name = player, .is_operator = true, .is_local = true});
    run.save_folder /= "player";
    client_ = std::make_unique<Client>(jobs, project, std::move(run), std::move(near_end), player);
    game_ = &client_->game();
}

Result<std::uint64_t> Session::checksum() {
    const std::uint64_t own = TRY(game_->checksum());
    return truth_ == game_ ? own : mix(TRY(truth_->checksum()), own);
}

Result<> Session::depart() {
    const std::string cause = fmt::format("the run departs from the replay at step {}", game_->status.frame);
    if (replay_->start().release == this_release())
        return fail({.file = replay_->path(),
                     .cause = cause,
                     .remedy = "the game has changed since it was recorded: record it again if that was meant"});
    has_departed_ = true;
    log::warning(
        "{}: {}; Chamfer {} recorded it and this is {}, whose results may differ, so it plays on unchecked; record it "
        "again to have it checked",
        replay_->path().string(), cause, replay_->start().release, this_release());
    return {};
}

Result<> Session::play(const input::Snapshot& live, const std::function<Result<>(const input::Snapshot&)>& run) {
    ReplayReader::Step step = replay_ ? TRY(replay_->next()) : ReplayReader::Step{live};
    if (server_ && replay_) TRY(in_file(replay_->path().string(), server_->collect_recorded(step.arrivals)));
    if (server_ && !replay_) step.arrivals = server_->collect();
    if (!has_replay()) return run(live);
    if (recording_) recording_->begin_step(step.input, step.arrivals);
    const Result<std::uint64_t> after = run(step.input).and_then([this] { return checksum(); });
    // A step that failed is recorded too: it is the one that somebody will want to see again.
    if (recording_) recording_->end_step(static_cast<std::uint32_t>(after.value_or(0)));
    const auto checksum = static_cast<std::uint32_t>(TRY(after));
    return has_departed_ || step.checksum.value_or(checksum) == checksum ? Result<>() : depart();
}

Result<> Session::load(IVec2 output, const Drafts& drafts) {
    const Progress progress("Loading " + game_->status.title);
    return play({.screen = game_->fit_to(output)}, [&](const input::Snapshot& input) -> Result<> {
        const IVec2 screen = glm::max(input.screen, 1);
        if (alone_) return alone_->load(screen, drafts);
        if (server_) {
            TRY(server_->load(screen, drafts));
            server_->exchange();
        }
        return client_ ? client_->load(screen) : Result<>();
    });
}

Result<> Session::step(const input::Snapshot& live) {
    return play(live, [this](const input::Snapshot& input) -> Result<> {
        if (alone_) return alone_->step(input);
        if (server_) TRY(server_->step());
        if (!client_) return {};
        TRY(client_->step(input));
        return client_->parting() ? fail("the connection has ended: " + *client_->parting()) : Result<>();
    });
}

bool Session::is_over() const {
    return game_->status.quit || truth_->status.quit || (replay_ && !replay_->has_next());
}

std::int64_t Session::replay_length() const {
    return replay_ ? replay_->length() : 0;
}

Result<> Session::finish(Result<> outcome) {
    const auto also = [&](const Result<>& next) {
        if (outcome)
            outcome = next;
        else if (!next)
            log::error("{}", next.error().message());
    };
    if (alone_) also(alone_->close());
    if (client_) also(client_->close());
    if (server_) also(server_->close());
    if (recording_) also(recording_->finish());
    return outcome;
}

}  // namespace chamfer::sim
