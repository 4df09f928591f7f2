#include "render/post/passes.hpp"

namespace chamfer::render {

ImageId add_pass(const PostContext& post, ImageId picture, const draw::Bloom& bloom) {
    FrameGraph& graph = post.graph;
    const Vec2 size = graph.size(picture);
    const auto shrink = [&](ImageId from, int height, std::optional<float> threshold) {
        const IVec2 to(std::clamp<long>(std::lround(size.x / size.y * static_cast<float>(height)), 1, 4096), height);
        return graph.add_fullscreen({.name = "bloom",
                                     .shader = "post/bloom_down.frag",
                                     .reads = {{from}},
                                     .writes = graph.create(to, gpu::rgba16f),
                                     .features = threshold ? 1u : 0u},
                                    Vec3((threshold ? 0.25f : 0.45f) / Vec2(to), threshold.value_or(0)));
    };

    // The levels have the same heights at every resolution, so the halo keeps its share of the picture.
    constexpr int smallest = 6;
    const int largest = post.fine ? 192 : 96;
    int height = largest;
    while (4 * height < graph.size(picture).y) height *= 2;
    ImageId level = shrink(picture, height, bloom.threshold * (post.is_linear(picture) ? 1 : 0.7f));
    std::vector<ImageId> levels;
    for (; height > smallest; level = shrink(level, height /= 2, {}))
        if (height <= largest) levels.push_back(level);
    // The largest level only smooths what the others add up to.
    for (const ImageId larger : std::views::reverse(levels))
        level = graph.add_fullscreen({.name = "bloom",
                                      .shader = "post/bloom_up.frag",
                                      .reads = {{larger}, {level}},
                                      .writes = graph.create_like(larger)},
                                     graph.size(larger).y == largest ? 1 : 0.35f + 0.6f * bloom.spread);
    return graph.add_fullscreen(
        {.name = "bloom", .shader = "post/add.frag", .reads = {{level}}, .writes = picture, .blend = gpu::additive},
        bloom.intensity);
}

void prepare_pass(gpu::Device& device, const draw::Bloom&) {
    for (const std::uint32_t is_first : {0, 1})
        prepare_fullscreen(device, "post/bloom_down.frag", gpu::rgba16f, is_first);
    prepare_fullscreen(device, "post/bloom_up.frag", gpu::rgba16f);
    for (const VkFormat format : {gpu::rgba16f, gpu::rgba8})
        prepare_fullscreen(device, "post/add.frag", format, 0, gpu::additive);
}

}  // namespace chamfer::render
