#include "draw/icon_painter.hpp"

namespace chamfer::draw {
namespace {

constexpr int samples_across = 2;

Vec4 texel_of(const std::shared_ptr<const Image>& image, Vec2 uv) {
    if (!image || !std::isfinite(uv.x + uv.y)) return Vec4(1);
    const IVec2 at = glm::min(IVec2(glm::fract(uv) * Vec2(image->size())), image->size() - 1);
    const Pixel pixel = image->at(at.x, at.y);
    return Vec4(pixel.r, pixel.g, pixel.b, pixel.a) / 255.0f;
}

/// The normal is in the eye's space. The result is not premultiplied.
Vec4 shade_icon(const IconSurface& surface, Vec2 uv, const Vec4& tint, const Vec3& normal) {
    Vec4 color = texel_of(surface.image, uv) * surface.color * tint;
    if (surface.overlay) {
        const Vec4 over = texel_of(surface.overlay, uv) * surface.overlay_color;
        color = glm::mix(color, Vec4(Vec3(over), 1), over.a);
    }
    const float light = 0.5f + 0.56f * std::max(glm::dot(normal, Vec3(-0.36f, 0.66f, 0.66f)), 0.0f);
    const Vec3 glow = surface.glow * Vec3(texel_of(surface.glow_map, uv));
    const Vec3 lit =
        glm::max(Vec3(color) * (surface.is_lit ? light : 1), glow * (surface.glow_map ? Vec3(1) : Vec3(color)));
    const float alpha = surface.alpha == AlphaMode::blend                       ? color.a
                        : surface.alpha == AlphaMode::opaque || color.a >= 0.5f ? 1.0f
                                                                                : 0.0f;
    return glm::clamp(Vec4(lit, alpha), 0.0f, 1.0f);
}

class IconCanvas {
public:
    explicit IconCanvas(int side) : side_(side), colors_(1UZ * side * side), depths_(colors_.size(), -INFINITY) {}

    /// The corners are in samples from the top left, with Z toward the eye.
    void add(std::array<IconCorner, 3> corners, const IconSurface& surface) {
        const auto area_of = [](Vec2 a, Vec2 b, Vec2 c) {
            return (c.x - a.x) * (b.y - a.y) - (b.x - a.x) * (c.y - a.y);
        };
        const Vec2 a = corners[0].position, b = corners[1].position, c = corners[2].position;
        const float area = area_of(a, b, c);
        if (!(std::abs(area) > 0) || !std::isfinite(area) || (area < 0 && !surface.is_two_sided)) return;
        const IVec2 low = glm::max(glm::min(a, glm::min(b, c)), 0.0f);
        const IVec2 high = glm::min(glm::max(a, glm::max(b, c)), static_cast<float>(side_ - 1));
        for (int y = low.y; y <= high.y; ++y)
            for (int x = low.x; x <= high.x; ++x) {
                // Off the middle, so that no sample lies on an edge that two triangles share.
                const Vec2 at = Vec2(x, y) + Vec2(0.5013f, 0.4971f);
                const Vec3 share = Vec3(area_of(b, c, at), area_of(c, a, at), area_of(a, b, at)) / area;
                if (std::min({share.x, share.y, share.z}) < 0) continue;
                const auto mixed = [&](auto member) {
                    return corners[0].*member * share.x + corners[1].*member * share.y + corners[2].*member * share.z;
                };
                const std::size_t index = 1UZ * y * side_ + x;
                const float depth = mixed(&IconCorner::position).z;
                if (depth < depths_[index]) continue;
                const Vec3 normal = mixed(&IconCorner::normal) * (area < 0 ? -1.0f : 1.0f);
                const Vec4 color = shade_icon(surface, mixed(&IconCorner::uv), mixed(&IconCorner::color),
                                              normal / std::max(glm::length(normal), 1e-12f));
                colors_[index] = glm::mix(colors_[index], Vec4(Vec3(color), 1), color.a);
                if (color.a == 1) depths_[index] = depth;
            }
    }

    [[nodiscard]] Image resolved() const {
        Image image = Image::filled(IVec2(side_ / samples_across));
        for (int y = 0; y < image.height; ++y)
            for (int x = 0; x < image.width; ++x) {
                Vec4 sum(0);
                for (int i = 0; i < samples_across * samples_across; ++i)
                    sum += colors_[1UZ * (y * samples_across + i / samples_across) * side_ + x * samples_across +
                                   i % samples_across];
                if (!(sum.a > 0)) continue;
                const glm::u8vec4 bytes = glm::round(
                    glm::min(Vec4(Vec3(sum) / sum.a, sum.a / (samples_across * samples_across)), 1.0f) * 255.0f);
                image.at(x, y) = {bytes.r, bytes.g, bytes.b, bytes.a};
            }
        return image;
    }

private:
    int side_;
    std::vector<Vec4> colors_;  ///< Premultiplied.
    std::vector<float> depths_;
};

}  // namespace

Image paint_icon(const IconSubject& subject, const IconOptions& options) {
    const Mat3 turn = glm::mat3_cast(glm::angleAxis(options.pitch.radians, Vec3(1, 0, 0)) *
                                     glm::angleAxis(subject.facing.radians + options.yaw.radians, Vec3(0, 1, 0)));
    Bounds seen;
    for (const Vec3& point : subject.frame) seen.add(turn * point);
    for (const IconSubject::Triangle& triangle : subject.triangles)
        for (const IconCorner& corner : triangle.corners) seen.add(turn * corner.position);
    const auto side = static_cast<float>(options.size * samples_across);
    const float scale = side / std::max(seen.size().x, seen.size().y);

    // What is see-through comes last, from the back.
    std::vector<std::pair<float, const IconSubject::Triangle*>> order;
    for (const IconSubject::Triangle& triangle : subject.triangles) {
        const auto& [a, b, c] = triangle.corners;
        const float depth = (turn * (a.position + b.position + c.position)).z;
        if (std::isfinite(depth))
            order.emplace_back(subject.surfaces[triangle.surface].alpha == AlphaMode::blend ? depth : -INFINITY,
                               &triangle);
    }
    std::ranges::stable_sort(order, {}, [](const auto& entry) { return entry.first; });
    IconCanvas canvas(options.size * samples_across);
    for (const auto& [depth, triangle] : order) {
        std::array<IconCorner, 3> corners = triangle->corners;
        const Vec3 flat =
            glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
        for (IconCorner& corner : corners) {
            corner.normal = turn * (corner.normal == Vec3(0) ? glm::normalize(flat) : corner.normal);
            corner.position = (turn * corner.position - seen.centre()) * Vec3(scale, -scale, scale) + side / 2;
        }
        canvas.add(corners, subject.surfaces[triangle->surface]);
    }
    return canvas.resolved();
}

}  // namespace chamfer::draw
