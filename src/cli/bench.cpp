#include "cli/facts.hpp"
#include "cli/game_command.hpp"
#include "runtime/benchmark.hpp"
#include "runtime/photographer.hpp"

namespace chamfer::cli {
namespace {

class Bench final : public GameCommand {
public:
    Bench() {
        name = "bench";
        help = "Play a game or a replay with no window, draw every frame, and report times and memory";
        options.push_back({"--frames", &frames_, "How many (default 600, or all of a replay)"});
        options.push_back({"--size", &size_, "The picture's size"});
        options.push_back({"--json", &json_, "Print JSON"});
    }

    Result<> run() override {
        session_options_.is_drawn = session_options_.throwaway_saves = true;
        session_options_.print = [](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); };
        sim::Session& session = *TRY(open(TRY(sim::Project::open(path_))));
        const IVec2 size = size_.value_or(runtime::picture_size_of(session.game().project));
        TRY(session.load(size));
        const std::unique_ptr<render::Renderer> renderer = TRY(render::Renderer::create(jobs()));
        const std::int64_t frames = frames_.value_or(session.has_replay() ? INT64_MAX : 600);
        print_facts(TRY(runtime::benchmark(session, *renderer, size, frames)), json_);
        return {};
    }

private:
    std::optional<std::int64_t> frames_;
    std::optional<IVec2> size_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> bench_command() {
    return std::make_unique<Bench>();
}

}  // namespace chamfer::cli
