#include "editor/ui/damage.hpp"

#include <algorithm>

namespace chamfer::editor {
namespace {

using render::Overlay;

struct Triangle {
    const Overlay::Batch* batch;
    std::array<const Overlay::Vertex*, 3> corners;

    bool operator==(const Triangle& other) const {
        const auto alike = [](const Overlay::Vertex* a, const Overlay::Vertex* b) {
            return a->position == b->position && a->uv == b->uv && a->color == b->color;
        };
        return batch->texture == other.batch->texture && batch->clip_min == other.batch->clip_min &&
               batch->clip_max == other.batch->clip_max && std::ranges::equal(corners, other.corners, alike);
    }
};

std::vector<Triangle> triangles_of(const Overlay& overlay) {
    std::vector<Triangle> triangles;
    triangles.reserve(overlay.indices.size() / 3);
    for (const Overlay::Batch& batch : overlay.batches) {
        const auto corner = [&](std::uint32_t i) {
            return &overlay.vertices[overlay.indices[batch.first_index + i] + batch.first_vertex];
        };
        for (std::uint32_t i = 0; i + 2 < batch.index_count; i += 3)
            triangles.push_back({&batch, {corner(i), corner(i + 1), corner(i + 2)}});
    }
    return triangles;
}

}  // namespace

std::optional<Overlay::Area> damage_between(const Overlay& old, const Overlay& fresh, bool has_new_picture) {
    Bounds box;
    const auto add = [&](const Triangle& triangle) {
        for (const Overlay::Vertex* corner : triangle.corners)
            box.add({glm::clamp(corner->position, Vec2(triangle.batch->clip_min), Vec2(triangle.batch->clip_max)), 0});
    };
    const std::vector<Triangle> before = triangles_of(old), after = triangles_of(fresh);
    // What lies between the start and the end that they have in common.
    const auto [old_start, new_start] = std::ranges::mismatch(before, after);
    const auto [old_end, new_end] = std::mismatch(before.rbegin(), std::reverse_iterator(old_start), after.rbegin(),
                                                  std::reverse_iterator(new_start));
    std::for_each(old_start, old_end.base(), add);
    std::for_each(new_start, new_end.base(), add);
    for (const Triangle& triangle : after)
        if (has_new_picture && !triangle.batch->texture) add(triangle);
    if (box.empty()) return std::nullopt;
    return Overlay::Area{glm::floor(Vec2(box.min)), glm::ceil(Vec2(box.max))};
}

}  // namespace chamfer::editor
