#pragma once

#include "anim/machine.hpp"
#include "anim/mixer.hpp"

namespace chamfer::anim {

/// From the clip names in a machine to those in a model.
using ClipNames = std::map<std::string, std::string>;

/// A machine with its clips found in one rig.
struct BoundMachine {
    BoundMachine(MachineFile file, const Rig& rig, const ClipNames& names);

    MachineFile file;
    std::vector<std::shared_ptr<const Motion>> motions;   ///< For each state; null if it has no clip.
    std::vector<std::vector<std::pair<int, int>>> exits;  ///< For each state, its transitions and where they lead.
    std::vector<Error> missing_clips;                     ///< Those of optional states are not among them.
};

/// One character's way through a machine.
class MachineRun {
public:
    MachineRun(std::shared_ptr<const BoundMachine> machine, Mixer& mixer);

    /// Takes the first transition that holds, and goes on through states that have no clip. While it waits in one
    /// of those, the motion before it keeps playing.
    void step(const Signals& signals, Mixer& mixer);
    void enter(int state, float fade_seconds, Mixer& mixer);

    [[nodiscard]] const BoundMachine& machine() const { return *machine_; }
    [[nodiscard]] int state() const { return state_; }
    /// The transition last taken, as an index into the file's.
    [[nodiscard]] std::optional<int> last_transition() const { return last_transition_; }

private:
    std::shared_ptr<const BoundMachine> machine_;
    int state_ = 0;
    std::optional<int> last_transition_;
};

}  // namespace chamfer::anim
