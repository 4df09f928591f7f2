#pragma once

#include "scene/walking/walker.hpp"

// How a walker gets toward the next step of its route. Null is no step: it stays.
namespace chamfer::scene {

void read_gait(const Character& character, Walker& walker);
void steer(Character& character, const Walker& walker, const Point& feet, const voxel::PathStep* step);
/// One sixtieth of a second with no character: the route says where there is room, and a ray where the ground is.
Point stride(const voxel::World& world, Walker& walker, const Point& feet, const voxel::PathStep* step);
void turn_toward(Transform& transform, const Vec3& way);

}  // namespace chamfer::scene
