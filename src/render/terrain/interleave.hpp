#pragma once

#include <span>

#include "core/math.hpp"

// Puts see-through meshes and particles among the blended faces of blocks. Places are counted from the view's origin.
namespace chamfer::render {

/// The box round some points on the screen, from -1 to 1, with their depths in z: nearer is greater.
Bounds on_screen(const Mat4& clip, std::span<const Vec3> points);
Bounds on_screen(const Mat4& clip, const Bounds& box);
bool share_pixels(const Bounds& a, const Bounds& b);

/// A blended face.
struct Pane {
    Bounds seen;    ///< As `on_screen` gives it; empty for a face that is known to meet no veil.
    Vec4 plane{0};  ///< Positive on the eye's side.
};
/// The panes from `first` up to `end` lie within `seen`.
struct PaneGroup {
    Bounds seen;
    std::uint32_t first = 0, end = 0;
};
struct VeilPlace {
    Bounds seen;
    Vec3 centre{0};
};

/// For each pane, how many of the veils are drawn before it. Both lists are back to front, and panes keep their order
/// unless a veil lies between two of them.
std::vector<std::uint32_t> interleave(std::span<const Pane> panes, std::span<const PaneGroup> groups,
                                      std::span<const VeilPlace> veils);

}  // namespace chamfer::render
