#pragma once

#include <chrono>
#include <map>

#include "core/files.hpp"
#include "script/watcher.hpp"

namespace chamfer::script {

struct FunctionTime {
    std::string file;  ///< From the game's folder.
    int line = 0;      ///< Where it is defined; 0 for the file's top level.
    std::string name;  ///< As that line gives it.
    double seconds = 0;
    std::int64_t calls = 0;
};

/// The time in each of a game's functions. That includes its calls into the engine, but not those of its other
/// functions.
class Profile final : public Watcher {
public:
    explicit Profile(Path folder) : folder_(std::move(folder)) {}

    /// Since the last call, the longest first.
    std::vector<FunctionTime> take();

    int enter(lua_State* lua) override;
    void leave() override;
    void hear(lua_State* lua, lua_Debug* event) override;

private:
    using Clock = std::chrono::steady_clock;

    void charge();
    FunctionTime& entry_for(std::string_view file, int line);

    Path folder_;
    std::map<std::string, std::map<int, FunctionTime>, std::less<>> files_;
    FunctionTime* running_ = nullptr;
    Clock::time_point since_;
};

/// A table of the functions that took longest, for a run of so many steps.
std::string describe_profile(std::span<const FunctionTime> times, std::int64_t steps);

}  // namespace chamfer::script
