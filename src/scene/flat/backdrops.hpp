#pragma once

#include "assets/tile_map.hpp"
#include "draw/corridor.hpp"
#include "draw/ground.hpp"
#include "draw/pipe.hpp"
#include "draw/scrolling.hpp"

// The pseudo-3D and scrolling effects, as components.
namespace chamfer::scene {

/// Behind what game.draw draws, unless told otherwise.
struct Backdrop : draw::Style {
    Backdrop() { z = -1; }
};

struct PipeComponent : draw::PipeSettings, Backdrop {
    std::shared_ptr<Texture> image;
    Vec2 drift{0};

    Result<> paint(draw::Painter& painter) const {
        PipeSettings now = *this;
        now.scroll += Vec2(glm::fract(glm::dvec2(drift) * painter.seconds()));
        if (image) draw::PipeView(now, painter.canvas.size).draw(painter, image, {0, 0}, *this);
        return {};
    }

    static constexpr std::string_view doc = PipeSettings::doc;
    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"image", &PipeComponent::image, "Its wall."},
                                         Field{"drift", &PipeComponent::drift, "How much it scrolls each second."}},
                              PipeSettings::fields(), Style::fields());
    }
};

struct CorridorComponent : draw::CorridorFlight, Backdrop {
    Result<> paint(draw::Painter& painter) const { return CorridorFlight::paint(painter, *this); }

    static constexpr std::string_view doc = CorridorSettings::doc;
    static constexpr auto fields() { return std::tuple_cat(CorridorFlight::fields(), Style::fields()); }
};

struct GroundComponent : draw::GroundPlane, Backdrop {
    std::shared_ptr<Texture> image;
    std::shared_ptr<TileMap> map;

    Result<> paint(draw::Painter& painter) {
        if (map) return GroundPlane::paint(painter, map, *this);
        if (image) GroundPlane::paint(painter, image, *this);
        return {};
    }

    static constexpr std::string_view doc = GroundSettings::doc;
    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"image", &GroundComponent::image, "The floor."},
                                         Field{"map", &GroundComponent::map, "The floor, in place of an image."}},
                              GroundSettings::fields(), Style::fields());
    }
};

struct ParallaxComponent : draw::ParallaxSettings, Backdrop {
    Vec2 scroll{0};

    static constexpr std::string_view doc = "Pictures that scroll at different rates as the 2D camera moves.";
    static constexpr auto fields() {
        return std::tuple_cat(ParallaxSettings::fields(),
                              std::tuple{Field{"scroll", &ParallaxComponent::scroll, "Added to the camera's."}},
                              Style::fields());
    }
};

struct RasterComponent : draw::RasterSettings, Backdrop {
    std::shared_ptr<Texture> image;

    Result<> paint(draw::Painter& painter) const {
        if (image) RasterSettings::paint(painter, image, {0, 0}, *this);
        return {};
    }

    static constexpr std::string_view doc = RasterSettings::doc;
    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"image", &RasterComponent::image, "What it shows."}},
                              RasterSettings::fields(), Style::fields());
    }
};

}  // namespace chamfer::scene
