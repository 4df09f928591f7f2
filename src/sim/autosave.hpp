#pragma once

#include "script/parts.hpp"
#include "voxel/store/world_file.hpp"

namespace chamfer::sim {

/// Decides when the engine saves an open world. A game may keep what was taken from the world in saves of its own, so
/// the aim is that on disk both are of one moment.
class Autosave {
public:
    Autosave(voxel::WorldFile& file, script::SaveUse& own_saves) : file_(file), own_saves_(own_saves) {}

    /// After the load, and each step, that ended well.
    Result<> end_step(std::int64_t frame);

    /// Whether, after an error, only saving everything can make the two agree. If not, they agree as they are on disk.
    [[nodiscard]] bool must_catch_up(bool game_saves_on_close) const;
    /// Whether the game has written a save that the world has yet to follow.
    [[nodiscard]] bool is_behind() const { return own_saves_.has_written || was_put_off_; }

private:
    [[nodiscard]] bool world_is_ahead() const;

    voxel::WorldFile& file_;
    script::SaveUse& own_saves_;
    std::uint64_t world_saves_ = 0;  ///< As of the last step's end.
    bool world_was_ahead_ = false;
    bool was_put_off_ = false;
    std::optional<std::int64_t> last_due_at_, follow_up_at_;
};

}  // namespace chamfer::sim
