#pragma once

#include <map>

#include "reflect/fields.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

struct ModelComponent;

struct IkGoal {
    std::optional<std::variant<Point, EntityId>> target;
    float weight = 1;

    static constexpr auto fields() {
        return std::tuple{
            Field{"target", &IkGoal::target, "A point of the world, or an entity. With none it is left alone."},
            Field{"weight", &IkGoal::weight, "How far it goes from the animated pose.", {.min = 0, .max = 1}}};
    }
};

struct IkLook : IkGoal {
    Vec3 forward{0, 0, 1};
    Angle limit = degrees(80);
    int chain = 1;

    static constexpr auto fields() {
        return std::tuple_cat(
            IkGoal::fields(),
            std::tuple{Field{"forward",
                             &IkLook::forward,
                             "The way that it faces in the model at rest.",
                             {.min = -1e6, .max = 1e6}},
                       Field{"limit", &IkLook::limit, "The furthest that it turns.", {.min = 0, .max = 180}},
                       Field{"chain",
                             &IkLook::chain,
                             "How many joints share the turn, from it upward.",
                             {.min = 1, .max = 64}}});
    }
};

struct IkReach : IkGoal {
    std::optional<Vec3> bend;

    static constexpr auto fields() {
        return std::tuple_cat(
            IkGoal::fields(),
            std::tuple{Field{"bend",
                             &IkReach::bend,
                             "The way that the elbow points in the model; by default as it is animated.",
                             {.min = -1e6, .max = 1e6}}});
    }
};

struct Ik {
    std::map<std::string, IkLook> look;
    std::map<std::string, IkReach> reach;

    static constexpr std::string_view doc =
        "Bends its entity's model, after any animation, to look at and reach for things.";
    static constexpr auto fields() {
        return std::tuple{Field{"look", &Ik::look, "By the name of the joint that turns, such as the head."},
                          Field{"reach", &Ik::reach, "By the name of a wrist or ankle. The two joints above it bend."}};
    }
};

/// Makes the model's joints those of its pose, bent to the goals. The pose stays as it is.
Result<> apply_ik(const Scene& scene, EntityId entity, const Ik& ik, ModelComponent& model);

}  // namespace chamfer::scene
