#pragma once

#include <set>

#include "assets/shader.hpp"
#include "core/jobs.hpp"
#include "draw/canvas.hpp"
#include "render/texture_cache.hpp"

namespace chamfer::render {

/// Draws a Canvas. Call each of these between passes.
class CanvasPass {
public:
    CanvasPass(gpu::Device& device, Jobs& jobs, TextureCache& textures);

    /// Brings the render targets up to date, before anything samples them.
    void draw_offscreen(const draw::Canvas& canvas);
    /// Draws `canvas.game` or `canvas.hud` over the whole of an image of display values. With `clear`, what the image
    /// held is not needed, and it is cleared to black instead.
    void draw(const draw::Canvas& canvas, const draw::DrawList& list, const gpu::Image& onto, bool clear = false);

    struct Depth {
        const gpu::Image* image = nullptr;
        Vec4 terms{0, 1, 0, 0};  ///< A stored depth d is (x d + y) / (z d + w) metres away.
    };
    /// A post pass: fills `onto` with a game's effect shader, which reads `from`.
    void apply(const ShaderCall& shader, const gpu::Image& from, const gpu::Image& onto, const Depth& depth,
               double seconds);

    /// Starts to compile what later frames may draw with: the engine's own pipelines, and those of a game's shader.
    void prepare();
    void prepare(const std::shared_ptr<const ShaderCode>& code);

    /// A game's compiled shader as a pipeline stage.
    const gpu::Code& stage_of(const std::shared_ptr<const ShaderCode>& code);
    /// Binds its parameters, inside a pass.
    void bind_parameters(const ShaderCall& shader, Reading reading);

private:
    /// CANVAS_CONSTANTS in shaders/canvas/constants.glsl.
    struct alignas(16) Constants {
        Vec4 to_clip{0};
        Vec4 depth_terms{0, 1, 0, 0};
        Vec4 surface{0};
        float seconds = 0;
        float edge_sharpness = 1;
    };
    struct Batch;

    static Constants constants_for(const draw::Canvas& canvas, Vec2 units, Vec2 pixels);
    void draw_list(const draw::DrawList& list, const Constants& constants, const gpu::Image& onto);
    /// Interrupts the pass, to copy what it has drawn.
    void take_backdrop(const gpu::Image& onto);
    void bind_image(const draw::Paint& paint, bool needs_mipmaps);
    void use_paint(const draw::Paint& paint, const Constants& constants, bool needs_mipmaps);
    void draw_points(const Batch& batch, Constants constants, IVec2 pixels);

    gpu::Device& device_;
    Jobs& jobs_;
    TextureCache& textures_;
    gpu::Buffer indices_;
    std::vector<gpu::Image> backdrops_;  ///< One for each kind of image that has lately needed one.
    std::map<std::weak_ptr<const ShaderCode>, gpu::Code, std::owner_less<>> stages_;
    std::set<std::weak_ptr<const ShaderCode>, std::owner_less<>> prepared_;
};

}  // namespace chamfer::render
