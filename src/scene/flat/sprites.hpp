#pragma once

#include "draw/text.hpp"
#include "draw/tile_map.hpp"
#include "scene/flat/backdrops.hpp"

// The components of a 2D world, and its camera.
namespace chamfer::scene {

struct Sprite : draw::SpriteOptions {
    std::shared_ptr<Texture> image;
    std::optional<SheetLayout> sheet;

    Result<> paint(draw::Painter& painter) const {
        if (!image) return {};
        return draw::image(painter, image, {0, 0}, *this, sheet ? &*sheet : nullptr);
    }

    static constexpr std::string_view doc = "A 2D image at the entity's x and y.";
    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"image", &Sprite::image, "What it shows."},
                                         Field{"sheet", &Sprite::sheet, "Cuts the image into frames."}},
                              SpriteOptions::fields());
    }
};

struct Label : draw::TextOptions {
    std::string text;

    Result<> paint(draw::Painter& painter) const { return draw::text(painter, text, {0, 0}, *this); }

    static constexpr std::string_view doc = "2D text at the entity's x and y.";
    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"text", &Label::text, "What it says."}}, TextOptions::fields());
    }
};

struct TileMapComponent : draw::TileMapOptions {
    std::shared_ptr<TileMap> map;

    TileMapComponent() { z = Backdrop().z; }
    Result<> paint(draw::Painter& painter) const {
        return map ? draw::tile_map(painter, *map, {0, 0}, *this) : Result<>();
    }

    static constexpr std::string_view doc = "A tile map from the entity's x and y.";
    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"map", &TileMapComponent::map, "What it shows."}},
                              TileMapOptions::fields());
    }
};

struct Camera2dComponent {
    float zoom = 1;
    bool active = true;

    static constexpr std::string_view doc =
        "Puts the entity in the middle of the view of sprites, labels and tile maps.";
    static constexpr auto fields() {
        return std::tuple{Field{"zoom", &Camera2dComponent::zoom, "Above 1 enlarges.", {.min = 1e-4, .max = 1e4}},
                          Field{"active", &Camera2dComponent::active, "The first active one is used."}};
    }
};

}  // namespace chamfer::scene
