#pragma once

#include <span>

#include "assets/surface.hpp"

// A small rasteriser for icons. They are ordinary images that a game may read, so no GPU has a part in them.
namespace chamfer::draw {

struct IconOptions {
    int size = 96;
    Angle yaw;
    Angle pitch = degrees(30);

    static constexpr std::string_view doc = "How an icon shows its subject.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"size", &IconOptions::size, "The side of the image.", {.min = 4, .max = 512, .unit = "px"}},
            Field{"yaw", &IconOptions::yaw, "Turns the subject from its usual three-quarter view."},
            Field{"pitch", &IconOptions::pitch, "How far down it is looked at.", {.min = -90, .max = 90}}};
    }
};

/// Colours are sRGB.
struct IconSurface {
    std::shared_ptr<const Image> image, overlay, glow_map;  ///< Each may be null.
    Vec4 color{1}, overlay_color{1};
    Vec3 glow{0};
    AlphaMode alpha = AlphaMode::opaque;
    bool is_two_sided = false, is_lit = true;
};

struct IconCorner {
    Vec3 position{0}, normal{0};  ///< A normal of zero is that of the triangle.
    Vec2 uv{0};
    Vec4 color{1};
};

struct IconSubject {
    struct Triangle {
        std::array<IconCorner, 3> corners;  ///< Anticlockwise from outside.
        std::size_t surface = 0;
    };
    std::vector<IconSurface> surfaces;
    std::vector<Triangle> triangles;
    std::vector<Vec3> frame;  ///< Points that the picture must hold as well.
    Angle facing;             ///< The turn about Y that shows its front and one side.
};

/// Seen without perspective, lit from the upper left, as large as fits, on transparency.
Image paint_icon(const IconSubject& subject, const IconOptions& options);

}  // namespace chamfer::draw
