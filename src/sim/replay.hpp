#pragma once

#include "input/snapshot.hpp"
#include "sim/json_stream.hpp"

// A replay is a run, whole: with the game's files, it is all that it takes to play the run again. The file is JSON: the
// save folder in hexadecimal, then a line for each step with what is new in the input, and the checksum. Neither
// class holds more than a step of it in memory.
namespace chamfer::sim {

inline constexpr std::string_view replay_format = "chamfer replay";
inline constexpr int replay_version = 2;

/// This Chamfer's version number. Runs go the same way within one.
std::string_view this_release();

struct ReplayStart {
    std::string format{replay_format};
    int version = 1;
    std::string release = "0.1.0";  ///< The only one that did not say.
    std::uint64_t seed = 0;
    std::int64_t start_time = 0;
    /// Of a game with a server: who played in the session itself, or empty if it only served.
    std::optional<std::string> player;

    static constexpr auto fields() {
        return std::tuple{
            Field{"format", &ReplayStart::format, ""},         Field{"version", &ReplayStart::version, ""},
            Field{"release", &ReplayStart::release, ""},       Field{"seed", &ReplayStart::seed, ""},
            Field{"start_time", &ReplayStart::start_time, ""}, Field{"player", &ReplayStart::player, ""}};
    }
};

class ReplayReader {
public:
    struct Step {
        input::Snapshot input;
        std::optional<std::uint32_t> checksum;  ///< After the step. Nothing if the recording never saw it end.
        Bytes arrivals;                         ///< What reached a server from its other players.
    };

    /// Writes the save folder that the run began with into `save_folder`.
    static Result<std::unique_ptr<ReplayReader>> open(const Path& path, const Path& save_folder);

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] const ReplayStart& start() const { return start_; }
    /// Its run crashed, or was killed.
    [[nodiscard]] bool is_unfinished() const { return is_unfinished_; }
    /// Without the one that stands for loading.
    [[nodiscard]] std::int64_t length() const { return std::max<std::int64_t>(step_count_ - 1, 0); }
    [[nodiscard]] bool has_next() const { return steps_read_ < step_count_; }
    /// The first stands for loading.
    Result<Step> next();

private:
    Result<> read_outline(const Path& save_folder);
    Result<> restore_saves(const Path& save_folder);
    Result<> count_steps(bool may_be_unfinished);
    Result<Step> read_step();

    Path path_;
    JsonStream stream_;
    ReplayStart start_;
    input::Snapshot input_;
    std::int64_t step_count_ = 0, steps_read_ = 0;
    bool is_unfinished_ = false;
    std::optional<Value> unfinished_step_;
};

/// Each step's input is in the file before the step runs, so a crash leaves a replay that leads up to it.
class ReplayWriter {
public:
    /// Copies the save folder. A file at `path` stays as it is until the first step begins.
    static Result<std::unique_ptr<ReplayWriter>> create(const Path& path, std::uint64_t seed, std::int64_t start_time,
                                                        const Path& save_folder,
                                                        const std::optional<std::string>& player = {});
    ~ReplayWriter();

    void begin_step(const input::Snapshot& input, std::span<const std::uint8_t> arrivals = {});
    void end_step(std::uint32_t checksum);
    /// Reports a failure to write, which stops the recording but not the game.
    Result<> finish();

private:
    Result<> copy_saved_file(const Path& file);
    [[nodiscard]] Result<> outcome() const;

    Path path_;
    Path draft_;  ///< Empty once it has taken the place of `path_`.
    std::ofstream file_;
    Value expected_;  ///< The input, if nothing is new in it.
    bool has_steps_ = false;
};

}  // namespace chamfer::sim
