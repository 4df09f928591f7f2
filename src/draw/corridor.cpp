#include "draw/corridor.hpp"

#include <algorithm>

namespace chamfer::draw {

std::vector<Wall> CorridorFlight::walls() const {
    if (walls_) return *walls_;
    std::vector<Wall> first(count);
    for (int i = 0; i < count; ++i)
        first[i] = {.z = start + static_cast<float>(i) * length / static_cast<float>(count),
                    .image = i % std::max(static_cast<int>(images.size()), 1) + 1};
    return first;
}

void CorridorFlight::restart() {
    walls_.reset();
    draining_ = false;
}

void CorridorFlight::update() {
    const float nearest = focal - overshoot;
    std::vector<Wall> left;
    for (Wall wall : walls()) {
        wall.x += velocity.x;
        wall.y += velocity.y;
        wall.z += velocity.z;
        wall.angle.radians += spin.radians;
        const bool has_passed = wall.z < nearest;
        const bool has_receded = velocity.z > 0 && wall.z >= nearest + length;
        if (has_passed || has_receded) {
            if (draining_) continue;
            wall.z -= length * std::floor((wall.z - nearest) / length);
            wall.x = wall.y = 0;
        }
        left.push_back(wall);
    }
    walls_ = std::move(left);
}

std::optional<Vec3> CorridorFlight::to_screen(Vec3 point, Vec2 screen) const {
    if (point.z <= 0) return std::nullopt;
    return Vec3(screen / 2.0f + focal * (offset + Vec2(point)) / point.z, focal / point.z);
}

Vec2 CorridorFlight::from_screen(Vec2 pixel, float z, Vec2 screen) const {
    return (pixel - screen / 2.0f) * z / focal - offset;
}

float CorridorFlight::brightness(float z) const {
    return std::clamp(1 - (z - fade_start) / fade_length, 0.0f, 1.0f);
}

Result<> CorridorFlight::paint(Painter& painter, const Style& style) const {
    if (images.empty()) return {};
    std::vector<Wall> far_to_near = walls();
    std::ranges::stable_sort(far_to_near, std::greater(), &Wall::z);
    for (const Wall& wall : far_to_near) {
        const std::optional<Vec3> seen = to_screen({wall.x, wall.y, wall.z}, painter.surface_size());
        const std::shared_ptr<Texture>& picture = images[(wall.image - 1) % images.size()];
        if (!seen || !picture) continue;
        SpriteOptions options{style, {Vec2(seen->z * scale)}, wall.angle};
        options.centered = true;
        for (float* channel : {&options.color.r, &options.color.g, &options.color.b}) *channel *= brightness(wall.z);
        TRY(image(painter, picture, *seen, options));
    }
    return {};
}

}  // namespace chamfer::draw
