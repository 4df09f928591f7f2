#pragma once

#include <set>

#include "voxel/life/cell_set.hpp"

namespace chamfer::voxel {

/// A moment of a world's own time: the steps for which it has lived, over all its saves.
using WorldStep = std::int64_t;

/// What is still to happen in one chunk.
struct Agenda {
    std::map<int, WorldStep> timers;        ///< When each is due, by `index_of` its cell.
    std::map<MaterialId, CellSet> stirred;  ///< For each liquid, the cells that may change at its next turn.
    CellSet loose;                          ///< Those that may have to fall.
    std::optional<WorldStep> slept_at;
    bool lives = false;
    bool is_unsaved = false;
};

/// Those of the living chunks are in memory, and the others are records of the world. Chunks and cells are named by
/// their first copies.
class Agendas {
public:
    explicit Agendas(World& world) : world_(world) {}

    /// To change it. One whose record cannot be read starts empty, and `take_fault` tells why.
    Agenda& open(const IVec3& chunk);
    /// The same, for adding to `stirred` or `loose`.
    Agenda& open_for_work(const IVec3& chunk);
    /// Calls `visit(chunk, agenda)` in order for those that have been opened so, and are in memory.
    void each_with_work(const std::function<void(const IVec3&, Agenda&)>& visit);

    /// Gives when it went to sleep, if that was noted.
    std::optional<WorldStep> wake(const IVec3& chunk);
    void sleep(const IVec3& chunk, std::optional<WorldStep> now);
    /// Lets go of those that do not live, after `tidy` has seen each.
    void put_away(const std::function<void(const IVec3&, Agenda&)>& tidy);
    /// Brings the world's records up to date.
    void store();
    /// Without storing anything.
    void forget();
    Result<> take_fault();

    void set_timer(const IVec3& cell, std::optional<WorldStep> due);
    std::optional<WorldStep> timer(const IVec3& cell);
    /// For a box within one chunk.
    void drop_timers(const CellBox& box);
    /// Removes the earliest that is due in a living chunk, and gives its cell. That of a material which is not
    /// declared, as when its mod is gone, stays in its agenda until the chunk next wakes.
    std::optional<IVec3> take_due_timer(WorldStep now);

private:
    using Due = std::tuple<WorldStep, int, int, int>;  ///< Then the cell's y, z and x.
    static Due due_of(const IVec3& chunk, int index, WorldStep step);
    Agenda& find(const IVec3& chunk);
    Result<> read(const IVec3& chunk, Agenda& agenda);
    void write(const IVec3& chunk, Agenda& agenda);

    World& world_;
    std::unordered_map<IVec3, Agenda, PositionHash> agendas_;
    std::set<IVec3, PositionOrder> with_work_, asleep_;
    std::set<Due> due_;
    std::optional<Error> fault_;
};

/// A whole number from a record, kept within bounds whatever the file holds.
std::int64_t stored_integer(const Value& value, std::int64_t most = std::int64_t{1} << 50);
/// From six numbers of a list, and no more than lies in the chunk of its first cell.
CellBox stored_box(const Value& list, std::size_t first);

}  // namespace chamfer::voxel
