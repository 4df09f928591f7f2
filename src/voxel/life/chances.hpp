#pragma once

#include "voxel/life/rule_book.hpp"

namespace chamfer::voxel {

/// Picks the cells for `Hook::random`. It knows the rows of each living chunk that hold such a material, so a step
/// costs what is picked, and not what lives.
class Chances {
public:
    struct Pick {
        IVec3 cell;
        MaterialId material;
    };

    Chances(const World& world, const RuleBook& rules) : world_(world), rules_(rules) {}

    /// Its cells take part from the next step on, which gives the workers time to load it.
    void wake(const IVec3& chunk);
    void sleep(const IVec3& chunk);
    void note_change(const CellsChanged& change);
    /// For when the rules, or any cells, may be different.
    void outdate_all();
    void forget();

    /// Never waits: whether the chunks that `pick` needs are in memory.
    [[nodiscard]] bool ready() const;
    /// It depends only on the seed and on the cells.
    std::vector<Pick> pick(std::uint64_t seed);

private:
    struct Row {
        int row;
        std::uint32_t cells;
    };
    struct Stand {
        MaterialId material;
        std::uint64_t seed;
        double picks_a_step;  ///< Among all 32 cells of each row.
        std::vector<Row> rows;
    };
    void survey(const IVec3& chunk);

    const World& world_;
    const RuleBook& rules_;
    std::unordered_set<IVec3, PositionHash> living_, outdated_;
    std::vector<IVec3> newcomers_;
    std::map<IVec3, std::vector<Stand>, PositionOrder> stands_;
};

}  // namespace chamfer::voxel
