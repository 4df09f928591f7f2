#include "render/post/passes.hpp"

namespace chamfer::render {

ImageId add_pass(const PostContext& post, ImageId picture, const draw::ToneMap& tone) {
    constexpr std::uint32_t from_display = 4;
    return post.graph.add_fullscreen(
        {.name = "tonemap",
         .shader = "post/tone_map.frag",
         .reads = {{picture, gpu::nearest}},
         .writes = post.graph.create(post.graph.size(picture), gpu::rgba8),
         .features = static_cast<std::uint32_t>(tone.curve) | (post.is_linear(picture) ? 0 : from_display)},
        tone.exposure);
}

}  // namespace chamfer::render
