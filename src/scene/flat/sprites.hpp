#pragma once

#include "draw/text.hpp"
#include "draw/tile_map.hpp"
#include "scene/flat/backdrops.hpp"

// The components of a 2D world that are drawn.
namespace chamfer::scene {

struct Sprite : draw::SpriteOptions {
    std::shared_ptr<Texture> image;
    std::optional<SheetLayout> sheet;
    std::shared_ptr<TileMap> map;
    int tile = 0;

    Result<> paint(draw::Painter& painter) const;
    /// What it covers in its entity's space, before its own angle. Nothing if it shows nothing.
    [[nodiscard]] std::optional<draw::Rect> extent() const;

    static constexpr std::string_view doc = "A 2D image at the entity's x and y.";
    static constexpr auto fields() {
        return std::tuple_cat(
            std::tuple{Field{"image", &Sprite::image, "What it shows."},
                       Field{"sheet", &Sprite::sheet, "Cuts the image into frames."},
                       Field{"map", &Sprite::map, "With no image, it shows a tile of this map."},
                       Field{"tile", &Sprite::tile, "That tile's id.", {.min = 0, .max = TileMap::max_tile_id}}},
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

}  // namespace chamfer::scene
