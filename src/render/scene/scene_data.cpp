#include "render/scene/scene_data.hpp"

#include "render/shaders.hpp"

namespace chamfer::render {

draw::Frustum View::frustum() const {
    Mat4 volume = clip;
    if (for_shadows && to_viewer)
        for (int column = 0; column < 4; ++column) volume[column][2] *= 1e-4f;
    return draw::Frustum(volume);
}

Bounds View::relative(const Bounds& world) const {
    return {world.min - Vec3(origin), world.max - Vec3(origin)};
}

float View::pixel() const {
    return 2 / (glm::length(Vec3(clip[0][1], clip[1][1], clip[2][1])) * static_cast<float>(size.y));
}

void View::bind(gpu::Device& device, const Vec3& eye) const {
    const struct {
        Mat4 clip;
        Vec4 eye_offset, fraction;
    } block{clip, Vec4(glm::dvec3(eye) - origin, to_viewer ? 0 : pixel()),
            Vec4(glm::fract(origin), to_viewer ? pixel() : 0)};
    device.commands().bind(binding::view, device.stream_value(block));
}

gpu::Pipeline View::pipeline(const gpu::Code& vertex, std::uint32_t own_features) const {
    gpu::Pipeline pipeline{.vertex = vertex, .depth = gpu::Depth::test_and_write, .cull = gpu::Cull::back};
    pipeline.loose_features = feature::loose;
    pipeline.can_be_late = true;
    if (for_shadows) {
        pipeline.features =
            own_features & (feature::terrain | feature::cutout | feature::block_models | feature::flows);
        if (for_mirror) pipeline.features |= feature::liquid_tops;
        if (for_rain) pipeline.cull = gpu::Cull::none;
        if ((own_features & feature::cutout) != 0) {
            pipeline.fragment = built_in("scene/cutout_shadow.frag");
            pipeline.features |= own_features & (feature::places | feature::block_styles);
        }
        pipeline.clamp_depth = to_viewer && !for_mirror;
        return pipeline;
    }
    pipeline.fragment = built_in("scene/lit.frag");
    pipeline.features = features | own_features;
    // Leaving out what cannot matter saves compiling a variant.
    if ((own_features & feature::unlit) != 0)
        pipeline.features &=
            ~(feature::cascades | feature::lights | feature::detailed | feature::weather | feature::night_sight);
    if ((own_features & (feature::terrain | feature::blended)) == feature::blended)
        pipeline.features &= ~feature::weather;
    if ((own_features & feature::blended) != 0) {
        pipeline.blend = gpu::premultiplied;
        pipeline.depth = gpu::Depth::test;
        if (counts_veils && (own_features & feature::terrain) != 0) {
            pipeline.blend.source_alpha = VK_BLEND_FACTOR_ZERO;
            pipeline.blend.destination_alpha = VK_BLEND_FACTOR_ONE;
        }
    }
    if (debug == draw::DebugView::overdraw) {
        pipeline.blend = gpu::additive;
        pipeline.depth = gpu::Depth::ignore;
    }
    pipeline.wireframe = debug == draw::DebugView::wireframe;
    return pipeline;
}

Vec4 depth_terms(const draw::Camera& camera) {
    const Mat4 projection = camera.projection(1);
    return {camera.orthographic ? -1 : 0, projection[3][2], camera.orthographic ? 0 : 1, projection[2][2]};
}

}  // namespace chamfer::render
