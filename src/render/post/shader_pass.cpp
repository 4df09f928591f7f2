#include "render/post/passes.hpp"
#include "render/scene/scene_data.hpp"

namespace chamfer::render {

ImageId add_pass(const PostContext& post, ImageId picture, const draw::ShaderPass& pass) {
    const std::optional<ShaderCall> call = post.shaders.call(pass.shader.get(), ShaderKind::effect, pass.params);
    if (!call) return picture;
    const ImageId result = post.graph.create_like(picture);
    const bool reads_depth = post.depth && call->code->reads_depth;
    std::vector<Read> reads{{picture}};
    if (reads_depth) reads.push_back({post.depth, gpu::nearest});
    post.graph.add({.name = pass.shader->source,
                    .reads = std::move(reads),
                    .color = result,
                    .begins_itself = true,
                    .record = [=](gpu::Commands&) {
                        CanvasPass::Depth depth;
                        if (reads_depth) depth = {&post.graph.image(post.depth), depth_terms(*post.frame.camera)};
                        post.shaders.canvas.apply(*call, post.graph.image(picture), post.graph.image(result), depth,
                                                  post.frame.seconds);
                    }});
    return result;
}

}  // namespace chamfer::render
