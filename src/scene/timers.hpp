#pragma once

#include "scene/scene.hpp"

namespace chamfer::scene {

/// Actions that are due at later steps. Those of one step run in the order in which they were set for it.
class Timers {
public:
    using Id = std::int64_t;
    using Action = std::function<Result<>()>;

    /// `steps` from now, and no sooner than the next step.
    Id start(double steps, bool repeats, Action action);
    /// Lets go of its action. Does nothing if it is over.
    void cancel(Id timer);

    /// The latest step that has begun.
    [[nodiscard]] std::int64_t now() const { return now_; }
    void advance() { ++now_; }
    /// Stops at an error, and leaves the rest for the next call.
    Result<> run_due();

private:
    using Turn = std::pair<std::int64_t, std::uint64_t>;  ///< The step, and the place among its timers.
    struct Timer {
        double exact = 0;  ///< When it would be due if steps had no length, so that one that repeats does not drift.
        std::optional<double> period;
        Action action;
        Turn turn;
    };
    void schedule(Id id, Timer& timer);

    std::unordered_map<Id, Timer> timers_;
    std::map<Turn, Id> turns_;
    std::int64_t now_ = 0;
    std::uint64_t scheduled_ = 0;
    Id last_id_ = 0;
};

/// The game's timers, which stand still while the scene is paused.
class TimerSystem final : public System {
public:
    explicit TimerSystem(const Scene& scene) : scene_(scene) {}

    Timers timers;

    Result<> begin_step() override;

private:
    const Scene& scene_;
};

}  // namespace chamfer::scene
