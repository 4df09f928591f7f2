#include "render/warm_up.hpp"

#include "render/scene/scene_data.hpp"
#include "render/shaders.hpp"

namespace chamfer::render {
namespace {

struct Variants {
    std::string_view shader;
    std::vector<std::uint32_t> features{0};
    gpu::Blend blend;
};

void prepare_fullscreen(gpu::Device& device, VkFormat format, std::initializer_list<Variants> passes) {
    for (const Variants& pass : passes)
        for (const std::uint32_t features : pass.features)
            device.prepare({.vertex = built_in("fullscreen.vert"),
                            .fragment = built_in(pass.shader),
                            .features = features,
                            .blend = pass.blend},
                           format);
}

}  // namespace

void prepare_picture_passes(gpu::Device& device) {
    prepare_fullscreen(device, gpu::rgba8,
                       {{"copy.frag"},
                        {"post/afterimage.frag"},
                        {"post/fxaa.frag"},
                        {"post/add.frag", {0}, gpu::additive},
                        {"post/tone_map.frag", {4, 5, 6}},
                        {"post/grade.frag", {0, 2, 3, 4, 6, 7}}});
    prepare_fullscreen(device, gpu::rgba16f, {{"post/bloom_down.frag", {0, 1}}, {"post/bloom_up.frag"}});
}

void prepare_scene_passes(gpu::Device& device) {
    prepare_fullscreen(device, gpu::rgba8, {{"post/tone_map.frag", {0, 1, 2, 8, 9, 10}}});
    prepare_fullscreen(
        device, gpu::rgba16f,
        {{"copy.frag"}, {"post/add.frag", {0}, gpu::additive}, {"post/sun_share.frag", {0, 1}}, {"post/flare.frag"}});
    for (const std::string_view shader :
         {"scene/clouds.comp", "scene/soften.comp", "scene/solid.comp", "scene/mirror.comp", "scene/add_shafts.comp",
          "post/temporal.comp", "post/sharpen.comp"})
        device.prepare(built_in(shader), 0);
    for (const std::string_view shader : {"scene/contact.comp", "scene/shafts.comp"})
        device.prepare(built_in(shader), feature::mist);
    for (const std::uint32_t from_image : {0, 1}) device.prepare(built_in("terrain/depth_pyramid.comp"), from_image);
    // Four phases, which sort by shader or do not.
    for (std::uint32_t phase = 0; phase < 8; ++phase)
        for (const std::uint32_t models : {0U, std::uint32_t{feature::block_models}})
            device.prepare(built_in("terrain/cull.comp"), phase | models);
}

}  // namespace chamfer::render
