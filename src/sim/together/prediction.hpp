#pragma once

#include "sim/together/entity_copy.hpp"

namespace chamfer::sim::together {

/// Moves the player's own character at once, and again from the server's state when that turns out to differ.
class Prediction {
public:
    Prediction(scene::Scene& scene, const Movers& movers, const EntityCopy& copies)
        : scene_(scene), movers_(movers), copies_(copies) {}

    int corrections = 0;
    double largest_correction = 0;

    void take_over(EntityId entity);
    /// None while the character is the server's to move.
    [[nodiscard]] EntityId predicted() const { return movers_.predicting(entity_) != nullptr ? entity_ : EntityId(); }
    [[nodiscard]] std::uint64_t next_number() const { return last_number_ + 1; }
    /// Those that the server has not obeyed yet, or as many of them as fit in a datagram.
    [[nodiscard]] std::vector<Command> latest() const;

    /// Reads a snapshot's part on the character. `batches` is how many the client has acted on.
    void take(Unpacker& in, std::uint8_t flags, std::uint64_t batches);
    /// Acts on the last of those.
    Result<> reconcile(Complaints& complaints);
    /// In the character's turn.
    Result<> drive(std::int64_t moment);

private:
    struct Pending {
        Command command;
        std::vector<Posed> seen;
    };
    struct Verdict {
        std::uint8_t teleports = 0;
        Bytes state;
    };

    Result<> run(Mover& mover, Pending& pending);

    scene::Scene& scene_;
    const Movers& movers_;
    const EntityCopy& copies_;
    EntityId entity_;

    std::deque<Pending> pending_;
    std::uint64_t last_number_ = 0;
    std::optional<Verdict> verdict_;
    std::optional<std::uint8_t> teleports_;  ///< Nothing until it has had the server's state.
    bool is_held_ = false;
    Quat left_facing_{1, 0, 0, 0};
    Point error_;  ///< From where it is to where it is shown.
};

}  // namespace chamfer::sim::together
