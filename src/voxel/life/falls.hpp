#pragma once

#include "voxel/life/agendas.hpp"

namespace chamfer::voxel {

/// With more, the rest wait where they are until some have landed.
inline constexpr std::size_t max_falling_blocks = 1 << 16;

/// A cell that has left the world, and comes back into it where it lands.
struct FallingBlock {
    std::uint64_t serial = 0;  ///< Tells it from the others of this run.
    Point corner;              ///< Its lowest.
    double speed = 0;
    Cell cell;
    Value data;
    std::optional<WorldStep> timer;
};

class Falls {
public:
    struct LandedTimer {
        IVec3 cell;
        WorldStep due;
    };

    explicit Falls(World& world) : world_(world) {}

    /// Runs before a cell's data is taken along, for whatever holds a newer copy to write it back.
    std::function<Result<>()> before_taking_data;

    /// The lowest first.
    [[nodiscard]] std::span<const FallingBlock> blocks() const { return blocks_; }
    /// Notes the cells that these changes may have left with nothing under them.
    void loosen(std::span<const CellBox> changed, Agendas& agendas) const;
    /// Forgets the loose cells that would not fall.
    void settle(const IVec3& chunk, Agenda& agenda) const;
    /// Moves those that are in the air, and starts the loose ones of living chunks. It adds the timers of those that
    /// land, which are to be set once those edits are known.
    Result<> step(Agendas& agendas, std::vector<LandedTimer>& timers);

    [[nodiscard]] Value to_value() const;
    /// In place of all that it has.
    Result<> read(const Value& value);

private:
    [[nodiscard]] bool has_room(const IVec3& at, const Materials& materials) const;
    [[nodiscard]] bool would_fall(const IVec3& at, const Materials& materials) const;
    Result<> lift(const IVec3& at, const Materials& materials, Agendas& agendas);
    /// True if it has landed.
    Result<bool> move(FallingBlock& block, const Materials& materials, std::vector<LandedTimer>& timers);

    World& world_;
    std::vector<FallingBlock> blocks_;
    std::uint64_t serials_ = 0;
    bool is_data_written_back_ = false;  ///< In this step.
};

}  // namespace chamfer::voxel
