// `effects`.
#include "assets/tile_map.hpp"
#include "draw/corridor.hpp"
#include "draw/ground.hpp"
#include "draw/pipe.hpp"
#include "draw/scrolling.hpp"
#include "script/api/drawing.hpp"

namespace chamfer::script {
namespace {

using draw::Painter;
using draw::Style;
using SharedTexture = std::shared_ptr<Texture>;
using Optional = std::optional<float>;

struct Pipe : Object, draw::PipeSettings {};
struct Corridor : Object, draw::CorridorFlight {};
struct Ground : Object, draw::GroundPlane {};
struct Parallax : Object, draw::ParallaxSettings {};
struct Raster : Object, draw::RasterSettings {};

template <class Effect, class Settings>
Module& add_effect(Api& api, std::string_view name) {
    api.module("effects").function(name, "settings", Settings::doc, [](const Settings& settings) {
        auto effect = std::make_shared<Effect>();
        static_cast<Settings&>(*effect) = settings;
        return effect;
    });
    return api.methods_of<Effect>();
}

template <class T>
std::tuple<T, T> spread(glm::vec<2, T> pair) {
    return {pair.x, pair.y};
}

std::tuple<float, float, float> spread_three(Vec3 triple) {
    return {triple.x, triple.y, triple.z};
}

void bind_pipe(Api& api, Painter& painter) {
    const auto view = [&painter](const Pipe& pipe) { return draw::PipeView(pipe, painter.canvas.size); };
    add_effect<Pipe, draw::PipeSettings>(api, "pipe")
        .function("draw", "self, image, x, y, style", "Draws an image or target as its wall.",
                  [&painter, view](Pipe& pipe, const SharedTexture& image, Optional x, Optional y, const Style& style) {
                      view(pipe).draw(painter, image, {x.value_or(0), y.value_or(0)}, style);
                  })
        .function("to_texture", "self, x, y", "The u, v that shows at x, y, which run from 0 to 1 over what is drawn.",
                  [view](Pipe& pipe, double x, double y) { return spread(view(pipe).to_texture({x, y})); })
        .function(
            "to_screen", "self, u, v", "The x, y at which u, v shows, or nil. Neither is wrapped.",
            [view](Pipe& pipe, double u, double v) { return view(pipe).to_screen({u, v}).transform(spread<double>); })
        .function("scale_at", "self, x, y", "How much the wall is enlarged there, for a sprite that sits on it.",
                  [view](Pipe& pipe, double x, double y) { return view(pipe).scale_at({x, y}); });
}

void bind_corridor(Api& api, Painter& painter) {
    add_effect<Corridor, draw::CorridorSettings>(api, "corridor")
        .function("update", "self", "Moves the walls on by one step.", [](Corridor& hall) { hall.update(); })
        .function("draw", "self, style", "Draws the walls, from far to near.",
                  [&](Corridor& hall, const Style& style) { return hall.paint(painter, style); })
        .function("to_screen", "self, x, y, z", "Where a point in it shows, and its scale; nil behind the eye.",
                  [&](Corridor& hall, float x, float y, float z) {
                      return hall.to_screen({x, y, z}, painter.surface_size()).transform(spread_three);
                  })
        .function("from_screen", "self, x, y, z", "The x, y at the depth z that shows at a pixel.",
                  [&](Corridor& hall, float x, float y, float z) {
                      return spread(hall.from_screen({x, y}, z, painter.surface_size()));
                  });
}

void bind_ground(Api& api, Painter& painter) {
    add_effect<Ground, draw::GroundSettings>(api, "ground")
        .function("draw", "self, floor, style", "Draws an image, target or tile map as the floor.",
                  [&](Ground& ground, const std::variant<SharedTexture, std::shared_ptr<TileMap>>& floor,
                      const Style& style) -> Result<> {
                      if (floor.index() == 1) return ground.paint(painter, std::get<1>(floor), style);
                      if (!std::get<SharedTexture>(floor))
                          return fail("the floor is missing", "give an image or a tile map");
                      ground.paint(painter, std::get<SharedTexture>(floor), style);
                      return {};
                  })
        .function("to_texture", "self, x, y", "The pixel of the floor or ceiling that shows at x, y, or nil.",
                  [&](Ground& ground, float x, float y) {
                      return ground.to_texture({x, y}, painter.surface_size()).transform(spread<float>);
                  })
        .function(
            "to_screen", "self, x, y, height", "Where a point over the floor shows, and its scale; nil behind the eye.",
            [&](Ground& ground, float x, float y, Optional height) {
                return ground.to_screen({x, y, height.value_or(0)}, painter.surface_size()).transform(spread_three);
            });
}

void bind_scrolling(Api& api, Painter& painter) {
    add_effect<Parallax, draw::ParallaxSettings>(api, "parallax")
        .function("draw", "self, scroll_x, scroll_y, style", "Fills the view with its layers.",
                  [&](Parallax& parallax, Optional x, Optional y, const Style& style) {
                      parallax.paint(painter, {x.value_or(0), y.value_or(0)}, style);
                  });
    add_effect<Raster, draw::RasterSettings>(api, "raster")
        .function("draw", "self, image, x, y, style", "Draws an image or target, line by line.",
                  [&](Raster& raster, const SharedTexture& image, Optional x, Optional y, const Style& style) {
                      raster.paint(painter, image, {x.value_or(0), y.value_or(0)}, style);
                  })
        .function("offset", "self, line", "How far a line, counted from 0, is moved now.",
                  [&](Raster& raster, int line) { return raster.offset(line, painter.seconds()); });
}

}  // namespace

void bind_effects(Api& api, const Parts& parts) {
    api.module("effects", "Arcade pseudo-3D. Each effect's settings can be changed at any time.");
    for (const auto bind : {bind_pipe, bind_corridor, bind_ground, bind_scrolling}) bind(api, parts.painter);
}

}  // namespace chamfer::script
