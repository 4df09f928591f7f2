// Moving, half-transparent 16-pixel sprites from Lua at 640 x 360.
#include <benchmark/benchmark.h>

#include "import/image.hpp"
#include "present/presentation.hpp"
#include "runtime/display.hpp"
#include "sim/session.hpp"

namespace chamfer {
namespace {

constexpr IVec2 screen{640, 360};

constexpr std::string_view game_code = R"(
    local image, style, sprites = assets.image("sprite.png"), { color = { 1, 1, 1, 0.5 } }, {}
    for i = 1, count do
        sprites[i] = { x = math.random() * 624, y = math.random() * 344, dx = math.random() * 2, dy = math.random() * 2 }
    end
    function game.draw()
        draw.clear({ 0, 0, 0 })
        for i = 1, #sprites do
            local sprite = sprites[i]
            sprite.x, sprite.y = (sprite.x + sprite.dx) % 624, (sprite.y + sprite.dy) % 344
            draw.image(image, sprite.x, sprite.y, OPTIONS)
        end
    end)";

/// `options` is the Lua for each sprite's options.
Result<> play(benchmark::State& state, bool renders, std::string_view options) {
    std::string code = fmt::format("local count = {}{}", state.range(), game_code);
    constexpr std::string_view blank = "OPTIONS";
    code.replace(code.find(blank), blank.size(), options);
    const TemporaryFolder folder = TRY(TemporaryFolder::create());
    TRY(importer::write_png(folder.path() / "sprite.png", Image::filled({16, 16}, {240, 160, 60, 255})));
    TRY(write_file(folder.path() / "main.lua", code));
    Jobs jobs;
    const auto session =
        TRY(sim::Session::open(jobs, TRY(sim::Project::open(folder.path())), {.throwaway_saves = true}));
    TRY(session->load(screen));
    const auto renderer = renders ? TRY(render::Renderer::create(jobs)) : nullptr;
    present::Presentation presentation(session->game());
    const auto frame = [&]() -> Result<> {
        TRY(session->step());
        if (!renderer) return {};
        TRY(runtime::draw_game(*renderer, session->game(), presentation.frame(), screen, render::Loading::stream));
        return renderer->finish();
    };
    TRY(frame());
    while (state.KeepRunning()) TRY(frame());
    state.SetItemsProcessed(state.iterations() * state.range());
    return {};
}

void sprites(benchmark::State& state, bool renders, std::string_view options = "style") {
    if (const Result<> played = play(state, renders, options); !played) state.SkipWithError(played.error().message());
}

BENCHMARK_CAPTURE(sprites, lua, false)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sprites, lua_no_options, false, "nil")->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sprites, lua_new_tables, false, "{ color = { 1, 1, 1, 0.5 } }")
    ->Arg(10'000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sprites, frame, true)
    ->Arg(10'000)
    ->Arg(100'000)
    ->Unit(benchmark::kMillisecond)
    ->MeasureProcessCPUTime();

}  // namespace
}  // namespace chamfer
