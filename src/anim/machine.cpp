#include "anim/machine.hpp"

#include <charconv>

#include "core/text.hpp"
#include "reflect/json.hpp"
#include "reflect/type_of.hpp"

namespace chamfer::anim {
namespace {

constexpr std::array<std::string_view, 8> signs{"", "", "<", "<=", ">", ">=", "==", "!="};
constexpr std::size_t most_states = 1000;

}  // namespace

bool Condition::holds(float signal_value) const {
    switch (test) {
    case Test::set: return signal_value != 0;
    case Test::unset: return signal_value == 0;
    case Test::less: return signal_value < value;
    case Test::at_most: return signal_value <= value;
    case Test::greater: return signal_value > value;
    case Test::at_least: return signal_value >= value;
    case Test::equal: return signal_value == value;
    case Test::unequal: return signal_value != value;
    }
    return false;
}

std::string Condition::written() const {
    if (test == Test::set) return signal;
    if (test == Test::unset) return "not " + signal;
    return fmt::format("{} {} {}", signal, signs[std::to_underlying(test)], value);
}

Result<Condition> Condition::from_written(const std::string& text) {
    const std::string_view whole = trim(text);
    const std::size_t sign_at = whole.find_first_of("<>=!");
    Condition condition{.signal = std::string(trim(whole.substr(0, sign_at)))};
    bool understood = true;
    if (sign_at != std::string_view::npos) {
        const std::size_t number_at = std::min(whole.find_first_not_of("<>=!", sign_at), whole.size());
        const auto sign = std::ranges::find(signs, whole.substr(sign_at, number_at - sign_at));
        const std::string_view number = trim(whole.substr(number_at));
        const auto [end, fault] = std::from_chars(number.begin(), number.end(), condition.value);
        understood = sign != signs.end() && fault == std::errc() && end == number.end();
        condition.test = static_cast<Test>(sign - signs.begin());
    } else if (whole.starts_with("not ")) {
        condition = {std::string(trim(whole.substr(4))), Test::unset};
    }
    if (understood && !condition.signal.empty() && !condition.signal.contains(' ')) return condition;
    return fail(fmt::format("'{}' is not a condition", text),
                "write one such as 'moving', 'not moving' or 'speed > 2.5'");
}

bool Transition::leaves(std::string_view state) const {
    return from.empty() ? state != to : std::ranges::contains(from, state);
}

Result<int> MachineFile::find(std::string_view state) const {
    const auto found = std::ranges::find(states, state, &State::name);
    if (found != states.end()) return static_cast<int>(found - states.begin());
    std::vector<std::string> names;
    names.reserve(states.size());
    for (const State& each : states) names.push_back(each.name);
    return fail(fmt::format("there is no state '{}'", state), suggest(state, names));
}

Result<> MachineFile::check() const {
    if (states.empty() || states.size() > most_states)
        return fail(fmt::format("it has {} states", states.size()), fmt::format("give it from 1 to {}", most_states));
    for (const State& state : states) {
        if (std::ranges::count(states, state.name, &State::name) > 1)
            return fail(fmt::format("two states are called '{}'", state.name), "rename one");
        if (!state.blend.empty() && state.x.empty())
            return fail(fmt::format("the blend of state '{}' has no signal", state.name), "name one as its \"x\"");
    }
    for (const Transition& transition : transitions) {
        TRY(find(transition.to));
        for (const std::string& name : transition.from) TRY(find(name));
    }
    return {};
}

Result<MachineFile> parse_machine(const Value& json, std::string_view file) {
    if (const double version = json["version"].number_or(1); version > MachineFile::latest_version)
        return fail({.file = std::string(file),
                     .cause = fmt::format("this state machine has version {}, from a later Chamfer", version),
                     .remedy = "use that Chamfer"});
    return from_value<MachineFile>(json, {.file = file});
}

Result<Machine> read_machine(const Path& path) {
    Machine machine;
    machine.file = TRY(parse_machine(TRY(read_json(path)), path.string()));
    return machine;
}

std::vector<Error> unreachable_states(const MachineFile& machine) {
    std::vector<std::string_view> reached{machine.states.front().name};
    for (std::size_t i = 0; i < reached.size(); ++i)
        for (const Transition& transition : machine.transitions)
            if (transition.leaves(reached[i]) && !std::ranges::contains(reached, transition.to))
                reached.push_back(transition.to);
    std::vector<Error> faults;
    for (const State& state : machine.states)
        if (!std::ranges::contains(reached, state.name))
            faults.emplace_back(ErrorParts{.place = fmt::format("state '{}'", state.name),
                                           .cause = fmt::format("it is unreachable from '{}'", reached.front()),
                                           .remedy = "add a transition to it, or remove it"});
    return faults;
}

std::vector<Error> unknown_signals(const MachineFile& machine, std::span<const std::string> known,
                                   const std::function<bool(const std::string&)>& excused) {
    std::vector<Error> faults;
    const auto look_at = [&](const std::string& signal, const std::string& place) {
        if (signal.empty() || std::ranges::contains(known, signal) || excused(signal)) return;
        faults.emplace_back(ErrorParts{.place = place,
                                       .cause = fmt::format("nothing sets the signal '{}'", signal),
                                       .remedy = suggest(signal, known)});
    };
    for (const State& state : machine.states)
        for (const std::string& signal : {state.x, state.y})
            if (!state.blend.empty()) look_at(signal, fmt::format("the blend of state '{}'", state.name));
    for (const Transition& transition : machine.transitions)
        for (const Condition& condition : transition.when)
            if (condition.signal != "ended")
                look_at(condition.signal, fmt::format("the transition to '{}'", transition.to));
    return faults;
}

}  // namespace chamfer::anim
