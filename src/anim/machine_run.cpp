#include "anim/machine_run.hpp"

namespace chamfer::anim {
namespace {

const BakedClip* find_clip(const std::string& name, const MachineFile& file, const Rig& rig, const ClipNames& names) {
    std::vector candidates{name};
    if (const auto aliases = file.aliases.find(name); aliases != file.aliases.end())
        std::ranges::copy(aliases->second, std::back_inserter(candidates));
    for (const std::string& candidate : candidates)
        if (const auto mapped = names.find(candidate); mapped != names.end()) return rig.find_clip(mapped->second);
    for (const std::string& candidate : candidates)
        if (const BakedClip* clip = rig.find_clip(candidate)) return clip;
    return nullptr;
}

std::vector<BlendPoint> points_of(const State& state) {
    return state.blend.empty() ? std::vector{BlendPoint{state.clip.empty() ? state.name : state.clip}} : state.blend;
}

std::vector<Error> faults_in_names(const MachineFile& file, const Rig& rig, const ClipNames& names) {
    std::vector<std::string> known;
    for (const State& state : file.states)
        for (const BlendPoint& point : points_of(state)) known.push_back(point.clip);
    for (const auto& [name, aliases] : file.aliases) std::ranges::copy(aliases, std::back_inserter(known));
    std::vector<Error> faults;
    for (const auto& [name, clip] : names) {
        if (!std::ranges::contains(known, name))
            faults.emplace_back(ErrorParts{.cause = fmt::format("the state machine plays no '{}'", name),
                                           .remedy = suggest(name, known)});
        else if (const auto found = rig.clip(clip); !found)
            faults.push_back(found.error());
        else
            continue;
        faults.back().place = "clips." + name;
    }
    return faults;
}

}  // namespace

BoundMachine::BoundMachine(MachineFile machine, const Rig& rig, const ClipNames& names)
    : file(std::move(machine)), missing_clips(faults_in_names(file, rig, names)) {
    for (const State& state : file.states) {
        Motion motion{.settings = state};
        for (const BlendPoint& point : points_of(state)) {
            if (const BakedClip* clip = find_clip(point.clip, file, rig, names)) {
                motion.clips.push_back(clip);
                motion.points.emplace_back(point.x, point.y);
            } else if (!state.optional && !names.contains(point.clip)) {
                missing_clips.push_back(rig.clip(point.clip).error());
                missing_clips.back().place = fmt::format("state '{}'", state.name);
            }
        }
        motions.push_back(motion.clips.empty() ? nullptr : std::make_shared<const Motion>(std::move(motion)));
        auto& ways_out = exits.emplace_back();
        for (int i = 0; i < std::ssize(file.transitions); ++i)
            if (file.transitions[i].leaves(state.name)) ways_out.emplace_back(i, *file.find(file.transitions[i].to));
    }
}

MachineRun::MachineRun(std::shared_ptr<const BoundMachine> machine, Mixer& mixer) : machine_(std::move(machine)) {
    enter(0, 0, mixer);
}

void MachineRun::enter(int state, float fade_seconds, Mixer& mixer) {
    state_ = state;
    if (machine_->motions[state]) mixer.play(machine_->motions[state], fade_seconds);
}

void MachineRun::step(const Signals& signals, Mixer& mixer) {
    const MachineFile& file = machine_->file;
    float fade = 0;
    for (std::size_t hop = 0; hop < file.states.size(); ++hop) {
        const bool ended = !machine_->motions[state_] || mixer.current()->ended();
        const auto holds = [&](const Condition& condition) {
            return condition.holds(condition.signal == "ended" ? ended : signal_value(signals, condition.signal));
        };
        const auto& exits = machine_->exits[state_];
        const auto taken = std::ranges::find_if(
            exits, [&](const auto& exit) { return std::ranges::all_of(file.transitions[exit.first].when, holds); });
        if (taken == exits.end()) return;
        last_transition_ = taken->first;
        fade = std::max(fade, file.transitions[taken->first].fade);
        enter(taken->second, fade, mixer);
        if (machine_->motions[state_]) return;
    }
}

}  // namespace chamfer::anim
