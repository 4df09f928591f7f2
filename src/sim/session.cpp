#include "sim/session.hpp"

#include <chrono>

#include "core/log.hpp"
#include "core/progress.hpp"

namespace chamfer::sim {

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

    if (!options.replay.empty()) {
        const Replay& replay = session->replay_.emplace(TRY(read_replay(options.replay)));
        session->replay_path_ = options.replay;
        run.seed = replay.seed;
        run.start_time = replay.start_time;
        TRY(in_file(options.replay.string(), replay.restore_saves(run.save_folder)));
    }
    if (!options.record.empty()) {
        session->record_path_ = options.record;
        session->recording_ = {.seed = run.seed, .start_time = run.start_time};
        TRY(session->recording_.take_saves(run.save_folder));
    }
    session->game_ = std::make_unique<Simulation>(jobs, std::move(project), std::move(run));
    if (options.extend) options.extend(*session->game_);
    return session;
}

Result<> Session::check(const input::Snapshot& input, Result<> stepped) {
    if (!has_replay()) return stepped;
    // A step that failed is recorded too: it is the one that somebody will want to see again.
    const auto checksum = static_cast<std::uint32_t>(stepped ? TRY(game_->checksum()) : 0);
    if (!record_path_.empty()) recording_.steps.push_back({input, checksum});
    const std::int64_t frame = game_->status.frame;
    if (stepped && replay_ && replay_->steps[frame].checksum != checksum)
        return fail({.file = replay_path_,
                     .cause = fmt::format("the run departs from the replay at step {}", frame),
                     .remedy = "the game has changed since it was recorded: record it again if that was meant"});
    return stepped;
}

Result<> Session::load(IVec2 output, const Drafts& drafts) {
    const Progress progress("Loading " + game_->status.title);
    const IVec2 own_size = game_->fit_to(output);
    const IVec2 screen = replay_ ? glm::max(replay_->steps[0].input.screen, 1) : own_size;
    return check({.screen = screen}, game_->load(screen, drafts));
}

Result<> Session::step(const input::Snapshot& live) {
    const input::Snapshot& input = replay_ ? replay_->steps.at(game_->status.frame + 1).input : live;
    return check(input, game_->step(input));
}

bool Session::is_over() const {
    return game_->status.quit || (replay_ && game_->status.frame + 1 >= std::ssize(replay_->steps));
}

Result<> Session::finish(Result<> outcome) {
    const auto also = [&](const Result<>& next) {
        if (outcome)
            outcome = next;
        else if (!next)
            log::error("{}", next.error().message());
    };
    also(game_->close());
    if (!recording_.steps.empty()) also(write_replay(record_path_, recording_));
    return outcome;
}

}  // namespace chamfer::sim
