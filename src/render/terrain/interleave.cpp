#include "render/terrain/interleave.hpp"

namespace chamfer::render {
namespace {

bool covers(const Pane& pane, const VeilPlace& veil) {
    return glm::dot(pane.plane, Vec4(veil.centre, 1)) < 0 && pane.seen.max.z >= veil.seen.min.z;
}

}  // namespace

Bounds on_screen(const Mat4& clip, std::span<const Vec3> points) {
    constexpr float least_w = 1e-4f, nearest = 1e9f;
    Bounds seen;
    bool passes_eye = false;
    for (const Vec3& point : points) {
        const Vec4 at = clip * Vec4(point, 1);
        if (at.w > least_w) seen.add(Vec3(at) / at.w);
        passes_eye |= at.w <= least_w;
    }
    return passes_eye && !seen.empty() ? Bounds{{-1, -1, seen.min.z}, {1, 1, nearest}} : seen;
}

Bounds on_screen(const Mat4& clip, const Bounds& box) {
    std::array<Vec3, 8> corners;
    for (int i = 0; i < 8; ++i) corners[i] = glm::mix(box.min, box.max, glm::bvec3(i & 1, i & 2, i & 4));
    return on_screen(clip, corners);
}

bool share_pixels(const Bounds& a, const Bounds& b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

std::vector<std::uint32_t> interleave(std::span<const Pane> panes, std::span<const PaneGroup> groups,
                                      std::span<const VeilPlace> veils) {
    std::vector<std::uint32_t> least(panes.size()), most(panes.size(), veils.size());
    for (std::uint32_t rank = 0; rank < veils.size(); ++rank) {
        const VeilPlace& veil = veils[rank];
        std::uint32_t first_over = panes.size(), last_under = 0;
        for (const PaneGroup& group : groups) {
            if (!share_pixels(group.seen, veil.seen)) continue;
            for (std::uint32_t i = group.first; i < group.end; ++i) {
                if (!share_pixels(panes[i].seen, veil.seen)) continue;
                if (covers(panes[i], veil)) {
                    least[i] = rank + 1;
                    first_over = std::min(first_over, i);
                } else {
                    most[i] = std::min(most[i], rank);
                    last_under = i;
                }
            }
        }
        // Panes that go early for the veil's sake take those beside them along, which they may overlap.
        for (std::uint32_t i = first_over; i < last_under; ++i)
            if (!panes[i].seen.empty() && !covers(panes[i], veil)) most[i] = std::min(most[i], rank);
    }
    std::uint32_t reached = 0;
    for (std::size_t i = 0; i < panes.size(); ++i) {
        least[i] = std::max(least[i], std::min(reached, most[i]));
        reached = std::max(reached, least[i]);
    }
    return least;
}

}  // namespace chamfer::render
