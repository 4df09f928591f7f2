#include "render/post/passes.hpp"

namespace chamfer::render {

ImageId add_pass(const PostContext& post, ImageId picture, const draw::Fxaa& fxaa) {
    if (post.is_smooth) return picture;
    return post.graph.add_fullscreen(
        {.name = "fxaa", .shader = "post/fxaa.frag", .reads = {{picture}}, .writes = post.graph.create_like(picture)},
        Vec2(fxaa.threshold, fxaa.softness));
}

void prepare_pass(gpu::Device& device, const draw::Fxaa&) {
    prepare_fullscreen(device, "post/fxaa.frag", gpu::rgba8);
}

}  // namespace chamfer::render
