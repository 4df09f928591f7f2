#include "render/post/passes.hpp"

namespace chamfer::render {
namespace {

constexpr std::uint32_t from_display = 4, adapted = 8;

}  // namespace

ImageId add_pass(const PostContext& post, ImageId picture, const draw::ToneMap& tone) {
    const std::uint32_t source = !post.is_linear(picture) ? from_display : post.darkness > 0 ? adapted : 0;
    return post.graph.add_fullscreen({.name = "tonemap",
                                      .shader = "post/tone_map.frag",
                                      .reads = {{picture, gpu::nearest}},
                                      .writes = post.graph.create(post.graph.size(picture), gpu::rgba8),
                                      .features = static_cast<std::uint32_t>(tone.curve) | source},
                                     Vec2(tone.exposure, post.darkness));
}

void prepare_pass(gpu::Device& device, const draw::ToneMap&) {
    for (std::uint32_t curve = 0; curve < choices(draw::ToneCurve()).size(); ++curve)
        for (const std::uint32_t source : {0U, from_display, adapted})
            prepare_fullscreen(device, "post/tone_map.frag", gpu::rgba8, curve | source);
}

}  // namespace chamfer::render
