#pragma once

#include "draw/sprite.hpp"

namespace chamfer {
struct TileMap;
}

namespace chamfer::draw {

/// Lengths are in the pixels of what lies on the ground.
struct GroundSettings {
    Vec2 position{0};
    Angle heading;
    float height = 32;
    std::optional<float> horizon;
    Angle fov = degrees(70);
    bool wrap = true;
    std::optional<float> ceiling;
    std::shared_ptr<Texture> ceiling_image;
    Color fog{0, 0, 0, 0};
    float fog_start = 300;
    float fog_end = 1000;

    /// The point of the floor, or above the horizon the ceiling, that a pixel shows. Not wrapped.
    [[nodiscard]] std::optional<Vec2> to_texture(Vec2 pixel, Vec2 screen) const;
    /// Where a point `z` above the floor appears, and how much it is enlarged. Nothing at or behind the eye.
    [[nodiscard]] std::optional<Vec3> to_screen(Vec3 point, Vec2 screen) const;
    [[nodiscard]] Result<> check() const;

    static constexpr std::string_view doc = "An image or tile map as a floor in perspective.";
    static constexpr auto fields() {
        using G = GroundSettings;
        constexpr FieldOptions length{.min = 0, .max = 1e6, .unit = "px"};
        return std::tuple{
            Field{"position", &G::position, "The pixel of the floor that the eye is over.", {.unit = "px"}},
            Field{"heading", &G::heading, "Clockwise from looking towards the top of the image."},
            Field{"height", &G::height, "Of the eye above the floor.", {.min = 0.01, .max = 1e6, .unit = "px"}},
            Field{"horizon", &G::horizon, "Its row on screen; by default a third of the way down.", {.unit = "px"}},
            Field{"fov", &G::fov, "The angle of view, from side to side.", {.min = 1, .max = 170}},
            Field{"wrap", &G::wrap, "Repeats the floor without end."},
            Field{"ceiling", &G::ceiling, "The height of a ceiling above the floor, if there is one.", length},
            Field{"ceiling_image", &G::ceiling_image, "By default the ceiling looks like the floor."},
            Field{"fog", &G::fog, "What distance fades to; by default, to nothing."},
            Field{"fog_start", &G::fog_start, "How far ahead the fog begins.", length},
            Field{"fog_end", &G::fog_end, "How far ahead it hides everything.", length}};
    }
};

/// Draws a ground, and keeps the picture of a map between frames.
class GroundPlane : public GroundSettings {
public:
    void paint(Painter& painter, const std::shared_ptr<Texture>& image, const Style& style) const;
    Result<> paint(Painter& painter, const std::shared_ptr<TileMap>& map, const Style& style);

private:
    /// `image` covers `area` of the floor.
    void paint(Painter& painter, const std::shared_ptr<Texture>& image, const Rect& area, Wrap beyond,
               const Style& style) const;

    struct MapState {
        std::shared_ptr<TileMap> map;
        std::uint32_t revision = 0;
        Vec4 area{0};
        bool wrap = false;
        std::uint64_t animation = 0;

        bool operator==(const MapState&) const = default;
    };
    MapState pictured_;
    std::shared_ptr<Texture> picture_;
};

}  // namespace chamfer::draw
