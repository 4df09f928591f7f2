// Models, animators, bodies and `physics`.
#include "scene/asset_library.hpp"
#include "scene/models/animator.hpp"
#include "scene/models/fixtures.hpp"
#include "scene/models/model.hpp"
#include "scene/physics/body.hpp"
#include "script/api/queries.hpp"
#include "script/bind.hpp"

namespace chamfer::script {
namespace {

using scene::Scene;

constexpr float default_fade = 0.2f;

struct ClipSummary {
    std::string name;
    float duration = 0;

    static constexpr auto fields() {
        return std::tuple{Field{"name", &ClipSummary::name, "Empty if the file gives none."},
                          Field{"duration", &ClipSummary::duration, "Its length.", {.unit = "s"}}};
    }
};

struct PlaySettings : anim::MotionSettings {
    float fade = default_fade;

    static constexpr auto fields() {
        return std::tuple_cat(
            MotionSettings::fields(),
            std::tuple{
                Field{"fade", &PlaySettings::fade, "The cross-fade's length.", {.min = 0, .max = 60, .unit = "s"}}});
    }
};

struct QueryShape : scene::ShapeSettings {
    Rotation rotation;

    [[nodiscard]] physics::Shape made() const { return to_shape(Vec3(1), Vec3(1)); }
    static constexpr auto fields() {
        return std::tuple_cat(
            ShapeSettings::fields(),
            std::tuple{Field{"rotation", &QueryShape::rotation, "How it is turned.", {.unit = "degrees"}}});
    }
};

struct PhysicsHit {
    std::optional<EntityId> entity;
    Point position;
    Vec3 normal;
    float distance = 0;

