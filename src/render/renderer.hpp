#pragma once

#include <functional>
#include <memory>

#include "assets/image.hpp"
#include "core/error.hpp"
#include "core/jobs.hpp"
#include "draw/frame.hpp"
#include "render/overlay.hpp"

namespace chamfer::render {

struct RendererOptions {
    bool validate = false;  ///< CHAMFER_VALIDATE=1 also turns it on.
    /// For a window: the Vulkan instance extensions that it needs, and what makes its VkSurfaceKHR from a VkInstance.
    std::vector<std::string> instance_extensions;
    std::function<Result<std::uint64_t>(void* instance)> make_surface;
    bool vsync = true;
    std::string device;                 ///< By default the best that starts.
    std::optional<float> render_scale;  ///< The player's choice, which goes before the game's.
    /// Whether frames in play leave compiling to other threads. By default they do on a GPU; the software driver
    /// compiles as it draws, whatever has been done before.
    std::optional<bool> compiles_ahead;
};

enum class Loading {
    stream,  ///< Draws what is ready, and spends a bounded time on the rest.
    wait,    ///< First meshes all that is in view, and draws models in full: the picture depends on the frame alone.
};

struct PassTime {
    std::string name;
    double milliseconds = 0;
};

struct Statistics {
    int draw_calls = 0;
    std::size_t triangles = 0;
    std::size_t device_bytes = 0;
    std::size_t uploaded_bytes = 0;  ///< Of terrain.
    int pipelines_waited_for =
        0;  ///< By frames in play that compile ahead, but for those that start a game or a scene.
    bool terrain_complete = true;
    bool settled = true;              ///< Drawing the frame again would give the same picture.
    std::vector<PassTime> recording;  ///< On the processor.
    std::vector<PassTime> passes;     ///< On the device, for the latest frame that it has finished.
};

/// Turns frames into pixels. It always draws to a texture, which can then be read back or shown.
class Renderer {
public:
    /// `jobs` has to outlive it.
    static Result<std::unique_ptr<Renderer>> create(Jobs& jobs, const RendererOptions& options = {});
    ~Renderer();

    [[nodiscard]] const std::string& device_name() const;
    [[nodiscard]] bool is_software() const;
    [[nodiscard]] Statistics statistics() const;

    /// A frame with a canvas is placed in the picture as the canvas's size and scaling say, between black bars.
    Result<> draw(const draw::Frame& frame, IVec2 size, Loading loading = Loading::stream);
    /// After `draw`, gives this share of a 2D picture to the one drawn before. Nothing means that no mixing is
    /// expected, so that the picture need not be kept. A 3D scene is left alone: it is drawn between steps.
    void mix_with_previous(std::optional<float> share);
    /// The picture last drawn, which is opaque.
    Result<Image> read_back();
    /// What a render target holds, not premultiplied.
    Result<Image> read_back(const std::shared_ptr<Texture>& target);
    /// Waits until the device has finished all that was drawn.
    Result<> finish();

    /// Shows the picture last drawn, as large as fits. `window` is in pixels; with no area, as when minimised,
    /// nothing happens.
    Result<> present(IVec2 window);
    /// Shows a user interface instead, in which the picture may be a texture.
    Result<> present(IVec2 window, const Overlay& overlay);
    /// What that would show.
    Result<Image> read_back(IVec2 window, const Overlay& overlay);
    /// Why the latest pictures have not reached the window, if they have not. Presenting goes on trying.
    [[nodiscard]] Result<> window_status() const;

private:
    struct Parts;
    explicit Renderer(std::unique_ptr<Parts> parts);
    std::unique_ptr<Parts> parts_;
};

}  // namespace chamfer::render
