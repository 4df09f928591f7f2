// `physics2d`, and the methods of 2D bodies, cameras and tile maps.
#include "draw/painter.hpp"
#include "scene/flat/body2d.hpp"
#include "scene/flat/camera2d.hpp"
#include "scene/flat/character2d.hpp"
#include "scene/flat/map_objects.hpp"
#include "scene/flat/sprites.hpp"
#include "scene/physics/layered.hpp"
#include "script/api/drawing.hpp"
#include "script/api/queries.hpp"
#include "script/vm.hpp"

namespace chamfer::script {
namespace {

struct QueryShape2d : scene::Shape2d {
    Angle angle;

    [[nodiscard]] Result<std::vector<physics::Convex>> made() const {
        if (!shape && !size && !radius && points.empty()) return std::vector{physics::Convex({physics::Point2()})};
        std::vector<physics::Convex> turned = TRY(parts(Vec2(16), {}, Vec2(1)));
        for (physics::Convex& part : turned) {
            if (const Vec2 side = part.box.max - part.box.min; std::max(side.x, side.y) > physics::Plane::max_shape_px)
                return fail(fmt::format("the shape is larger than {} pixels", physics::Plane::max_shape_px));
            part = part.placed({.angle = angle.radians});
        }
        return turned;
    }
    static constexpr std::string_view doc = "A shape round the origin. With no fields at all, it is a point.";
    static constexpr auto fields() {
        return std::tuple_cat(Shape2d::fields(), std::tuple{Field{"angle", &QueryShape2d::angle, "Clockwise."}});
    }
};

struct PhysicsHit2d {
    EntityId entity;
    Point position;
    Vec3 normal;
    double distance = 0;

    static constexpr auto fields() {
        return std::tuple{Field{"entity", &PhysicsHit2d::entity, "The body, tile map or character."},
                          Field{"position", &PhysicsHit2d::position, "Where it touched."},
                          Field{"normal", &PhysicsHit2d::normal, "Of the surface there."},
                          Field{"distance", &PhysicsHit2d::distance, "How far it went.", {.unit = "px"}}};
    }
};

Result<physics::Filter2d> filter2d_for(physics::Plane& plane, const QueryOptions& options, const Point& origin) {
    if (std::max(std::abs(origin.x), std::abs(origin.y)) > max_coordinate_m)
        return fail(fmt::format("that is more than {} pixels from the origin", max_coordinate_m));
    return physics::Filter2d{TRY(options.seen_in(plane.space)), options.except.value};
}

Result<std::optional<PhysicsHit2d>> cast_in(physics::Plane& plane, const QueryShape2d& shape, Point origin,
                                            Vec3 direction, float reach, const QueryOptions& options) {
    const physics::Point2 way(direction);
    if (way == physics::Point2()) return fail("the direction has no length");
    const auto hit = plane.cast(TRY(shape.made()), origin, glm::normalize(way), std::max(reach, 0.0f),
                                TRY(filter2d_for(plane, options, origin)));
    if (!hit) return std::nullopt;
    return PhysicsHit2d{{hit->owner}, Point(hit->position, 0), Point(hit->normal + 0.0, 0), hit->distance};
}

void bind_physics2d(Api& api, scene::Body2dSystem& bodies) {
    physics::Plane& plane = bodies.plane;
    api.module("physics2d", "2D bodies, tile maps and characters, in pixels. Queries do not see triggers or ladders.")
        .property("gravity", plane.gravity, "On dynamic bodies; a character has its own.",
                  {.min = -30000, .max = 30000, .unit = "px/s²"})
        .property("debug", bodies.draws_shapes, "Draws the outline of every shape.")
        .function("raycast", "origin, direction, reach, options", "The first thing along a ray, or nil.",
                  [&](Point origin, Vec3 direction, float reach, const QueryOptions& options) {
                      return cast_in(plane, {}, origin, direction, reach, options);
                  })
        .function("shapecast", "shape, origin, direction, reach, options",
                  "The first thing that a moving shape meets, or nil.",
                  [&](const QueryShape2d& shape, Point origin, Vec3 direction, float reach,
                      const QueryOptions& options) { return cast_in(plane, shape, origin, direction, reach, options); })
        .function("overlap", "shape, position, options", "The entities that a shape overlaps.",
                  [&](const QueryShape2d& shape, Point position,
                      const QueryOptions& options) -> Result<std::vector<EntityId>> {
                      const physics::Filter2d filter = TRY(filter2d_for(plane, options, position));
                      const std::vector<physics::Owner> owners = plane.overlap(TRY(shape.made()), position, filter);
                      return std::vector<EntityId>(owners.begin(), owners.end());
                  });
    api.methods_of<scene::Body2d>().function(
        "push", "self, impulse, point", "Adds an impulse, in kg px/s, at a point of the world or else at its centre.",
        [&](EntityId entity, Vec3 impulse, std::optional<Point> point) {
            return bodies.add_impulse(entity, impulse, point);
        });
}

void bind_cameras2d(Api& api, scene::Scene& scene, draw::Painter& painter) {
    const auto view = [&](EntityId entity) { return flat_view(scene, painter.surface_size(), entity); };
    api.methods_of<scene::Camera2dComponent>()
        .function("to_world", "self, x, y", "What it shows at a point of the screen, such as the pointer.",
                  [view](EntityId entity, const scene::Character2d::Across& x, std::optional<float> y) {
                      return Vec3(view(entity).inverse()(scene::both_axes(x, y)), 0);
                  })
        .function("to_screen", "self, x, y", "Where it shows a point of the world.",
                  [view](EntityId entity, const scene::Character2d::Across& x, std::optional<float> y) {
                      const Vec2 shown = view(entity)(scene::both_axes(x, y));
                      return std::tuple(shown.x, shown.y);
                  })
        .function("draw", "self, body", "Draws as it sees the world.", [&, view](EntityId entity, Callback& body) {
            return painter.transformed(view(entity), body_of(body));
        });
}

scene::ObjectRecipe recipe_from(const Value& given) {
    if (given == Value(false)) return {};
    return [given](const draw::ObjectView& object) -> Result<Value> {
        const std::shared_ptr<Callback> function = as_callback(given);
        return function ? function->call({to_value(object)}) : given;
    };
}

}  // namespace

void bind_flat(Api& api, const Parts& parts) {
    scene::Scene& scene = parts.scene;
    bind_physics2d(api, scene.system<scene::Body2dSystem>());
    bind_cameras2d(api, scene, parts.painter);
    api.methods_of<scene::TileMapComponent>().function(
        "spawn_objects", "self, classes",
        "Makes entities of the map's objects, and gives a list of each. For each class: a table of components, a "
        "prefab's path, a function from the object to one of those, or false. Any other takes CLASS.prefab.json if "
        "there is one.",
        [&](EntityId entity, const std::optional<std::map<std::string, Value>>& classes)
            -> Result<std::tuple<std::vector<EntityId>, std::vector<draw::ObjectView>>> {
            std::map<std::string, scene::ObjectRecipe> recipes;
            if (classes)
                for (const auto& [type, given] : *classes) recipes[type] = recipe_from(given);
            scene::SpawnedObjects spawned = TRY(scene::spawn_map_objects(scene, entity, recipes));
            return std::tuple(std::move(spawned.entities), std::move(spawned.objects));
        });
}

}  // namespace chamfer::script
