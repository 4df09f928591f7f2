#pragma once

#include <deque>

#include "voxel/life/agendas.hpp"

namespace chamfer::voxel {

/// Of the rules that edits cause, and of timers. The rest keep their order, and wait for the next step.
inline constexpr std::int64_t max_rule_calls_a_step = 1 << 20;
/// Each of these is one rule, for the cells of a box that changed alike.
inline constexpr std::size_t max_waiting_rules = 1 << 22;

enum class Hook : std::uint8_t { placed, removed, beside, random, timer };
inline constexpr std::array<std::string_view, 5> hook_names{"placed", "removed", "beside", "random", "timer"};

/// What the cells of one material do.
struct BlockRules {
    std::array<std::function<Result<>(const IVec3&)>, hook_names.size()> hooks;  ///< By `Hook`. Any may be empty.
    double every_s = 60;                                                         ///< Of `Hook::random`.
};

/// Each material's rules, and the calls of them that edits have caused.
class RuleBook {
public:
    explicit RuleBook(World& world) : world_(world) {}

    void set(MaterialId material, BlockRules rules);
    [[nodiscard]] bool has(MaterialId material, Hook hook) const {
        return material < rules_.size() && rules_[material] && rules_[material]->hooks[std::to_underlying(hook)];
    }
    /// Those that have such a rule, in order.
    [[nodiscard]] std::span<const MaterialId> having(Hook hook) const { return having_[std::to_underlying(hook)]; }
    [[nodiscard]] double every_s(MaterialId material) const { return rules_[material]->every_s; }

    /// Calls it if the cell holds the material and that has such a rule. An error names all three.
    Result<> call(MaterialId material, Hook hook, const IVec3& cell) const;

    /// Queues `removed` and `placed`.
    void note_change(const CellsChanged& change);
    /// Queues `beside`, once for each cell that is next to any of these.
    void note_neighbours(std::span<const CellBox> changed);
    [[nodiscard]] std::size_t waiting() const { return waiting_.size(); }
    /// Makes the calls of the first `count` that wait. It stops at an error, or if a rule replaces the world.
    Result<> run(std::size_t count);

    [[nodiscard]] Value waiting_to_value() const;
    /// In place of all that wait.
    Result<> read_waiting(const Value& value);

private:
    struct Waiting {
        CellBox box;  ///< Within one chunk.
        MaterialId material = air;
        Hook hook = Hook::placed;
        int done = 0;  ///< Of its cells.
    };
    [[nodiscard]] bool holds(const IVec3& cell, MaterialId material) const;
    Result<> invoke(MaterialId material, Hook hook, const IVec3& cell) const;

    World& world_;
    std::vector<std::shared_ptr<const BlockRules>> rules_;
    std::array<std::vector<MaterialId>, hook_names.size()> having_;
    std::deque<Waiting> waiting_;
    /// Cells that were gone again before `placed` could be called, so that `removed` is not called either.
    std::multiset<std::tuple<MaterialId, int, int, int>> unannounced_;
};

}  // namespace chamfer::voxel