    static std::optional<PhysicsHit> of(const std::optional<physics::Hit>& hit) {
        if (!hit) return std::nullopt;
        return PhysicsHit{hit->owner != 0 ? std::optional(EntityId{hit->owner}) : std::nullopt, hit->position,
                          hit->normal, hit->distance};
    }
    static constexpr auto fields() {
        return std::tuple{Field{"entity", &PhysicsHit::entity, "Nil for the block world."},
                          Field{"position", &PhysicsHit::position, "Where it touched."},
                          Field{"normal", &PhysicsHit::normal, "Of the surface there."},
                          Field{"distance", &PhysicsHit::distance, "How far it went.", {.unit = "m"}}};
    }
};

Result<physics::Filter> filter_for(scene::BodySystem& bodies, const QueryOptions& options, const Point& origin) {
    if (glm::any(glm::greaterThan(glm::abs(origin), Point(max_coordinate_m))))
        return fail(fmt::format("that is more than {} m from the origin", max_coordinate_m));
    return physics::Filter{TRY(options.seen_in(bodies.space)), bodies.body_of(options.except)};
}

Result<Vec3> unit(const glm::dvec3& direction) {
    if (direction == glm::dvec3()) return fail("the direction has no length");
    return glm::normalize(direction);
}

void bind_physics(Api& api, scene::BodySystem& bodies) {
    using Found = Result<std::optional<PhysicsHit>>;
    physics::Space& space = bodies.space;
    api.module("physics", "Bodies, characters and the block world, as one. Queries do not see triggers.")
        .property("gravity", space.gravity, "On dynamic bodies; a character has its own.",
                  {.min = -1000, .max = 1000, .unit = "m/s²"})
        .property("debug", bodies.draws_shapes, "Draws the outline of every shape.")
        .function("raycast", "origin, direction, reach, options", "The first thing along a ray, or nil.",
                  [&](Point origin, Vec3 direction, float reach, const QueryOptions& options) -> Found {
                      return PhysicsHit::of(space.raycast(origin, TRY(unit(direction)), std::max(reach, 0.0f),
                                                          TRY(filter_for(bodies, options, origin))));
                  })
        .function("shapecast", "shape, origin, direction, reach, options",
                  "The first thing that a moving shape meets, or nil.",
                  [&](const QueryShape& shape, Point origin, Vec3 direction, float reach,
                      const QueryOptions& options) -> Found {
                      return space
                          .shapecast(shape.made(), {origin, shape.rotation.quat()}, TRY(unit(direction)),
                                     std::max(reach, 0.0f), TRY(filter_for(bodies, options, origin)))
                          .transform(PhysicsHit::of);
                  })
        .function("overlap", "shape, position, options",
                  "The entities that a shape overlaps, and whether it overlaps blocks.",
                  [&](const QueryShape& shape, Point position,
                      const QueryOptions& options) -> Result<std::tuple<std::vector<EntityId>, bool>> {
                      const auto owners = TRY(space.overlap(shape.made(), {position, shape.rotation.quat()},
                                                            TRY(filter_for(bodies, options, position))));
                      std::vector<EntityId> entities;
                      for (const physics::Owner owner : owners)
                          if (owner != 0) entities.push_back({owner});
                      return std::tuple(entities, entities.size() < owners.size());
                  });
    api.methods_of<scene::Body>().function("push", "self, impulse, point",
                                           "Adds an impulse, in kg m/s, at a point of the world or else at its centre.",
                                           [&](EntityId entity, Vec3 impulse, std::optional<Point> point) {
                                               return bodies.add_impulse(entity, impulse, point);
                                           });
}

void bind_models(Api& api, Scene& scene) {
    auto& models = scene.system<scene::ModelSystem>();
    api.module("assets").function("model", "path", "A glTF, GLB, FBX or OBJ file.",
                                  [&](const std::string& path) { return scene.assets.load<Model>(path); });
    api.methods_of<scene::ModelComponent>()
        .function(
            "pose", "self, clip, seconds", "Holds a moment of a clip, until an animator moves it on.",
            [&](EntityId entity, const std::string& clip, float seconds) { return models.pose(entity, clip, seconds); })
        .function("joint_position", "self, joint", "Where a joint is in the world.",
                  [&](EntityId entity, const std::string& joint) -> Result<Point> {
                      return TRY(models.joint_matrix(entity, joint))[3];
                  })
        .function("bounds", "self", "The lowest and highest corner of the box round it as posed, in the world.",
                  [&](EntityId entity) { return models.bounds(entity); })
        .function("joints", "self", "The names of its joints, parents first.",
                  [&](EntityId entity) -> Result<std::vector<std::string>> {
                      return TRY(models.rigged(entity))->rig->skeleton.names();
                  })
        .function("spawn_lights", "self, brightness",
                  "Makes its file's point and spot lights children that follow their nodes. A directional one becomes "
                  "the sun.",
                  [&](EntityId entity, std::optional<float> brightness) {
                      return scene::spawn_model_lights(scene, entity, brightness.value_or(1));
                  })
        .function("spawn_cameras", "self",
                  "Makes its file's cameras children that follow their nodes. They are not active.",
                  [&](EntityId entity) { return scene::spawn_model_cameras(scene, entity); })
        .function("clips", "self", "The clips that it can play.",
                  [&](EntityId entity) -> Result<std::vector<ClipSummary>> {
                      std::vector<ClipSummary> clips;
                      for (const anim::BakedClip& clip : TRY(models.rigged(entity))->rig->clips)
                          clips.push_back({clip.name, clip.duration});
                      return clips;
                  });
}

void bind_animators(Api& api, scene::AnimatorSystem& animators) {
    api.methods_of<scene::Animator>()
        .function("play", "self, motion",
                  "Fades to a clip or a blend. A machine resumes when one that does not loop ends.",
                  [&](EntityId entity, const std::variant<std::string, PlaySettings>& motion) {
                      const auto* clip = std::get_if<std::string>(&motion);
                      const PlaySettings settings =
                          clip != nullptr ? PlaySettings{{.clip = *clip}} : std::get<PlaySettings>(motion);
                      return animators.play(entity, settings, settings.fade);
                  })
        .function("enter", "self, state, fade", "Puts its machine into a state.",
                  [&](EntityId entity, const std::string& state, std::optional<float> fade) {
                      return animators.enter(entity, state, fade.value_or(default_fade));
                  })
        .function("layer", "self, name, settings",
                  "Plays a motion over the rest or changes its weight; with no settings, fades it out.",
                  [&](EntityId entity, const std::string& name,
                      const std::optional<anim::LayerSettings>& settings) -> Result<> {
                      anim::Mixer& mixer = *TRY(animators.bound(entity))->mixer;
                      if (settings) return mixer.set_layer(name, *settings);
                      mixer.fade_out_layer(name);
                      return {};
                  });
}

}  // namespace

void bind_characters(Api& api, const Parts& parts) {
    Scene& scene = parts.scene;
    bind_physics(api, scene.system<scene::BodySystem>());
    bind_flat(api, parts);
    bind_models(api, scene);
    bind_animators(api, scene.system<scene::AnimatorSystem>());
}

}  // namespace chamfer::script
