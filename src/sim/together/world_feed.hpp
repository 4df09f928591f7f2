#pragma once

#include "sim/simulation.hpp"
#include "sim/together/protocol.hpp"
#include "sim/together/sight.hpp"
#include "voxel/world.hpp"

namespace chamfer::sim::together {

/// Tells players of the server's materials, generator, cells and sky. Chunks that nobody has edited are not sent.
class WorldFeed {
public:
    /// What one player has been told.
    struct View {
        struct Held {
            bool is_followed = false;   ///< It is near, and they are told of each edit.
            bool differs = false;       ///< From what their generator makes.
            std::uint64_t version = 0;  ///< When it ceased to be followed.
        };
        std::uint64_t told = 0;  ///< By the feed's clock.
        std::unordered_map<IVec3, Held, voxel::PositionHash> chunks;
        std::optional<std::pair<IVec3, int>> reach;  ///< The middle chunk, and how many each way.
        std::vector<IVec3> followed;
        std::vector<IVec3> wanted;  ///< The nearest is last.
        std::vector<IVec3> rewritten;
        std::vector<voxel::CellsChanged> edits;
        /// The batch that has the ground under them, without which their character must not be predicted.
        std::uint64_t ground_batch = 0;
    };

    /// Before Lua starts.
    explicit WorldFeed(Simulation& game);

    /// Once a step, for all who are playing.
    void look(std::span<View* const> views);
    void tell(View& view, const Sight& sight, Outbox& out);

private:
    using Edits = std::map<IVec3, std::vector<voxel::CellsChanged>, voxel::PositionOrder>;

    void look_at_materials();
    void look_at_generator();
    void restart();
    void tell_settings(View& view, Outbox& out);
    void tell_changes(View& view, const Sight& sight, Outbox& out);
    void aim(View& view, const Sight& sight) const;
    /// True if that took sending it.
    bool follow(View& view, const IVec3& chunk, Outbox& out);
    [[nodiscard]] std::uint64_t version_of(const IVec3& chunk) const;

    struct Stamped {
        Value value;
        std::uint64_t changed = 0;
    };

    Simulation& game_;
    voxel::World& world_;
    std::uint64_t clock_ = 0;
    std::shared_ptr<voxel::Journal::Reader> reader_;

    std::shared_ptr<const voxel::Materials> materials_;
    std::vector<std::uint64_t> materials_changed_;
    std::uint64_t last_material_change_ = 0;
    std::vector<Stamped> sky_;

    std::shared_ptr<const voxel::Generator> generator_;
    IVec3 wrap_;
    Value recipe_;  ///< The game's latest call that chose a generator.
    Packer restart_;
    bool hides_generator_ = false;
    std::uint64_t restarted_ = 0;
    std::unordered_map<IVec3, std::uint64_t, voxel::PositionHash> versions_;
};

}  // namespace chamfer::sim::together
