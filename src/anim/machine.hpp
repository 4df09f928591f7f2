#pragma once

#include "anim/motion.hpp"
#include "core/files.hpp"

namespace chamfer::anim {

/// Written "moving", "not moving" or "speed > 3". The signal "ended" is the state's own: its clip is over.
struct Condition {
    enum class Test { set, unset, less, at_most, greater, at_least, equal, unequal };

    std::string signal;
    Test test = Test::set;
    float value = 0;

    [[nodiscard]] bool holds(float signal_value) const;
    [[nodiscard]] std::string written() const;
    static Result<Condition> from_written(const std::string& text);
};

struct State : MotionSettings {
    std::string name;
    bool optional = false;

    static constexpr std::string_view doc = "What a state machine plays for a while.";
    static constexpr auto fields() {
        return std::tuple_cat(
            std::tuple{
                Field{"name", &State::name, "What transitions call it, and by default its clip.", {.required = true}},
                Field{"optional", &State::optional, "A model may lack its clip; it is then passed through."}},
            MotionSettings::fields());
    }
};

struct Transition {
    std::vector<std::string> from;
    std::string to;
    std::vector<Condition> when;
    float fade = 0.15f;

    static constexpr std::string_view doc = "A way from some states to another. The first that holds is taken.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"from", &Transition::from, "The states that it leaves; with none, any other."},
            Field{"to", &Transition::to, "The state that it enters.", {.required = true}},
            Field{"when", &Transition::when, "Conditions, all of which must hold."},
            Field{"fade", &Transition::fade, "The cross-fade's length.", {.min = 0, .max = 60, .unit = "s"}}};
    }
    [[nodiscard]] bool leaves(std::string_view state) const;
};

struct MachineFile {
    static constexpr int latest_version = 2;  ///< The second has a layout.

    int version = 1;
    std::vector<State> states;
    std::vector<Transition> transitions;
    std::map<std::string, std::vector<std::string>> aliases;
    std::map<std::string, Vec2> layout;

    static constexpr auto fields() {
        return std::tuple{
            Field{"version", &MachineFile::version, "The version of this format.", {.min = 1}},
            Field{"states", &MachineFile::states, "It starts in the first.", {.required = true}},
            Field{"transitions", &MachineFile::transitions, "In order of priority."},
            Field{"aliases", &MachineFile::aliases, "Other names to try for a clip that the model lacks."},
            Field{"layout", &MachineFile::layout, "Where the editor shows each state.", {.min = -1e5, .max = 1e5}}};
    }
    [[nodiscard]] Result<> check() const;
    [[nodiscard]] Result<int> find(std::string_view state) const;
};

struct Machine : Object {
    static constexpr std::string_view doc = "An animation state machine, from a JSON file.";

    MachineFile file;
};

Result<MachineFile> parse_machine(const Value& json, std::string_view file);
Result<Machine> read_machine(const Path& path);

/// A fault for each state that no chain of transitions reaches from the first.
std::vector<Error> unreachable_states(const MachineFile& machine);
/// A fault for each signal of a blend or a condition that is not among `known`, unless it is `excused`.
std::vector<Error> unknown_signals(const MachineFile& machine, std::span<const std::string> known,
                                   const std::function<bool(const std::string&)>& excused);

}  // namespace chamfer::anim
