#pragma once

#include "core/files.hpp"
#include "input/snapshot.hpp"

namespace chamfer::sim {

inline constexpr int replay_version = 1;

/// A run, whole: with the game's files, this is all that it takes to play it again.
///
/// The file is JSON with a line for each step, which holds the checksum and what is new in the input.
struct Replay {
    struct Step {
        input::Snapshot input;
        std::uint32_t checksum = 0;  ///< After the step.
    };

    std::uint64_t seed = 0;
    std::int64_t start_time = 0;
    std::map<std::string, Bytes> saves;  ///< The save folder as the run found it.
    std::vector<Step> steps;             ///< The first stands for loading.

    Result<> take_saves(const Path& save_folder);
    [[nodiscard]] Result<> restore_saves(const Path& save_folder) const;
};

Result<Replay> read_replay(const Path& path);
Result<> write_replay(const Path& path, const Replay& replay);

}  // namespace chamfer::sim
