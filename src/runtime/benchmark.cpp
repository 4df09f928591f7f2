#include "runtime/benchmark.hpp"

#include <numeric>

#include "core/progress.hpp"
#include "present/presentation.hpp"
#include "runtime/display.hpp"

namespace chamfer::runtime {
namespace {

double rounded(double number) {
    return std::round(number * 1000) / 1000;
}

double mebibytes(std::size_t bytes) {
    return rounded(static_cast<double>(bytes) / (1 << 20));
}

Value milliseconds_a_frame(const Timings& timings, std::size_t frames) {
    Value::Table table;
    for (const auto& [name, seconds] : timings.totals)
        table.emplace_back(name, rounded(seconds * 1000 / static_cast<double>(frames)));
    return table;
}

Value percentiles(std::vector<double> seconds) {
    std::ranges::sort(seconds);
    const auto at = [&](std::size_t percent) {
        return rounded(seconds[(seconds.size() * percent + 99) / 100 - 1] * 1000);
    };
    const double mean = std::reduce(seconds.begin(), seconds.end()) / static_cast<double>(seconds.size());
    return Value::Table{
        {"mean", rounded(mean * 1000)}, {"p50", at(50)}, {"p90", at(90)}, {"p99", at(99)}, {"max", at(100)}};
}

Value peaks_by_tenth(std::span<const std::size_t> bytes) {
    Value::List peaks;
    for (std::size_t tenth = 0; tenth < 10; ++tenth) {
        const std::size_t first = tenth * bytes.size() / 10, end = std::max((tenth + 1) * bytes.size() / 10, first + 1);
        peaks.emplace_back(std::round(mebibytes(std::ranges::max(bytes.subspan(first, end - first)))));
    }
    return peaks;
}

}  // namespace

Result<Value> benchmark(sim::Session& session, render::Renderer& renderer, IVec2 size, std::int64_t frames) {
    sim::Simulation& game = session.game();
    present::Presentation presentation(game);
    Progress progress("Measuring");
    Timings& cpu = game.scene.timings;
    const auto draw = [&](render::Loading loading) -> Result<> {
        const draw::Frame frame = cpu.measure("extract", [&] { return presentation.frame(); });
        TRY(cpu.measure("render", [&] { return draw_game(renderer, game, frame, size, loading); }));
        // As in a window, the device draws one frame while the next is being made.
        return cpu.measure("wait for device", [&] {
            return loading == render::Loading::wait ? renderer.finish() : renderer.present(size);
        });
    };
    Timings first_view;
    TRY(first_view.measure(
        {}, [&] { return draw(render::Loading::wait).and_then([&] { return draw(render::Loading::stream); }); }));
    cpu = {};

    Timings device, recording;
    std::vector<double> seconds;
    std::vector<std::size_t> resident;
    std::size_t most_uploaded = 0;
    std::size_t most_on_device = 0;
    std::size_t incomplete = 0;
    render::Statistics statistics;
    while (std::ssize(seconds) < frames && !session.is_over() && !was_interrupted()) {
        Timings whole;
        TRY(whole.measure({}, [&] { return session.step().and_then([&] { return draw(render::Loading::stream); }); }));
        seconds.push_back(whole.totals[0].seconds);
        statistics = renderer.statistics();
        for (const render::PassTime& pass : statistics.passes) device.add(pass.name, pass.milliseconds / 1000);
        for (const render::PassTime& pass : statistics.recording) recording.add(pass.name, pass.milliseconds / 1000);
        resident.push_back(resident_memory_bytes());
        most_uploaded = std::max(most_uploaded, statistics.uploaded_bytes);
        most_on_device = std::max(most_on_device, statistics.device_bytes);
        incomplete += statistics.terrain_complete ? 0 : 1;
        progress.report(seconds.size(), frames);
    }
    if (seconds.empty()) return fail("the game ended before its first update, so there is nothing to measure");

    return Value::Table{{"device", renderer.device_name()},
                        {"size", Value::List{size.x, size.y}},
                        {"frames", seconds.size()},
                        {"frames_per_second",
                         rounded(static_cast<double>(seconds.size()) / std::reduce(seconds.begin(), seconds.end()))},
                        {"frame_ms", percentiles(seconds)},
                        {"first_view_ms", rounded(first_view.totals[0].seconds * 1000)},
                        {"frames_with_terrain_loading", incomplete},
                        {"pipelines_waited_for", statistics.pipelines_waited_for},
                        {"slowest_frame", std::ranges::max_element(seconds) - seconds.begin() + 1},
                        {"memory_mib", Value::Table{{"resident", mebibytes(std::ranges::max(resident))},
                                                    {"device", mebibytes(most_on_device)},
                                                    {"largest_terrain_upload", mebibytes(most_uploaded)}}},
                        {"resident_mib_by_tenth", peaks_by_tenth(resident)},
                        {"cpu_ms", milliseconds_a_frame(cpu, seconds.size())},
                        {"pass_cpu_ms", milliseconds_a_frame(recording, seconds.size())},
                        {"gpu_ms", milliseconds_a_frame(device, seconds.size())},
                        {"draw_calls", statistics.draw_calls},
                        {"triangles", statistics.triangles}};
}

}  // namespace chamfer::runtime
