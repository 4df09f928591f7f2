#include "draw/shadow_views.hpp"

namespace chamfer::draw {

Mat4 Cascade::clip() const {
    const Camera camera{.rotation = rotation,
                        .orthographic = true,
                        .height_m = 2 * radius_m,
                        .near_m = -half_depth_m,
                        .far_m = half_depth_m};
    return camera.clip_from_offset(1);
}

std::vector<Cascade> place_cascades(const Camera& camera, float aspect, const CascadePlan& plan) {
    const Quat rotation = Camera::looking_at(plan.to_light, Vec3(0)).rotation;
    const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
    const float ratio = plan.count > 2 ? 3 : 4;
    std::vector<Cascade> cascades;
    for (int index = 0; index < plan.count; ++index) {
        const float reach = (plan.far_m - plan.near_m) / std::pow(ratio, static_cast<float>(plan.count - 1 - index));
        float radius = 0.7f * reach;
        float ahead = plan.near_m + 0.45f * reach;
        if (camera.orthographic) {
            // All that such a camera sees is equally large, so the cascades share their middle.
            radius = 0.7f * camera.height_m * std::max(aspect, 1.0f) *
                     std::exp2(static_cast<float>(index - (plan.count > 1)));
            if (index == plan.count - 1) radius *= 1.5f;
            ahead = (plan.near_m + plan.far_m) / 2;
        }
        const int stride_texels = plan.size / 16;
        const double stride = 2.0 * radius / plan.size * stride_texels;
        const glm::dvec3 wanted = camera.position + glm::dvec3(camera.forward() * ahead);
        cascades.push_back({axes * (glm::round(wanted * axes / stride) * stride), rotation, radius, 3 * radius});
    }
    return cascades;
}

}  // namespace chamfer::draw
