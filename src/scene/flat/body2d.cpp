#include "scene/flat/body2d.hpp"

#include "draw/shapes.hpp"
#include "scene/flat/camera2d.hpp"
#include "scene/flat/sprites.hpp"
#include "scene/physics/layered.hpp"

namespace chamfer::scene {
namespace {

using physics::pixels_per_metre;
using physics::Point2;

physics::SolidId solid_of_body(EntityId entity) {
    return physics::solid_id(entity.value, false);
}

/// `scale` and `shift` lead from the map's pixels to its entity's.
physics::TileSource source_of(std::shared_ptr<draw::MapSolids> solids, Point2 scale, Point2 shift,
                              physics::Matter matter) {
    if (scale.x * scale.y == 0) return [](const physics::Area&, std::vector<physics::Piece>&) {};
    return [solids = std::move(solids), scale, shift, matter](const physics::Area& area,
                                                              std::vector<physics::Piece>& pieces) {
        const Point2 one = (area.min - shift) / scale, other = (area.max - shift) / scale;
        solids->each_part(
            glm::min(one, other), glm::max(one, other), [&](std::vector<Point2> corners, draw::Hold hold) {
                for (Point2& corner : corners) corner = corner * scale + shift;
                pieces.push_back(
                    {physics::Convex(std::move(corners)), hold == draw::Hold::ladder    ? physics::Matter::ladder
                                                          : hold == draw::Hold::one_way ? physics::Matter::one_way
                                                                                        : matter});
            });
    };
}

}  // namespace

ShapeKind2d Shape2d::kind() const {
    return shape.value_or(!points.empty() ? ShapeKind2d::polygon : radius ? ShapeKind2d::circle : ShapeKind2d::box);
}

Result<std::vector<physics::Convex>> Shape2d::parts(Vec2 fitted, Vec2 offset, Vec2 scale) const {
    Vec2 half = size.value_or(fitted) / 2.0f;
    if (kind() == ShapeKind2d::circle) half = Vec2(radius.value_or(std::max(half.x, half.y)));
    half = glm::max(half * glm::abs(scale), 0.05f);
    std::vector<std::vector<Vec2>> rings;
    if (kind() == ShapeKind2d::polygon) {
        if (points.size() < 3 || points.size() > draw::max_polygon_corners)
            return fail(fmt::format("a polygon has 3 to {} points, not {}", draw::max_polygon_corners, points.size()));
        std::vector<Vec2> ring = points;
        for (Vec2& point : ring) point *= scale;
        rings = draw::convex_parts(std::move(ring));
        if (rings.empty()) return fail("the polygon has no area", "give points that are not all on one line");
    } else if (kind() == ShapeKind2d::box) {
        rings = {{-half, {half.x, -half.y}, half, {-half.x, half.y}}};
    } else {
        if (kind() == ShapeKind2d::circle) half = Vec2(std::max(half.x, half.y));
        rings = {draw::rounded_ring(half, Vec2(std::min(half.x, half.y)))};
    }
    std::vector<physics::Convex> made;
    made.reserve(rings.size());
    for (const std::vector<Vec2>& ring : rings)
        made.push_back(physics::Convex({ring.begin(), ring.end()}).placed({offset * scale}));
    return made;
}

Place2d Place2d::of(const Scene& scene, EntityId entity) {
    const WorldMatrix matrix = scene.world_matrix(entity);
    const Point2 across = matrix[0], down = matrix[1];
    const double height = std::copysign(glm::length(down), scene.get<Transform>(entity)->scale.y);
    if (height == 0) return {{matrix[3]}, Vec2(glm::length(across), 0)};
    // Rounded, or a turned box would be a hair larger or smaller at each angle.
    const Point2 scale = Point2(across.x * down.y - across.y * down.x, height * height) / height;
    return {{matrix[3], std::atan2(0 - down.x / height, down.y / height)}, glm::round(scale * 65536.0) / 65536.0};
}

void set_flat_position(Scene& scene, EntityId entity, Point2 position) {
    set_world_position(scene, entity, Point(position, scene.world_position(entity).z));
}

Result<> Body2dSystem::shape(EntityId entity, Body2d& body, physics::SolidDescription& description) const {
    const Vec2 scale = body.synced.scale;
    const auto* tiles = scene_.get<TileMapComponent>(entity);
    const bool is_map = tiles != nullptr && !body.shape && !body.size && !body.radius && body.points.empty();
    const bool stays = is_map || body.trigger || body.ladder || body.one_way;
    body.moves_as = body.motion.value_or(stays ? physics::Motion::fixed : physics::Motion::dynamic);
    description.yields = body.is_loose = body.moves_as == physics::Motion::dynamic;
    if (body.is_copy && body.is_loose) body.moves_as = physics::Motion::kinematic;
    body.tiles.reset();
    if (!is_map) {
        const auto* sprite = scene_.get<Sprite>(entity);
        const bool fits = sprite != nullptr && !body.size && body.points.empty();
        const draw::Rect fitted = (fits ? sprite->extent() : std::nullopt).value_or(draw::Rect{Vec2(-8), Vec2(8)});
        description.parts = TRY(body.parts(fitted.size(), body.offset.value_or(fitted.centre()), scale));
        description.is_circle = body.kind() == ShapeKind2d::circle;
        for (const physics::Convex& part : description.parts) {
            const Point2 reach = glm::max(glm::abs(part.box.min), glm::abs(part.box.max));
            const double most = body.moves_as == physics::Motion::dynamic ? physics::Plane::max_shape_px / 2 : 1e7;
            if (std::max(reach.x, reach.y) > most)
                return fail(fmt::format("its shape reaches more than {} pixels from its origin", most),
                            "make it smaller");
        }
        return {};
    }

    if (body.moves_as == physics::Motion::dynamic)
        return fail("a tile map cannot be dynamic", "make it static or kinematic, or give the body a shape");
    if (tiles->map)
        for (const std::string& name : body.tile_layers) TRY(tiles->map->find_layer(name));
    const std::shared_ptr<const TileMap> map = tiles->map ? tiles->map : std::make_shared<TileMap>();
    body.tiles = std::make_shared<draw::MapSolids>(map, body.tile_layers, tiles->without, tiles->wrap);
    body.map_revision = map->revision;
    const Point2 shift = Point2(body.offset.value_or(Vec2()) - tiles->scroll * tiles->scale) * Point2(scale);
    description.tiles = source_of(body.tiles, scale * tiles->scale, shift, description.matter);
    return {};
}

Result<> Body2dSystem::build(EntityId entity, Body2d& body) {
    if (plane.has(physics::solid_id(entity.value, true)) && !body.trigger)
        return fail("a character2d is solid already", "remove the body2d, or make it a trigger");
    body.synced = Place2d::of(scene_, entity);
    physics::SolidDescription description{.matter = body.ladder    ? physics::Matter::ladder
                                                    : body.one_way ? physics::Matter::one_way
                                                                   : physics::Matter::solid,
                                          .pose = body.synced.pose};
    TRY(shape(entity, body, description));
    description.body = {.motion = body.moves_as,
                        .layers = TRY(layers_of(plane.space, body.layer, body.ignores)),
                        .owner = entity.value,
                        .life = scene_.pin(entity).life,
                        .trigger = body.trigger,
                        .mass_kg = body.mass_kg,
                        .friction = body.friction,
                        .bounce = body.bounce,
                        .gravity_scale = body.gravity_scale,
                        .damping = body.damping,
                        .upright = body.upright,
                        .belt_speed = static_cast<float>(body.belt / pixels_per_metre)};
    TRY(plane.put(solid_of_body(entity), std::move(description)));
    write_velocity(entity, body);
    return {};
}

void Body2dSystem::write_velocity(EntityId entity, const Body2d& body) {
    if (body.moves_as != physics::Motion::dynamic || !plane.has(solid_of_body(entity))) return;
    plane.space.set_velocity(plane.body(solid_of_body(entity)), Point(Point2(body.velocity) / pixels_per_metre, 0),
                             {0, 0, glm::radians(body.spin_degrees)});
}

void Body2dSystem::read_velocity(EntityId entity, Body2d& body) const {
    const physics::BodyId id = plane.body(solid_of_body(entity));
    body.velocity = Point(plane.space.velocity(id)) * pixels_per_metre;
    body.spin_degrees = glm::degrees(plane.space.spin(id).z);
    body.asleep = plane.space.asleep(id);
}

Result<> Body2dSystem::add_impulse(EntityId entity, const Vec3& impulse, const std::optional<Point>& at) {
    auto* body = scene_.get<Body2d>(entity);
    if (body == nullptr || body->moves_as != physics::Motion::dynamic || !plane.has(solid_of_body(entity)))
        return fail("only a dynamic body can be pushed");
    const auto in_metres = [](const Point& pixels) { return Point(Point2(pixels) / pixels_per_metre, 0); };
    plane.space.add_impulse(plane.body(solid_of_body(entity)), in_metres(impulse), at.transform(in_metres));
    read_velocity(entity, *body);
    return {};
}

Result<> Body2dSystem::follow_transform(EntityId entity, Body2d& body) {
    const Place2d place = Place2d::of(scene_, entity);
    if (glm::distance(place.scale, body.synced.scale) > glm::length(place.scale) * 1e-4f) return build(entity, body);
    if (std::exchange(body.synced.pose, place.pose) != place.pose)
        plane.move(solid_of_body(entity), place.pose, !scene_.get<Transform>(entity)->before);
    return {};
}

Result<> Body2dSystem::step() {
    const auto bodies = scene_.all<Body2d>();
    for (auto [entity, body] : bodies) {
        if (body.moves_as == physics::Motion::kinematic && !body.is_copy &&
            (body.velocity != Vec3() || body.spin_degrees != 0)) {
            const physics::Pose2d pose = Place2d::of(scene_, entity).pose;
            set_flat_position(scene_, entity, pose.position + Point2(body.velocity) / double{steps_per_second});
            const float angle = static_cast<float>(pose.angle) + glm::radians(body.spin_degrees) * step_seconds;
            if (body.spin_degrees != 0) set_world_rotation(scene_, entity, glm::angleAxis(angle, Vec3(0, 0, 1)));
        }
        const bool is_built = plane.has(solid_of_body(entity));
        TRY(about(scene_, entity, "body2d", is_built ? follow_transform(entity, body) : build(entity, body)));
        if (body.tiles && std::exchange(body.map_revision, body.tiles->revision()) != body.map_revision)
            plane.tiles_changed(solid_of_body(entity));
    }
    TRY(plane.step(step_seconds));
    for (auto [entity, body] : bodies) {
        if (body.moves_as != physics::Motion::dynamic) continue;
        const bool slept = body.asleep;
        read_velocity(entity, body);
        if (slept && body.asleep) continue;
        const physics::Pose2d& pose = plane.pose(solid_of_body(entity));
        set_flat_position(scene_, entity, pose.position);
        set_world_rotation(scene_, entity, glm::angleAxis(static_cast<float>(pose.angle), Vec3(0, 0, 1)));
        body.synced.pose = Place2d::of(scene_, entity).pose;
    }
    return {};
}

Result<> Body2dSystem::paint() {
    if (!draws_shapes) return {};
    draw::Painter& painter = scene_.seat.painter;
    const draw::Affine view = flat_view(scene_, painter.surface_size());
    const draw::Rect seen = painter.visible(view);
    plane.each_piece({seen.min, seen.max}, [&](const physics::Piece& piece, const physics::OutlineEdge& style) {
        std::vector<Vec2> ring;
        ring.reserve(piece.shape.corners.size() + 1);
        for (const Point2& corner : piece.shape.corners) ring.push_back(view(corner));
        ring.push_back(ring.front());
        draw::polyline(painter, ring, {{.color = colour_of_outline(style), .z = std::numeric_limits<float>::max()}});
    });
    return {};
}

Result<> Body2dSystem::added(EntityId entity, const ComponentPool& pool) {
    return pool.holds<Body2d>() || plane.has(solid_of_body(entity)) ? changed(entity, pool, {}) : Result<>();
}

Result<> Body2dSystem::changed(EntityId entity, const ComponentPool& pool, std::string_view field) {
    auto* body = scene_.get<Body2d>(entity);
    if (body == nullptr) return {};
    if (pool.holds<Transform>()) return plane.has(solid_of_body(entity)) ? follow_transform(entity, *body) : Result<>();
    if (pool.holds<Body2d>() && (field == "velocity" || field == "spin")) {
        write_velocity(entity, *body);
        return {};
    }
    constexpr std::array<std::string_view, 6> of_maps{"", "map", "scroll", "scale", "wrap", "without"};
    constexpr std::array<std::string_view, 7> of_sprites{"", "image", "sheet", "tile", "scale", "origin", "centered"};
    const bool reshapes =
        pool.holds<Body2d>() || (pool.holds<TileMapComponent>() && std::ranges::contains(of_maps, field)) ||
        (pool.holds<Sprite>() && !body->size && !body->tiles && std::ranges::contains(of_sprites, field));
    return reshapes ? build(entity, *body) : Result<>();
}

void Body2dSystem::removing(EntityId entity, const ComponentPool& pool) {
    if (pool.holds<Body2d>()) plane.remove(solid_of_body(entity));
    // A body that has lost its map has no tiles.
    if (auto* body = pool.holds<TileMapComponent>() ? scene_.get<Body2d>(entity) : nullptr; body && body->tiles)
        *body->tiles = draw::MapSolids(std::make_shared<TileMap>(), {}, {}, false);
}

}  // namespace chamfer::scene
