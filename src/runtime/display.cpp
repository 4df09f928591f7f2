#include "runtime/display.hpp"

#include <thread>

#include "core/log.hpp"
#include "core/progress.hpp"
#include "gpu/drivers.hpp"
#include "import/image.hpp"

namespace chamfer::runtime {
namespace {

Result<Display> open_on(Jobs& jobs, const DisplayOptions& options, const std::string& system,
                        const std::string& device) {
    Display display{.window = TRY(platform::Window::open(options.title, options.size, system))};
    const platform::Window& window = *display.window;
    const std::vector<const char*> extensions = window.vulkan_extensions();
    const auto make_surface = [&window](void* instance) -> Result<std::uint64_t> {
        void* surface = window.create_surface(instance);
        if (surface == nullptr) return fail("Vulkan cannot draw in this window", "update the graphics driver");
        return reinterpret_cast<std::uint64_t>(surface);
    };
    display.renderer =
        TRY(render::Renderer::create(jobs, {.instance_extensions = {extensions.begin(), extensions.end()},
                                            .make_surface = make_surface,
                                            .device = device,
                                            .render_scale = options.render_scale}));
    return display;
}

/// A GPU that is not wired to the screen may start, and claim that it can present, and then fail to.
Result<> show_first_picture(Display& display) {
    constexpr int most_tries = 8;
    for (int tries = 1;; ++tries) {
        TRY(display.renderer->draw({}, {1, 1}));
        TRY(display.renderer->present(display.window->pixel_size()));
        if (Result<> shown = display.renderer->window_status(); shown || tries == most_tries) return shown;
        std::this_thread::sleep_for(std::chrono::milliseconds(60));
    }
}

}  // namespace

Result<Display> Display::open(Jobs& jobs, const DisplayOptions& options) {
    const Progress progress("Opening the window");
    const std::vector<std::string> systems = TRY(platform::Window::systems());
    std::optional<Display> display;
    std::optional<std::pair<std::string, std::string>> first_started;
    const Result<> found = gpu::try_devices([&](const std::string& device) {
        Result<> outcome;
        for (const std::string& system : systems) {
            outcome = open_on(jobs, options, system, device).and_then([&](Display opened) -> Result<> {
                if (!first_started) first_started = {system, device};
                TRY(show_first_picture(opened));
                display = std::move(opened);
                return {};
            });
            if (outcome) break;
        }
        return outcome;
    });
    // If no device gets a picture through, it is the window that is at fault, and that may pass.
    if (!found && !first_started) return fail(found.error());
    if (!found) display = TRY(open_on(jobs, options, first_started->first, first_started->second));

    display->lacks_gpu = display->renderer->is_software() && !environment_variable("CHAMFER_DEVICE");
    if (display->lacks_gpu)
        log::warning(
            "no GPU can draw here, so the software driver does, which is slow; install your graphics card's Vulkan "
            "driver");
    return *std::move(display);
}

Result<> draw_game(render::Renderer& renderer, sim::Simulation& game, const draw::Frame& frame, IVec2 size,
                   render::Loading loading) {
    TRY(renderer.draw(frame, size, loading));
    game.painter.canvas.offscreen.clear();
    for (const auto& [path, target] : std::exchange(game.painter.canvas.screenshots, {}))
        TRY(importer::write_png(path, TRY(target ? renderer.read_back(target) : renderer.read_back())));
    return {};
}

}  // namespace chamfer::runtime
