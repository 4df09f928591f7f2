#include "draw/shapes.hpp"

#include <algorithm>

namespace chamfer::draw {
namespace {

float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

void fill(Painter& painter, std::array<Vec2, 4> corners, const Style& style) {
    for (Vec2& corner : corners) corner = painter.transform()(corner);
    painter.add({.blend = style.blend}, style.z, {.corners = corners, .color = premultiplied(style.color)});
}

/// A `radius` below 0 cuts the corners straight.
void smooth_box(Painter& painter, const Affine& placement, Vec2 half, float radius, float line, const Style& style) {
    const float pixels = placement.magnification() * painter.surface_density();
    if (!(pixels > 0)) return;
    const Vec2 reach = half + 1 / pixels;
    painter.add({.fill = Fill::rounded, .blend = style.blend}, style.z, placement, {-reach, reach},
                Vec4(reach, std::copysign(std::min({std::abs(radius), half.x, half.y}), radius), line) * pixels,
                premultiplied(style.color));
}

void stroke(Painter& painter, std::span<const Vec2> given, bool closed, const ShapeOptions& options) {
    std::vector<Vec2> points;
    std::ranges::unique_copy(given, std::back_inserter(points));
    if (closed && points.size() > 1 && points.front() == points.back()) points.pop_back();
    const std::size_t count = points.size();
    if (count < 2) return;

    const auto normal_after = [&](std::size_t i) {
        const Vec2 along = glm::normalize(points[(i + 1) % count] - points[i]);
        return Vec2(-along.y, along.x);
    };
    const auto mitre = [&](std::size_t i) {
        const Vec2 before = normal_after(i > 0 ? i - 1 : (closed ? count - 1 : 0));
        const Vec2 after = closed || i + 1 < count ? normal_after(i) : before;
        // The floor keeps the spike at a sharp corner short.
        return (before + after) / std::max(1 + glm::dot(before, after), 0.25f) * (options.line / 2);
    };
    for (std::size_t i = 0; i < (closed ? count : count - 1); ++i) {
        const std::size_t next = (i + 1) % count;
        const Vec2 start = mitre(i);
        const Vec2 end = mitre(next);
        fill(painter, {points[i] - start, points[next] - end, points[i] + start, points[next] + end}, options);
    }
}

bool is_ear(std::span<const Vec2> ring, Vec2 a, Vec2 b, Vec2 c) {
    return cross(b - a, c - b) >= 0 && std::ranges::none_of(ring, [&](Vec2 p) {
               return p != a && p != b && p != c && cross(b - a, p - a) >= 0 && cross(c - b, p - b) >= 0 &&
                      cross(a - c, p - c) >= 0;
           });
}

std::vector<std::array<Vec2, 3>> ears_of(std::vector<Vec2> ring) {
    float area = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) area += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    if (area < 0) std::ranges::reverse(ring);
    std::vector<std::array<Vec2, 3>> ears;
    // A ring that crosses itself can run out of ears; then any corner is cut.
    for (std::size_t i = 0, misses = 0; ring.size() >= 3; i %= ring.size()) {
        const Vec2 before = ring[(i + ring.size() - 1) % ring.size()];
        const Vec2 after = ring[(i + 1) % ring.size()];
        if (misses < ring.size() && !is_ear(ring, before, ring[i], after)) {
            ++misses;
            ++i;
            continue;
        }
        ears.push_back({before, ring[i], after});
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
        if (misses < ring.size()) misses = 0;
    }
    return ears;
}

}  // namespace

void rectangle(Painter& painter, const Rect& box, const ShapeOptions& options) {
    const Vec2 half = glm::abs(box.size()) / 2.0f;
    if (options.radius > 0 || options.angle.radians != 0) {
        smooth_box(painter, painter.transform() * Affine::of(box.centre(), options.angle), half,
                   options.corners == Corners::cut ? -options.radius : options.radius, options.line, options);
        return;
    }
    const auto bar = [&](Vec2 min, Vec2 max) {
        fill(painter, {min, Vec2(max.x, min.y), Vec2(min.x, max.y), max}, options);
    };
    const Vec2 min = glm::min(box.min, box.max);
    const Vec2 max = glm::max(box.min, box.max);
    const float width = options.line;
    if (width == 0 || width >= std::min(half.x, half.y)) {
        bar(min, max);
        return;
    }
    bar(min, {max.x, min.y + width});
    bar({min.x, max.y - width}, max);
    bar({min.x, min.y + width}, {min.x + width, max.y - width});
    bar({max.x - width, min.y + width}, {max.x, max.y - width});
}

void circle(Painter& painter, Vec2 centre, float radius, const ShapeOptions& options) {
    if (radius > 0)
        smooth_box(painter, painter.transform() * Affine::moved(centre), Vec2(radius), radius, options.line, options);
}

void ellipse(Painter& painter, Vec2 centre, Vec2 radii, const ShapeOptions& options) {
    const float least = std::min(radii.x, radii.y);
    if (!(least > 0)) return;
    const Affine placement = Affine::of(centre, options.angle, radii / least);
    if (options.line == 0) {
        smooth_box(painter, painter.transform() * placement, Vec2(least), least, 0, options);
        return;
    }
    std::array<Vec2, 96> rim{};
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const float turn = 2 * pi * static_cast<float>(i) / rim.size();
        rim[i] = placement(least * Vec2(std::cos(turn), std::sin(turn)));
    }
    stroke(painter, rim, true, options);
}

void line(Painter& painter, Vec2 from, Vec2 to, const ShapeOptions& options) {
    const Vec2 along = to - from;
    // Level and upright lines stay crisp.
    if (along.x == 0 || along.y == 0) {
        polyline(painter, std::array{from, to}, options);
        return;
    }
    const Affine placement = Affine::of((from + to) / 2.0f, {std::atan2(along.y, along.x)});
    smooth_box(painter, painter.transform() * placement,
               Vec2(glm::length(along), options.line > 0 ? options.line : 1) / 2.0f, 0, 0, options);
}

void polyline(Painter& painter, std::span<const Vec2> points, const ShapeOptions& options) {
    ShapeOptions stroked = options;
    if (stroked.line == 0) stroked.line = 1;
    stroke(painter, points, false, stroked);
}

Result<> polygon(Painter& painter, std::span<const Vec2> corners, const ShapeOptions& options) {
    if (corners.size() < 3 || corners.size() > max_polygon_corners)
        return fail(fmt::format("a polygon has 3 to {} corners, not {}", max_polygon_corners, corners.size()));
    if (options.line > 0)
        stroke(painter, corners, true, options);
    else
        for (const auto& [a, b, c] : ears_of({corners.begin(), corners.end()})) fill(painter, {a, b, c, c}, options);
    return {};
}

std::vector<std::vector<Vec2>> convex_parts(std::vector<Vec2> ring) {
    ring.erase(std::ranges::unique(ring).begin(), ring.end());
    if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
    bool turns_left = false, turns_right = false;
    float turned = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 corner = ring[(i + 1) % ring.size()], in = corner - ring[i],
                   out = ring[(i + 2) % ring.size()] - corner;
        turns_left |= cross(in, out) < 0;
        turns_right |= cross(in, out) > 0;
        turned += std::abs(std::atan2(cross(in, out), glm::dot(in, out)));
    }
    if (turns_left != turns_right && turned < 2.5f * pi) return {std::move(ring)};
    std::vector<std::vector<Vec2>> parts;
    for (const auto& [a, b, c] : ears_of(std::move(ring)))
        if (std::abs(cross(b - a, c - b)) > 1e-3f) parts.push_back({a, b, c});
    return parts;
}

}  // namespace chamfer::draw
