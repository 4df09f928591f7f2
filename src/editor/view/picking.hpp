#pragma once

#include "draw/frame.hpp"
#include "draw/painter.hpp"
#include "editor/view/view.hpp"
#include "scene/scene.hpp"
#include "voxel/raycast.hpp"

namespace chamfer::editor {

/// The box that an entity fills, in its own space. Empty for one that draws nothing, which shows as a marker.
struct Outline {
    EntityId entity;
    WorldMatrix matrix{1};
    Bounds box;

    [[nodiscard]] Point origin() const { return matrix[3]; }
    /// Along the world's axes.
    [[nodiscard]] Bounds bounds_from(const Point& origin) const;
};
/// One for each entity, in the order of their ids.
std::vector<Outline> outlines_of(const scene::Scene& scene, const draw::Frame& frame);

/// The same for the 2D view, with those that draw something last, from back to front.
std::vector<Outline> flat_outlines_of(const scene::Scene& scene, draw::Painter& painter);

/// The terrain under a ray, or else the level plane at height 0, which has air for its material.
std::optional<voxel::CellHit> hit_ground(const voxel::World& world, const Ray& ray);

/// The entity at a pixel, unless terrain hides it. Markers are this many pixels in radius, and always on top.
EntityId pick(const View& view, const Vec2& pixel, const draw::Frame& frame, std::span<const Outline> outlines,
              float marker_radius);
/// Those whose middles lie between two pixels.
std::vector<EntityId> pick_within(const View& view, const Vec2& one, const Vec2& another,
                                  std::span<const Outline> outlines);

}  // namespace chamfer::editor
