#pragma once

#include <functional>
#include <map>

#include "assets/tile_map.hpp"
#include "draw/affine.hpp"

namespace chamfer::draw {

/// A box grown by a radius, which makes it a box, a circle or a point as needed.
struct Hitbox {
    Rect box;
    float radius = 0;
};

/// Shapes that only touch do not overlap. A box holds the points on its top and left edges.
bool overlap(const Hitbox& a, const Hitbox& b);

struct BoxMove {
    Vec2 corner{0};
    IVec2 blocked{0};  ///< On each axis, the direction in which it was stopped, or 0.
};

/// Slides a box over an orthogonal map, along x and then y, until solid tiles stop it; it cannot jump over any.
/// With a `layer`, all of that layer's tiles are solid. Otherwise a tile is if it or its layer has the property
/// `solid` or `one_way`, or if it has collision shapes, which then count by their upright boxes.
Result<BoxMove> move_box(const TileMap& map, const Rect& box, Vec2 step, std::string_view layer = {});
/// By the same rules, leaving out one-way tiles.
Result<bool> touches_solid(const TileMap& map, const Rect& area, std::string_view layer = {});

/// A box round the origin whose corners are quarter ellipses, to within a twentieth of a pixel up to a radius of 160.
std::vector<Vec2> rounded_ring(Vec2 half, Vec2 radii);
/// An object's outline, from its position and before it is turned.
std::vector<Vec2> ring_of(const MapObject& object);

enum class Hold { none, solid, one_way, ladder };

/// What is solid in a map, by the true shapes of its tiles and objects. It follows changes to the map.
class MapSolids {
public:
    using Visit = std::function<void(std::vector<glm::dvec2> convex, Hold hold)>;

    /// With `layers`, only those count, and all that they hold. Objects of the classes in `without` never do.
    MapSolids(std::shared_ptr<const TileMap> map, std::vector<std::string> layers, ObjectChoice without, bool wraps);

    [[nodiscard]] std::uint32_t revision() const { return map_->revision; }
    /// The convex parts whose boxes touch this one.
    void each_part(glm::dvec2 min, glm::dvec2 max, const Visit& visit);

private:
    struct TilePart {
        std::vector<Vec2> ring;
        const Value* properties;
    };
    struct ObjectPart {
        std::vector<glm::dvec2> corners;
        Hold hold;
    };

    [[nodiscard]] std::optional<Hold> hold_of(const MapLayer& layer) const;
    const std::vector<TilePart>& parts_of_tile(int id);
    void add_object(const MapObject& object, Hold hold, glm::dvec2 offset);
    void refresh();

    std::shared_ptr<const TileMap> map_;
    std::vector<std::string> layers_;
    ObjectChoice without_;
    bool wraps_;
    std::optional<std::uint32_t> revision_;  ///< That these two were made from.
    std::map<int, std::vector<TilePart>> tiles_;
    std::vector<ObjectPart> objects_;
};

}  // namespace chamfer::draw
