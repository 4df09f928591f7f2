#pragma once

#include "scene/scene.hpp"
#include "voxel/path.hpp"

namespace chamfer::scene {

struct Character;

enum class Errand { resting, searching, walking };
constexpr auto choices(Errand /*which*/) {
    return std::array{"resting", "searching", "walking"};
}

/// How far a walker has got with a path.
struct Route {
    std::vector<voxel::PathStep> steps;
    std::size_t next = 0;
    std::uint64_t revision = 0;  ///< Of the world, when the search began.
    Point toward;                ///< What was searched for.
    int patience = 0;            ///< Steps left in which to reach the next; 0 before it sets out for that.
    bool is_stroll = false;
    bool has_knocked = false;

    [[nodiscard]] const voxel::PathStep* ahead() const { return next < steps.size() ? &steps[next] : nullptr; }
};

struct Walker : voxel::PathOptions {
    float speed = 2;
    std::optional<Point> goal;
    EntityId follow;
    float within_m = 1.5f;
    float wander_m = 0;
    std::optional<Point> home;
    float rest_seconds = 3;

    Errand doing = Errand::resting;
    Vec3 velocity;
    bool grounded = false;
    bool jumped = false;
    bool falling = false;
    bool swimming = false;

    Route route;
    std::shared_ptr<voxel::PathSearch> search;
    std::int64_t rests_until = -1;  ///< A step of the scene.
    int setbacks = 0;               ///< Since it last got anywhere.
    bool is_beside_leader = false;
    std::optional<Point> left_at;      ///< Where the last step left it.
    std::uint64_t stood_revision = 0;  ///< Of the world, when it last felt for the ground.

    static constexpr std::string_view doc =
        "Finds its way over the blocks. It steers its entity's character; with none it moves the entity itself, which "
        "costs far less and meets nothing but cells.";
    static constexpr auto fields() {
        using W = Walker;
        constexpr FieldOptions shown{.read_only = true};
        constexpr FieldOptions place{.min = -max_coordinate_m, .max = max_coordinate_m, .unit = "m"};
        return std::tuple_cat(
            std::tuple{
                Field{"speed", &W::speed, "How fast it goes.", {.min = 0, .max = 30, .unit = "m/s"}},
                Field{"goal", &W::goal, "Where it is going. It becomes nil with the event \"arrive\" or \"lost\".",
                      place},
                Field{"follow", &W::follow, "With no goal, it keeps near this entity."},
                Field{"within", &W::within_m, "How near.", {.min = 0, .max = 1000, .unit = "m"}},
                Field{"wander",
                      &W::wander_m,
                      "With neither, it strolls up to this far from its home.",
                      {.min = 0, .max = 256, .unit = "m"}},
                Field{"home", &W::home, "By default wherever it is, so that it drifts.", place},
                Field{"rest", &W::rest_seconds, "Between strolls, on average.", {.min = 0, .max = 1e6, .unit = "s"}}},
            PathOptions::fields(),
            std::tuple{Field{"doing", &W::doing, "What it is busy with.", shown},
                       Field{"velocity", &W::velocity, "How it moved in the last step.", shown},
                       Field{"grounded", &W::grounded, "Whether it stands on something.", shown},
                       Field{"jumped", &W::jumped, "True for the one step in which it jumped.", shown},
                       Field{"falling", &W::falling, "Whether it is in the air.", shown},
                       Field{"swimming", &W::swimming, "Whether it is afloat or under water.", shown}});
    }
};

/// Runs the walkers, and shares out each step's searching among them and the game's own searches.
class WalkerSystem final : public System {
public:
    explicit WalkerSystem(Scene& scene) : scene_(scene) {}

    /// How many places all searches together try in a step.
    int places_per_step = 200;
    /// If set, false for a walker that another simulation moves.
    std::function<bool(EntityId)> is_own;

    using Found = std::function<Result<>(voxel::FoundPath)>;
    Result<> search(const Point& from, const Point& to, const voxel::PathOptions& options, Found found);

    Result<> step() override;
    Result<> changed(EntityId entity, const ComponentPool& pool, std::string_view field) override;
    void shift(const Vec3& offset) override;

private:
    struct Turn {
        EntityId walker;  ///< Or else the game's own search.
        std::shared_ptr<voxel::PathSearch> search;
        Found found;
    };
    struct Actor {
        EntityId entity;
        Walker& walker;
        Character* character;
        Point feet;
    };

    Result<> take_turns();
    [[nodiscard]] Actor actor_of(EntityId entity, Walker& walker) const;
    [[nodiscard]] static voxel::PathOptions options_of(const Actor& actor);
    [[nodiscard]] double chance(const Actor& actor, int which) const;
    Result<> decide(const Actor& actor);
    Result<> set_out(const Actor& actor, const Point& toward, bool is_stroll);
    void take_path(const Actor& actor, voxel::FoundPath path);
    void end_route(const Actor& actor, bool has_arrived);
    void set_back(const Actor& actor);
    /// Passes the steps that it has reached, and gives the one to go toward now.
    const voxel::PathStep* keep_to_route(const Actor& actor);
    void move(const Actor& actor, const voxel::PathStep* step);

    Scene& scene_;
    std::deque<Turn> turns_;
    std::set<EntityId> waiting_;  ///< The walkers that have a turn.
};

}  // namespace chamfer::scene
