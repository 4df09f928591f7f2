#pragma once

#include "sim/together/tracker.hpp"

namespace chamfer::sim::together {

/// Steps a player's character on the server, once for each of their commands, and never faster than time passes.
class Steering {
public:
    Steering(scene::Scene& scene, const Movers& movers, Tracker& tracker)
        : scene_(scene), movers_(movers), tracker_(tracker) {}

    [[nodiscard]] EntityId entity() const { return entity_; }
    void take_over(EntityId entity);
    /// None while the character is the server's to move.
    [[nodiscard]] EntityId predicted() const { return movers_.predicting(entity_) != nullptr ? entity_ : EntityId(); }
    /// The number of the last command that has been obeyed or passed over.
    [[nodiscard]] std::uint64_t obeyed() const { return obeyed_; }

    void take(std::span<const Command> commands);
    /// Before each step.
    void begin_step();
    /// In the character's turn.
    Result<> drive();
    /// Adds a snapshot's flags, and what it says of the player's own character.
    void pack(Packer& out, std::uint64_t ground_batch);

private:
    void notice_teleport(const Mover& mover);
    Result<> run(Mover& mover, const Command& command);
    void show(Mover& mover);

    scene::Scene& scene_;
    const Movers& movers_;
    Tracker& tracker_;
    EntityId entity_;

    std::deque<Command> waiting_;
    std::uint64_t newest_ = 0, obeyed_ = 0;
    std::int64_t moment_ = 0;
    std::optional<std::uint16_t> claimed_;
    double credit_ = 0;  ///< Steps that it may take.
    double debt_ = 0;    ///< Steps that it has been let stand, for want of commands.
    int surplus_steps_ = 0;

    Point left_at_;
    std::uint8_t teleports_ = 0;
    // It rides a platform as the player saw that, and is shown on the platform as it is now.
    Posed carrier_;
    Point offset_, fading_offset_;
    bool has_new_carrier_ = false;
};

}  // namespace chamfer::sim::together
