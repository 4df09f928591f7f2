#include "editor/view/view.hpp"

namespace chamfer::editor {
namespace {

constexpr Angle field_of_view = degrees(55);
constexpr float nearest = 0.05f, furthest = 1e5f;
constexpr float flat_depth = 1e4f;

}  // namespace

std::optional<Vec2> View::project(const Point& point) const {
    return camera.to_screen(point, size.x / size.y).transform([&](const Vec2& at) { return corner + at * size; });
}

std::optional<std::pair<Vec2, Vec2>> View::project(Point from, Point to) const {
    const auto depth = [&](const Point& point) {
        return glm::dot(camera.offset_to(point), camera.forward()) - camera.near_m * 2;
    };
    if (depth(from) < depth(to)) std::swap(from, to);
    if (depth(from) <= 0) return std::nullopt;
    if (depth(to) < 0) to = glm::mix(from, to, depth(from) / (depth(from) - depth(to)));
    const auto start = project(from), end = project(to);
    return start && end ? std::optional(std::pair(*start, *end)) : std::nullopt;
}

Ray View::ray_through(const Vec2& pixel) const {
    return camera.ray_through((pixel - corner) / size, size.x / size.y);
}

float View::pixel_length(const Point& point) const {
    const float depth = std::max(glm::dot(camera.offset_to(point), camera.forward()), camera.near_m);
    return (camera.orthographic ? camera.height_m : 2 * depth * std::tan(camera.fov.radians / 2)) / size.y;
}

std::optional<Point> meet_plane(const Ray& ray, const Point& point, const Vec3& normal) {
    const float slope = glm::dot(ray.direction, normal);
    const float distance = glm::dot(Vec3(point - ray.origin), normal) / slope;
    if (std::abs(slope) < 0.01f || !(distance >= 0)) return std::nullopt;
    return ray.at(distance);
}

draw::Camera ViewCamera::camera() const {
    if (is_flat)
        return {.position = {pivot.x, pivot.y, -flat_depth},
                .rotation = Quat(0, 1, 0, 0),
                .orthographic = true,
                .height_m = distance,
                .far_m = 2 * flat_depth};
    const Quat rotation = glm::angleAxis(yaw, Vec3(0, 1, 0)) * glm::angleAxis(pitch, Vec3(1, 0, 0));
    return {.position = pivot + Point(rotation * Vec3(0, 0, distance)),
            .rotation = rotation,
            .fov = field_of_view,
            .near_m = std::min(0.1f, distance / 10)};
}

void ViewCamera::orbit(const Vec2& turn) {
    yaw -= turn.x;
    pitch = std::clamp(pitch - turn.y, -pi / 2, pi / 2);
}

void ViewCamera::look(const Vec2& turn) {
    const Point eye = camera().position;
    orbit(turn);
    pivot += eye - camera().position;
}

void ViewCamera::pan(const View& view, const Vec2& pixels) {
    pivot += camera().rotation * Vec3(-pixels.x, pixels.y, 0) * view.pixel_length(pivot);
}

void ViewCamera::zoom(const View& view, const Vec2& pixel, float notches) {
    const float wanted = std::clamp(distance * std::pow(0.85f, notches), nearest, furthest);
    const Point anchor = meet_plane(view.ray_through(pixel), pivot, camera().forward()).value_or(pivot);
    pivot = anchor + (pivot - anchor) * double{wanted / distance};
    distance = wanted;
}

void ViewCamera::fly(const Vec3& metres) {
    pivot += camera().rotation * Vec3(metres.x, 0, metres.z) + Vec3(0, metres.y, 0);
}

void ViewCamera::frame(const Bounds& box, float aspect, const Point& origin) {
    if (box.empty() || !std::isfinite(glm::length(box.size()))) return;
    pivot = origin + Point(box.centre());
    const float wanted = is_flat ? std::max({box.size().y, box.size().x / aspect, 64.0f}) * 1.2f
                                 : std::max(glm::length(box.size()), 2.0f) * 0.7f / std::sin(field_of_view.radians / 2);
    distance = std::clamp(wanted, nearest, furthest);
}

void ViewCamera::stand_behind(const draw::Camera& eye) {
    const Vec3 forward = eye.forward();
    yaw = std::atan2(-forward.x, -forward.z);
    pitch = std::min(std::asin(std::clamp(forward.y, -1.0f, 1.0f)), pitch);
    pivot = eye.position + Point(forward * (distance / 4));
}

}  // namespace chamfer::editor
