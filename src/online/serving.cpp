#include "online/serving.hpp"

#include "core/log.hpp"
#include "core/terminal.hpp"
#include "online/metronome.hpp"
#include "sim/reloader.hpp"

namespace chamfer::online {
namespace {

/// Says at most once a minute that steps take too long.
class LagWarning {
public:
    void note(double lost_seconds) {
        lost_ += lost_seconds;
        if (lost_ < 1 || net::steady_seconds() < quiet_until_) return;
        log::warning("the server cannot keep up: the game has fallen {:.0f} s behind the clock",
                     std::exchange(lost_, 0));
        quiet_until_ = net::steady_seconds() + 60;
    }

private:
    double lost_ = 0;
    double quiet_until_ = 0;
};

Result<> keep_serving(sim::Session& session, Hosting& hosting, const ServingOptions& options) {
    TRY(session.load(session.game().project.settings.size.value_or(sim::default_picture_size)));
    std::optional<sim::Reloader> reloader;
    if (!session.has_replay()) reloader.emplace(session);
    hosting.say_where();
    if (options.begin) TRY(options.begin(hosting));

    LineInput console;
    Metronome metronome;
    LagWarning lag;
    Result<> stepped;
    std::int64_t patient_until = 0;
    const auto has_ended = [&] {
        return session.is_over() || was_interrupted() || hosting.is_stopped() ||
               (options.is_done && options.is_done()) ||
               (options.frames && session.game().status.frame >= *options.frames);
    };
    while (!has_ended()) {
        lag.note(metronome.wait());
        if (const std::optional<std::string> line = console.take_line())
            if (const std::string answer = hosting.obey(*line); !answer.empty()) print_safely(answer + "\n");
        hosting.poll();
        if (reloader && reloader->poll()) {
            patient_until = session.game().status.frame + 60LL * steps_per_second;
            stepped = {};
        }
        if (!stepped) continue;
        stepped = session.step();
        // Someone who is editing the game wants to mend the fault and go on, with the players still there.
        if (!stepped && !options.is_for_maker && session.game().status.frame > patient_until) break;
        if (!stepped) log::error("{}\nthe game waits until a file is saved again", stepped.error().message());
    }
    return stepped;
}

}  // namespace

Result<> serve(sim::Session& session, const ServingOptions& options) {
    const std::unique_ptr<Hosting> hosting = TRY(Hosting::open(session, options.hosting));
    return session.finish(keep_serving(session, *hosting, options));
}

void print_safely(std::string_view text) {
    write_output(printable(text));
}

}  // namespace chamfer::online
