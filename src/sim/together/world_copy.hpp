#pragma once

#include "sim/simulation.hpp"
#include "sim/together/protocol.hpp"
#include "voxel/world.hpp"

namespace chamfer::sim::together {

/// Of the cells that a client has changed and the server has not.
inline constexpr std::int64_t max_guessed_cells = 1 << 18;

/// A client's world, which follows the server's. What the client's own game does to it is a guess.
class WorldCopy {
public:
    /// Before Lua starts: it takes away the functions that would replace the world.
    WorldCopy(Simulation& game, Complaints& complaints);

    Result<> take_material(Unpacker& in);
    Result<> take_restart(Unpacker& in);
    Result<> take_sky(Unpacker& in);
    Result<> take_chunk(Unpacker& in);
    Result<> take_cells(Unpacker& in);
    /// From the server's numbers for the materials.
    voxel::Cell read_cell(Unpacker& in) const;

    /// Undoes the guesses that have waited this many steps.
    Result<> step(int patience);

private:
    struct Guess {
        voxel::Cell truth;
        std::vector<voxel::Cell> made;  ///< The latest is shown.
        std::int64_t step = 0;
    };

    Result<> note_guesses();
    /// Makes an edit that is no guess.
    Result<> unguessed(const std::function<Result<>()>& edit);
    Result<> take_box(const voxel::CellBox& box, voxel::Cell cell);

    Simulation& game_;
    voxel::World& world_;
    Complaints& complaints_;
    script::Module originals_;
    std::vector<voxel::MaterialId> ids_{voxel::air};
    std::shared_ptr<voxel::Journal::Reader> reader_;
    std::map<IVec3, Guess, voxel::PositionOrder> guesses_;
    std::int64_t steps_ = 0;
};

}  // namespace chamfer::sim::together
