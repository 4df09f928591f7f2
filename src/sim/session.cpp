#include "sim/session.hpp"

#include <chrono>

#include "core/log.hpp"
#include "core/progress.hpp"
#include "sim/replay.hpp"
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

    if (!options.replay.empty()) {
        session->replay_ = TRY(ReplayReader::open(options.replay, run.save_folder));
        run.seed = session->replay_->start().seed;
        run.start_time = session->replay_->start().start_time;
        if (session->replay_->is_unfinished())
            log::warning("{}: the run that it records did not end properly; it plays as far as that got",
                         options.replay.string());
    }
    if (!options.record.empty())
        session->recording_ = TRY(ReplayWriter::create(options.record, run.seed, run.start_time, run.save_folder));
    session->game_ = std::make_unique<Simulation>(jobs, std::move(project), std::move(run));
    if (options.extend) options.extend(*session->game_);
    return session;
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
    if (!has_replay()) return run(live);
    const ReplayReader::Step step = replay_ ? TRY(replay_->next()) : ReplayReader::Step{live};
    if (recording_) recording_->begin_step(step.input);
    const Result<std::uint64_t> after = run(step.input).and_then([this] { return game_->checksum(); });
    // A step that failed is recorded too: it is the one that somebody will want to see again.
    if (recording_) recording_->end_step(static_cast<std::uint32_t>(after.value_or(0)));
    const auto checksum = static_cast<std::uint32_t>(TRY(after));
    return has_departed_ || step.checksum.value_or(checksum) == checksum ? Result<>() : depart();
}

Result<> Session::load(IVec2 output, const Drafts& drafts) {
    const Progress progress("Loading " + game_->status.title);
    return play({.screen = game_->fit_to(output)},
                [&](const input::Snapshot& input) { return game_->load(glm::max(input.screen, 1), drafts); });
}

Result<> Session::step(const input::Snapshot& live) {
    return play(live, [this](const input::Snapshot& input) { return game_->step(input); });
}

bool Session::is_over() const {
    return game_->status.quit || (replay_ && !replay_->has_next());
}

Result<> Session::finish(Result<> outcome) {
    const auto also = [&](const Result<>& next) {
        if (outcome)
            outcome = next;
        else if (!next)
            log::error("{}", next.error().message());
    };
    also(game_->close());
    if (recording_) also(recording_->finish());
    return outcome;
}

}  // namespace chamfer::sim
