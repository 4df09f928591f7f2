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
};

enum class Loading {
    stream,  ///< Draws what is ready, and spends a bounded time on the rest.
    wait,    ///< First meshes and lights all that is in view, so the picture depends on the frame alone.
};

enum class Scaling {
    fit,           ///< As large as the window allows, between black bars.
    pixel_perfect  ///< The same, but by a whole factor if there is room for 1.
};

/// Where a picture lies in a window, in pixels.
struct Placement {
    IVec2 origin{0}, size{0};
};
Placement place_picture(IVec2 picture, IVec2 window, Scaling scaling);

struct PassTime {
    std::string name;
    double milliseconds = 0;
};

struct Statistics {
    int draw_calls = 0;
    std::size_t triangles = 0;
    std::size_t device_bytes = 0;
    bool terrain_complete = true;
    std::vector<PassTime> passes;  ///< On the device, for the latest frame that it has finished.
};

inline constexpr int max_picture_side = 16384;

/// Turns frames into pixels. It always draws to a texture, which can then be read back or shown.
class Renderer {
public:
    /// `jobs` has to outlive it.
    static Result<std::unique_ptr<Renderer>> create(Jobs& jobs, const RendererOptions& options = {});
    ~Renderer();

    [[nodiscard]] const std::string& device_name() const;
    [[nodiscard]] bool is_software() const;
    [[nodiscard]] Statistics statistics() const;

    Result<> draw(const draw::Frame& frame, IVec2 size, Loading loading = Loading::stream);
    /// The picture last drawn, which is opaque.
    Result<Image> read_back();
    /// What a render target holds, not premultiplied.
    Result<Image> read_back(const std::shared_ptr<Texture>& target);
    /// Waits until the device has finished all that was drawn.
    Result<> finish();

    /// Shows the picture last drawn. `window` is in pixels; with no area, as when minimised, nothing happens.
    Result<> present(IVec2 window, Scaling scaling = Scaling::fit);
    /// Shows a user interface instead, in which the picture may be a texture.
    Result<> present(IVec2 window, const Overlay& overlay);
    /// What that would show.
    Result<Image> read_back(IVec2 window, const Overlay& overlay);

private:
    struct Parts;
    explicit Renderer(std::unique_ptr<Parts> parts);
    std::unique_ptr<Parts> parts_;
};

}  // namespace chamfer::render
