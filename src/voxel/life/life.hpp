#pragma once

#include "voxel/life/chances.hpp"
#include "voxel/life/falls.hpp"
#include "voxel/living_area.hpp"

namespace chamfer::voxel {

class WorldFile;

/// What a world does by itself: its rules and timers, its liquids and its falling blocks. It learns of edits from the
/// journal, and does nothing at all until one of those is declared. All that it has yet to do is saved with the world.
class Life {
public:
    /// Of a chunk that has come to life, and for how long it had not lived, if it ever did.
    using Waking = std::function<Result<>(const IVec3& chunk, std::optional<double> away_s)>;

    Life(World& world, WorldFile& file, const LivingArea& living, std::uint64_t seed)
        : world_(world), file_(file), living_(living), seed_(seed) {}

    /// Call it after declaring a material, since edits are followed only from when one falls or flows.
    void notice_materials();
    Result<> set_rules(MaterialId material, BlockRules rules);
    /// Replaces the one of that name. An empty one removes it.
    void on_wake(const std::string& name, Waking action);

    /// Replaces the cell's timer, or with no time drops it.
    Result<> set_timer(const IVec3& cell, std::optional<double> seconds);
    Result<std::optional<double>> timer_left_s(const IVec3& cell);
    /// An edit that leaves the cell its data and timer, and calls neither `removed` nor `placed`.
    Result<> swap(const IVec3& position, Cell cell);

    /// How long the world has lived, over all its saves.
    Result<double> age_s();

    /// Whether the game has asked for any of this.
    [[nodiscard]] bool is_used() const { return reader_ != nullptr; }
    [[nodiscard]] bool ready() const { return chances_.ready(); }
    /// From here to the end of `step`, timers count from that step.
    void begin_step() { is_in_step_ = true; }
    Result<> step();
    /// In place of `step`, while the world's time stands still.
    Result<> stand_still();
    /// In place of `step`, in a copy of a world that lives elsewhere.
    void ignore_edits();

    [[nodiscard]] Falls& falls() { return falls_; }

private:
    [[nodiscard]] WorldStep now() const { return clock_ + (is_in_step_ ? 1 : 0); }
    void start();
    /// Whether it is called now or later changes nothing, so a save may do it at any time.
    Result<> read_journal(bool is_swap = false);
    Result<> read_record();
    Result<> write_records();
    void move_living_area();
    Result<> move_matter();
    Result<> run_rules(std::size_t caused);

    struct Woken {
        IVec3 chunk;
        std::optional<WorldStep> slept_at;
    };

    World& world_;
    WorldFile& file_;
    const LivingArea& living_;
    std::uint64_t seed_;
    Agendas agendas_{world_};
    RuleBook rules_{world_};
    Chances chances_{world_, rules_};
    Falls falls_{world_};
    std::map<std::string, Waking> wakings_;

    std::shared_ptr<Journal::Reader> reader_;  ///< Null until it has started.
    std::shared_ptr<LivingArea::Watcher> watcher_;
    std::shared_ptr<void> saving_;
    std::vector<Change> spare_changes_;  ///< Only its memory is of use.
    bool has_read_record_ = false, has_timers_ = false, is_in_step_ = false;
    WorldStep clock_ = 0;                   ///< The steps that are finished.
    std::vector<CellBox> changed_;          ///< Since the last step began.
    std::set<IVec3, PositionOrder> awake_;  ///< As of the last step.
    std::deque<Woken> woken_;               ///< Those that `wakings_` have yet to hear of.
};

}  // namespace chamfer::voxel
