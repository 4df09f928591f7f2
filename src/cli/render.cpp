#include "cli/game_command.hpp"
#include "core/log.hpp"
#include "core/progress.hpp"
#include "import/image.hpp"
#include "import/lut.hpp"
#include "runtime/photographer.hpp"

namespace chamfer::cli {
namespace {

class Render final : public GameCommand {
public:
    Render() {
        name = "render";
        help = "Draw a game or an asset to a PNG, with no window";
        options.push_back({.names = "-o,--output", .target = &output_, .help = "The PNG to write", .required = true});
        options.push_back({"--frame", &frame_, "Draw after this many updates (default 0)"});
        options.push_back(
            {"--to", &last_, "Draw every frame up to this one too: out.png becomes out-00000.png and so on"});
        options.push_back({"--every", &every_, "With --to, draw only one frame in so many"});
        options.push_back({"--as-played", &as_played_,
                           "With --to, draw the frames after the first as a window does, with temporal anti-aliasing"});
        options.push_back({"--size", &size_, "The picture's size"});
        options.push_back({"--lut", &lut_, "Grade the picture with this colour table"});
        options.push_back({.names = "--lut-green",
                           .target = &green_,
                           .help = "Which way green runs in a strip (default down)",
                           .choices = {"down", "up"}});
    }

    [[nodiscard]] std::string misuse() const override {
        if (last_ && *last_ < frame_.value_or(0)) return "--to comes before --frame";
        if (as_played_ && !last_) return "--as-played needs --to";
        return every_ && (*every_ == 0 || !last_) ? "--every needs --to, and a number above 0" : "";
    }

    Result<> run() override {
        session_options_.is_drawn = session_options_.throwaway_saves = true;
        sim::Session& session = *TRY(open(TRY(sim::Project::open(path_))));
        const IVec2 size = size_.value_or(runtime::picture_size_of(session.game().project));
        return session.finish(session.load(size).and_then([&] { return take_pictures(session, size); }));
    }

private:
    Result<> take_pictures(sim::Session& session, IVec2 size) {
        const std::unique_ptr<render::Renderer> renderer =
            TRY(render::Renderer::create(jobs(), {.compiles_ahead = false}));
        runtime::Photographer photographer(session, *renderer, size);
        photographer.draws_as_played = as_played_;
        if (!lut_.empty()) {
            const draw::Grade grade{.lut = std::make_shared<Lut>(TRY(importer::read_lut(lut_))),
                                    .green = green_ == "up" ? draw::Green::up : draw::Green::down};
            if (green_.empty() && grade.lut->looks_flipped())
                log::warning("{}: this table looks flipped; try --lut-green up", lut_.string());
            photographer.adjust = [grade](draw::Frame& frame) { frame.last_grade = grade; };
        }
        const std::int64_t first = frame_.value_or(0);
        const std::int64_t count = (last_.value_or(first) - first) / every_.value_or(1) + 1;
        Progress progress("Rendering");
        for (std::int64_t index = 0; index < count && (index == 0 || !session.is_over()); ++index) {
            TRY(photographer.advance_to(first + index * every_.value_or(1)));
            const Path numbered = output_.parent_path() / fmt::format("{}-{:05}.png", output_.stem().string(), index);
            TRY(importer::write_png(last_ ? numbered : output_, TRY(photographer.take())));
            progress.report(index + 1, count);
        }
        return {};
    }

    Path output_;
    Path lut_;
    std::string green_;
    std::optional<std::int64_t> frame_;
    std::optional<std::int64_t> last_;
    std::optional<std::int64_t> every_;
    std::optional<IVec2> size_;
    bool as_played_ = false;
};

}  // namespace

std::unique_ptr<Command> render_command() {
    return std::make_unique<Render>();
}

}  // namespace chamfer::cli
