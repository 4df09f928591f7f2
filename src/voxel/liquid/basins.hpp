#pragma once

#include <functional>

#include "voxel/chunk.hpp"
#include "voxel/material.hpp"
#include "voxel/shape.hpp"

// What cells are to a liquid: where it has room, and through which sides it can pass.
namespace chamfer::voxel {

inline constexpr std::array<IVec3, side_count> side_ways{
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
inline constexpr std::array level_sides{0, 1, 4, 5};
inline constexpr IVec3 cell_up{0, 1, 0};

struct Basin {
    /// A model leaves room all round it. A plant that stands on a solid part is washed away.
    enum class Room : std::uint8_t { unknown, none, whole, part, round_model };

    Cell cell;
    const Part* solid = nullptr;  ///< With `Room::part`, the other one.
    /// What nothing covers of each side: as this cell numbers the eighths, and as the neighbour there does.
    std::array<Eighths, side_count> open{}, open_beyond{};
    MaterialId liquid = air;
    std::uint8_t state = 0;  ///< Of the liquid.
    std::uint8_t range = 0;  ///< The same, and 0 if it is still.
    Half half = Half::b;     ///< Where the liquid goes.
    Room room = Room::unknown;

    /// It holds a liquid that flows, and is not a source.
    [[nodiscard]] bool runs() const { return range > 0 && state > 0; }
    /// The height of a level surface in this state.
    [[nodiscard]] float level() const {
        return runs() ? 1 - static_cast<float>(std::min(state, range)) / static_cast<float>(range + 1) : 1;
    }
    [[nodiscard]] Eighths opening(int side, const Basin& next) const {
        return open[side] & next.open_beyond[opposite(side)];
    }
    /// Whether its liquid goes down into the cell below, and so not to the sides. What runs sinks into its own sources.
    [[nodiscard]] bool drains_into(const Basin& below) const {
        return opening(bottom_side, below) != 0 &&
               (below.liquid == air || (below.liquid == liquid && (below.state > 0 || state > 0)));
    }
    /// The cell with this in its room: a liquid, air, or what a liquid hardens to.
    [[nodiscard]] Cell holding(MaterialId material, int new_state = 0) const;
};

Basin basin_of(Cell cell, const Materials& materials);
/// The eighths of an upright side that reach the floor. The others reach down to half its height.
Eighths eighths_on_floor(int side);

/// Reads cells that are near each other quickly. It holds their chunks, so drop it before editing them.
class Basins {
public:
    using Fetch = std::function<ChunkPtr(const IVec3& chunk)>;
    Basins(const Materials& materials, Fetch fetch) : materials_(materials), fetch_(std::move(fetch)) {}

    /// The result lasts until a cell more than 32 away is asked for.
    const Basin& operator[](const IVec3& at) {
        const IVec3 position = chunk_of(at);
        Held& held = held_[(position.x & 1) | (position.y & 1) << 1 | (position.z & 1) << 2];
        if (held.position != position) [[unlikely]]
            take_up(held, position);
        const IVec3 local = within_chunk(at);
        const int entry = held.chunk->entry_at(row_of(local), local.x);
        Basin& basin = held.basins[entry];
        if (basin.room == Basin::Room::unknown) [[unlikely]]
            basin = basin_of(held.chunk->palette()[entry], materials_);
        return basin;
    }
    [[nodiscard]] const Materials& materials() const { return materials_; }

private:
    struct Held {
        IVec3 position{INT32_MAX};
        ChunkPtr chunk;
        std::vector<Basin> basins;  ///< By palette entry.
    };
    void take_up(Held& held, const IVec3& position);

    const Materials& materials_;
    Fetch fetch_;
    std::array<Held, 8> held_;
};

}  // namespace chamfer::voxel
