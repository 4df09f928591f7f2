#pragma once

#include "assets/mesh.hpp"
#include "assets/surface.hpp"
#include "render/studio.hpp"
#include "voxel/world.hpp"

namespace chamfer::test {

/// A frame with no post chain, clouds or haze, whose pixels can be worked out by hand.
draw::Frame plain_frame(const Vec3& eye, const Vec3& target);
/// The same, with a sky of one colour and no sun.
draw::Frame furnace_frame(const Vec3& eye, const Vec3& target, Color sky);

draw::MeshDraw shape(Mesh mesh, const Surface& surface, const Vec3& position = Vec3(0), const Vec3& scale = Vec3(1),
                     const Quat& rotation = {1, 0, 0, 0});
/// A matt, white floor at y = 0.
draw::MeshDraw floor_of(float side);
std::shared_ptr<Texture> texture_of(Image image, Sampling sampling = {.filter = Filter::nearest});

/// The pixel at which a point shows.
Pixel pixel_at(const Image& image, const draw::Frame& frame, const Vec3& point);
/// The opaque pixel that this much light gives with no tone map.
Pixel pixel_of(const Vec3& linear);
int count_pixels(const Image& image, const std::function<bool(Pixel)>& test);

}  // namespace chamfer::test
