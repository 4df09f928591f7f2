#include "runtime/display.hpp"

#include <thread>

#include "core/progress.hpp"
#include "gpu/drivers.hpp"
#include "import/image.hpp"

namespace chamfer::runtime {
namespace {

using Seconds = std::chrono::duration<double>;

}  // namespace

Result<Display> Display::open(Jobs& jobs, const std::string& title, IVec2 size) {
    const Progress progress("Opening the window");
    gpu::offer_bundled_driver();
    Display display{.window = TRY(platform::Window::open(title, size))};
    const platform::Window& window = *display.window;
    const std::vector<const char*> extensions = window.vulkan_extensions();
    const auto make_surface = [&window](void* instance) -> Result<std::uint64_t> {
        void* surface = window.create_surface(instance);
        if (surface == nullptr) return fail("Vulkan cannot draw in this window", "update the graphics driver");
        return reinterpret_cast<std::uint64_t>(surface);
    };
    display.renderer = TRY(render::Renderer::create(
        jobs, {.instance_extensions = {extensions.begin(), extensions.end()}, .make_surface = make_surface}));
    return display;
}

Result<> draw_game(render::Renderer& renderer, sim::Simulation& game, const draw::Frame& frame, IVec2 size,
                   render::Loading loading) {
    TRY(renderer.draw(frame, size, loading));
    game.painter.canvas.offscreen.clear();
    for (const auto& [path, target] : std::exchange(game.painter.canvas.screenshots, {}))
        TRY(importer::write_png(path, TRY(target ? renderer.read_back(target) : renderer.read_back())));
    return {};
}

void StepClock::tick() {
    // After a stall the game slows down instead of racing to catch up.
    constexpr double most_owed = 8;
    const Clock::time_point before = std::exchange(ticked_, Clock::now());
    frame_seconds_ = std::max(Seconds(ticked_ - before).count(), 1e-6);
    owed_ = std::min(owed_ + frame_seconds_ * steps_per_second, most_owed);
}

void StepClock::rest(double steps) const {
    std::this_thread::sleep_until(ticked_ + Seconds(steps / steps_per_second));
}

void StepClock::measure(script::Status& status) const {
    const auto share = static_cast<float>(std::min(1.0, frame_seconds_ * 2));
    const double load = std::min(1.0, Seconds(Clock::now() - ticked_).count() / frame_seconds_);
    status.frames_per_second = std::lerp(status.frames_per_second, static_cast<float>(1 / frame_seconds_), share);
    status.cpu_load = std::lerp(status.cpu_load, static_cast<float>(load), share);
}

}  // namespace chamfer::runtime
