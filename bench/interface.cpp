// One step of a panel with a long list that is being scrolled, and the layout of a paragraph.
#include <benchmark/benchmark.h>

#include "draw/text.hpp"
#include "import/font.hpp"
#include "sim/session.hpp"

namespace chamfer {
namespace {

constexpr std::string_view list_code = R"(
    function game.draw()
        ui.panel({ title = "Worlds" }, function()
            ui.list({ count = count, rows = 14, selected = game.frame * 7 % count + 1 }, function(i)
                ui.label("World " .. i, { width = "fill" })
                ui.label(i % 1000 .. " MB", { dim = true })
            end)
        end)
    end)";

void scroll_list(benchmark::State& state) {
    Jobs jobs(1);
    const TemporaryFolder folder = TemporaryFolder::create().value();
    write_file(folder.path() / "main.lua", fmt::format("local count = {}{}", state.range(0), list_code)).value();
    const auto session =
        sim::Session::open(jobs, sim::Project::open(folder.path()).value(), {.throwaway_saves = true}).value();
    session->load(sim::default_picture_size).value();
    for ([[maybe_unused]] auto step : state) session->step().value();
}
BENCHMARK(scroll_list)->Name("ui/list")->Arg(100)->Arg(10'000)->Arg(1'000'000)->Unit(benchmark::kMicrosecond);

void draw_paragraph(benchmark::State& state, std::string_view sentence) {
    draw::Painter painter;
    auto font = std::make_shared<Font>(importer::read_font(bundled_path("fonts/DejaVuSans.ttf")).value());
    painter.load_default_font = [&] { return font; };
    const auto text = std::views::repeat(sentence, 10) | std::views::join | std::ranges::to<std::string>();
    draw::TextOptions options;
    options.width = 600;
    for ([[maybe_unused]] auto frame : state) {
        painter.begin();
        draw::text(painter, text, {0, 0}, options).value();
    }
}
BENCHMARK_CAPTURE(draw_paragraph, latin, "The quick brown fox jumps over a dog. ")
    ->Name("text/latin")
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(draw_paragraph, arabic, "يقفز الثعلب البني السريع فوق الكلب هنا. ")
    ->Name("text/arabic")
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace chamfer
