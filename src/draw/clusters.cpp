#include "draw/clusters.hpp"

namespace chamfer::draw {
namespace {

float slice_at(float metres) {
    return 4 * std::log2(std::max(metres, 1.0f));
}

/// The columns, rows and slices that a ball touches, given its centre in view space.
Bounds clusters_of(const Vec3& centre, float radius, const Camera& camera, const Mat4& projection) {
    const float nearest = std::max(-centre.z - radius, camera.near_m), furthest = std::max(-centre.z + radius, nearest);
    Bounds box;
    for (const float depth : {nearest, furthest}) {
        for (const float side : {-radius, radius}) {
            const Vec4 clip = projection * Vec4(Vec2(centre) + side, -depth, 1);
            box.add(Vec3((Vec2(clip) / clip.w * 0.5f + 0.5f) * static_cast<float>(cluster_side), slice_at(depth)));
        }
    }
    return {glm::clamp(box.min, 0.0f, cluster_side - 1.0f), glm::clamp(box.max, 0.0f, cluster_side - 1.0f)};
}

}  // namespace

LightClusters cluster_lights(std::span<const LightDraw> lights, const Camera& camera, float aspect) {
    LightClusters clusters;
    const Frustum frustum(camera.clip_from_offset(aspect));
    for (const LightDraw& one : lights) {
        const Vec3 offset = camera.offset_to(one.position);
        if (one.light.intensity > 0 && frustum.touches({offset - one.light.range_m, offset + one.light.range_m}))
            clusters.lights.push_back(&one);
    }
    std::ranges::sort(clusters.lights, {}, [&](const LightDraw* one) {
        return std::pair(glm::length(camera.offset_to(one->position)), one);
    });
    clusters.lights.resize(std::min(clusters.lights.size(), max_visible_lights));

    clusters.words = static_cast<int>(clusters.lights.size() + 31) / 32;
    clusters.bits.resize(3 * cluster_side * clusters.words);
    const Mat4 projection = camera.projection(aspect);
    for (std::size_t i = 0; i < clusters.lights.size(); ++i) {
        const LightDraw& one = *clusters.lights[i];
        const Vec3 centre = glm::conjugate(camera.rotation) * camera.offset_to(one.position);
        const Bounds box = clusters_of(centre, one.light.range_m, camera, projection);
        for (int axis = 0; axis < 3; ++axis)
            for (int at = 0; at < cluster_side; ++at)
                if (at + 1 > box.min[axis] && at <= box.max[axis])
                    clusters.bits[(axis * cluster_side + at) * clusters.words + i / 32] |= 1u << i % 32;
    }
    return clusters;
}

}  // namespace chamfer::draw
