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

constexpr std::string_view batch_code = R"(
    local batch = draw.batch(turned and draw.sheet("sheet.png", { tile = { 16, 16 } }) or "sprite.png", { centered = turned })
    local x, y, dx, dy, angle, frame = {}, {}, {}, {}, {}, {}
    for i = 1, count do
        x[i], y[i], dx[i], dy[i] = math.random() * 624, math.random() * 344, math.random() * 2, math.random() * 2
        angle[i], frame[i] = math.random() * 360, math.random(16)
    end
    batch:set { x = x, y = y, alpha = 0.5, frame = turned and frame or nil }
    function game.draw()
        draw.clear({ 0, 0, 0 })
        for i = 1, count do x[i], y[i] = (x[i] + dx[i]) % 624, (y[i] + dy[i]) % 344 end
        for i = 1, turned and count or 0 do angle[i] = angle[i] + 1 end
        batch:set { x = x, y = y, angle = turned and angle or nil }
        batch:draw()
    end)";

/// `options` is the Lua for each sprite's options.
std::string one_by_one(std::string_view options = "style") {
    std::string code(game_code);
    constexpr std::string_view blank = "OPTIONS";
    return code.replace(code.find(blank), blank.size(), options);
}

std::string batched(bool is_turned) {
    return fmt::format("local turned = {}{}", is_turned, batch_code);
}

Result<> play(benchmark::State& state, bool renders, std::string_view game) {
    const std::string code = fmt::format("local count = {}\n{}", state.range(), game);
    const TemporaryFolder folder = TRY(TemporaryFolder::create());
    TRY(importer::write_png(folder.path() / "sprite.png", Image::filled({16, 16}, {240, 160, 60, 255})));
    TRY(importer::write_png(folder.path() / "sheet.png", Image::filled({64, 64}, {240, 160, 60, 255})));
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

void sprites(benchmark::State& state, bool renders, const std::string& game = one_by_one()) {
    if (const Result<> played = play(state, renders, game); !played) state.SkipWithError(played.error().message());
}

BENCHMARK_CAPTURE(sprites, lua, false)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sprites, lua_no_options, false, one_by_one("nil"))->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sprites, lua_new_tables, false, one_by_one("{ color = { 1, 1, 1, 0.5 } }"))
    ->Arg(10'000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sprites, batch, false, batched(false))->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sprites, batch_turned, false, batched(true))->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sprites, frame_batch_turned, true, batched(true))
    ->Arg(10'000)
    ->Unit(benchmark::kMillisecond)
    ->MeasureProcessCPUTime();
BENCHMARK_CAPTURE(sprites, frame, true)
    ->Arg(10'000)
    ->Arg(100'000)
    ->Unit(benchmark::kMillisecond)
    ->MeasureProcessCPUTime();

}  // namespace
}  // namespace chamfer
