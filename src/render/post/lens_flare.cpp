#include "draw/daylight.hpp"
#include "render/post/passes.hpp"
#include "render/scene/clouds.hpp"

namespace chamfer::render {

ImageId add_pass(const PostContext& post, ImageId picture, const draw::LensFlare& flare) {
    if (!post.depth || post.frame.camera->orthographic || post.sunlight == Vec3(0)) return picture;
    FrameGraph& graph = post.graph;
    const IVec2 size = graph.size(picture);
    const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    const draw::Camera camera{.rotation = post.frame.camera->rotation, .fov = post.frame.camera->fov};
    const Vec3 to_sun = draw::daylight_of(post.frame.environment).sun;
    const std::optional<Vec2> sun = camera.to_screen(to_sun, aspect);
    const Vec2 radius = draw::sun_radius / (2 * std::tan(camera.fov.radians / 2) * Vec2(aspect, 1));
    if (!sun || *sun != glm::clamp(*sun, -radius, 1.0f + radius)) return picture;

    const ImageId share = graph.add_fullscreen(
        {.name = "flare",
         .shader = "post/sun_share.frag",
         .reads = {{post.depth, gpu::nearest}, post.clouds ? Read{post.clouds} : Read{post.depth, gpu::nearest}},
         .writes = graph.create({1, 1}, gpu::rgba16f),
         .features = post.clouds ? 1u : 0u},
        std::array{*sun, radius, place_on_dome(to_sun)});
    const struct {
        Vec3 color;
        float aspect;
        Vec2 sun;
        float ghosts;
    } constants{glm::min(post.sunlight, 2.0f) * flare.intensity, aspect, *sun, flare.ghosts};
    // It is all soft, so a smaller image will do.
    const ImageId light = graph.add_fullscreen({.name = "flare",
                                                .shader = "post/flare.frag",
                                                .reads = {{share, gpu::nearest}},
                                                .writes = graph.create(size / (post.fine ? 2 : 3), gpu::rgba16f)},
                                               constants);
    return graph.add_fullscreen(
        {.name = "flare", .shader = "post/add.frag", .reads = {{light}}, .writes = picture, .blend = gpu::additive},
        1.0f);
}

void prepare_pass(gpu::Device& device, const draw::LensFlare&) {
    for (const std::uint32_t has_clouds : {0, 1})
        prepare_fullscreen(device, "post/sun_share.frag", gpu::rgba16f, has_clouds);
    prepare_fullscreen(device, "post/flare.frag", gpu::rgba16f);
    for (const VkFormat format : {gpu::rgba16f, gpu::rgba8})
        prepare_fullscreen(device, "post/add.frag", format, 0, gpu::additive);
}

}  // namespace chamfer::render
