#include "editor/model/machines.hpp"

#include "core/system.hpp"
#include "core/text.hpp"
#include "editor/model/entities.hpp"
#include "editor/model/fields.hpp"
#include "reflect/type_of.hpp"
#include "reflect/versioned.hpp"
#include "scene/asset_library.hpp"
#include "scene/models/animator.hpp"
#include "scene/models/model.hpp"

namespace chamfer::editor {
namespace {

using MachineChange = std::function<Result<>(Value& contents, const anim::MachineFile& before)>;

Result<> change_machine(const MachineEdits& edits, std::string label, const MachineChange& change) {
    Value contents = *TRY(edits.documents.get(edits.file));
    const anim::MachineFile before = TRY(anim::parse_machine(contents, edits.file));
    TRY(change(contents, before));
    TRY(anim::parse_machine(contents, edits.file));
    edits.documents.history.name_step(std::move(label));
    edits.documents.set(edits.file, {}, std::move(contents));
    return {};
}

Value::List& list_under(Value& table, std::string_view key) {
    Value& list = table.entry(key);
    if (list.get<Value::List>() == nullptr) list = Value::List();
    return *list.get<Value::List>();
}

Value written_place(const Vec2& place) {
    const Vec2 rounded = glm::round(place * 2.0f) / 2.0f + 0.0f;
    return Value::List{rounded.x, rounded.y};
}

/// The ring depends on how many states there are, so they are all written down before that changes.
void pin_layout(Value& contents, const anim::MachineFile& machine) {
    contents.entry("version") = anim::MachineFile::latest_version;
    for (const auto& [name, place] : layout_of(machine))
        if (!machine.layout.contains(name)) contents.entry("layout").entry(name) = written_place(place);
}

/// As a name for a state, a signal or a file: "Armature|Walk Back" is "walk_back".
std::string as_plain_word(std::string_view name) {
    std::string word = to_lower(trim(name.substr(name.rfind('|') + 1)));
    std::ranges::replace_if(
        word, [](char letter) { return std::string_view(" \t<>=!*/\\:?\".").contains(letter); }, '_');
    return word.empty() ? "unnamed" : word;
}

std::string first_free_word(const std::string& stem, const std::function<bool(const std::string&)>& is_taken) {
    std::string word = stem;
    for (int number = 2; is_taken(word); ++number) word = fmt::format("{}_{}", stem, number);
    return word;
}

Value state_playing(const std::string& name, const std::string& clip) {
    Value state = Value::Table{{"name", name}};
    if (name != clip) state.entry("clip") = clip;
    return state;
}

Value behaviour_of(anim::MachineFile machine) {
    machine.version = 1;
    machine.layout.clear();
    return to_value(machine);
}

Result<Value> first_machine_for(scene::Scene& scene, EntityId entity) {
    if (const auto* animator = scene.get<scene::Animator>(entity); animator && (animator->machine || animator->run))
        return read_json(animator->machine ? scene.assets.path_of(animator->machine->source)
                                           : bundled_path("data/locomotion.json"));
    const anim::Rig& rig = *TRY(scene.system<scene::ModelSystem>().rigged(entity))->rig;
    if (rig.clips.empty()) return fail("the model has no clips", "list files that have some in its clip_files");
    const anim::BakedClip* idle = rig.find_clip("idle");
    const std::string& clip = (idle != nullptr ? *idle : rig.clips.front()).name;
    return Value(Value::Table{{"version", 1}, {"states", Value::List(1, state_playing(as_plain_word(clip), clip))}});
}

}  // namespace

bool is_machine_file(std::string_view file) {
    return to_lower(file).ends_with(".machine.json");
}

const TypeInfo& state_type() {
    return type_of<anim::State>();
}

const TypeInfo& transition_type() {
    return type_of<anim::Transition>();
}

std::vector<std::string> clips_of(const anim::State& state) {
    if (state.blend.empty()) return {state.clip.empty() ? state.name : state.clip};
    return state.blend | std::views::transform(&anim::BlendPoint::clip) | std::ranges::to<std::vector>();
}

std::map<std::string, Vec2> layout_of(const anim::MachineFile& machine) {
    const auto count = static_cast<float>(machine.states.size());
    const Vec2 radius = glm::max(Vec2(1.9f, 0.75f) * count, Vec2(9, 4));
    std::map<std::string, Vec2> layout;
    const auto place = [&](const std::string& name, Vec2 spot) {
        const auto is_near = [&](const Vec2& other) {
            return glm::all(glm::lessThan(glm::abs(other - spot), Vec2(8, 2.5f)));
        };
        const auto given = machine.layout.find(name);
        while (given == machine.layout.end() && std::ranges::any_of(machine.layout | std::views::values, is_near))
            spot.y += 3;
        layout[name] = given != machine.layout.end() ? given->second : glm::round(spot * 2.0f) / 2.0f;
    };
    place(any_state, -radius - Vec2(1, 0.5f));
    for (float index = 0; const anim::State& state : machine.states) {
        const float angle = 2 * pi * index++ / count;
        place(state.name, -radius * Vec2(std::cos(angle), std::sin(angle)));
    }
    return layout;
}

void follow_machines(scene::AssetLibrary& assets, Documents& documents) {
    for (const std::string& file : documents.files()) {
        if (!is_machine_file(file)) continue;
        // What fails here was broken on disk, which whoever loads it reports.
        Result<anim::MachineFile> wanted = anim::parse_machine(documents.written(file), file);
        const auto running = assets.load<anim::Machine>(file);
        if (!wanted || !running || behaviour_of(*wanted) == behaviour_of((*running)->file)) continue;
        (*running)->file = *std::move(wanted);
        ++(*running)->revision;
    }
}

Result<> make_machine(Workspace& workspace, EntityId entity) {
    if (!workspace.index_of(entity)) return fail("this entity is made by Lua or a prefab", "give it a machine there");
    const scene::AssetLibrary& assets = workspace.scene().assets;
    const auto is_taken = [&](const std::string& stem) { return is_file(assets.path_of(stem + ".machine.json")); };
    const std::string file = first_free_word(as_plain_word(label_of(workspace, entity)), is_taken) + ".machine.json";
    const Value contents = TRY(first_machine_for(workspace.scene(), entity));
    TRY(write_versioned(assets.path_of(file), contents));

    if (component_of(workspace, entity, "animator").is_null()) add_component(workspace, entity, "animator");
    revert_field(workspace, entity, "animator", {"clip"});
    TRY(set_field(workspace, entity, "animator", {"clip"}, {}));
    add_component(workspace, entity, "animator", [&] {
        Value animator = workspace.written(entity)["animator"];
        animator.entry("machine") = file;
        return animator;
    }());
    workspace.documents.history.name_step("Make " + file);
    return {};
}

Result<std::string> MachineEdits::add_state(const std::string& clip, const Vec2& place) const {
    std::string name;
    TRY(change_machine(*this, "Add a state", [&](Value& contents, const anim::MachineFile& before) -> Result<> {
        name = first_free_word(as_plain_word(clip),
                               [&](const std::string& word) { return before.find(word).has_value(); });
        pin_layout(contents, before);
        list_under(contents, "states").push_back(state_playing(name, clip));
        contents.entry("layout").entry(name) = written_place(place);
        return {};
    }));
    return name;
}

Result<> MachineEdits::rename_state(const std::string& state, const std::string& name) const {
    if (trim(name).empty() || name == any_state)
        return fail(fmt::format("a state cannot be called '{}'", name), "choose another name");
    return change_machine(*this, "Rename a state", [&](Value& contents, const anim::MachineFile& before) -> Result<> {
        const int index = TRY(before.find(state));
        Value& written = list_under(contents, "states")[index];
        written.entry("name") = name;
        if (before.states[index].clip.empty() && before.states[index].blend.empty()) written.entry("clip") = state;
        if (before.layout.contains(state))
            for (auto& [key, place] : *contents.entry("layout").get<Value::Table>())
                if (key == state) key = name;
        if (before.transitions.empty()) return {};
        for (Value& transition : list_under(contents, "transitions")) {
            if (transition["to"].text() == state) transition.entry("to") = name;
            if (!transition["from"].list().empty())
                std::ranges::replace(list_under(transition, "from"), Value(state), Value(name));
        }
        return {};
    });
}

Result<> MachineEdits::move_state(const std::string& state, const Vec2& place) const {
    return change_machine(*this, "Move a state", [&](Value& contents, const anim::MachineFile& before) -> Result<> {
        pin_layout(contents, before);
        contents.entry("layout").entry(state) = written_place(place);
        return {};
    });
}

Result<> MachineEdits::remove_state(const std::string& state) const {
    return change_machine(*this, "Remove a state", [&](Value& contents, const anim::MachineFile& before) -> Result<> {
        if (before.states.size() == 1) return fail("a machine needs a state", "add another before you remove this one");
        const int index = TRY(before.find(state));
        pin_layout(contents, before);
        contents.entry("layout").erase(state);
        Value::List& states = list_under(contents, "states");
        states.erase(states.begin() + index);
        Value::List kept;
        for (Value transition : contents["transitions"].list()) {
            // One that lost its last source would leave every state.
            const bool has_sources = !transition["from"].list().empty();
            if (has_sources) std::erase(list_under(transition, "from"), Value(state));
            if (transition["to"].text() != state && has_sources != transition["from"].list().empty())
                kept.push_back(std::move(transition));
        }
        contents.entry("transitions") = std::move(kept);
        return {};
    });
}

Result<> MachineEdits::start_in(const std::string& state) const {
    return change_machine(*this, "Start in a state", [&](Value& contents, const anim::MachineFile& before) -> Result<> {
        const int index = TRY(before.find(state));
        pin_layout(contents, before);
        Value::List& states = list_under(contents, "states");
        std::rotate(states.begin(), states.begin() + index, states.begin() + index + 1);
        return {};
    });
}

Result<> MachineEdits::add_to_blend(const std::string& state, const std::string& clip) const {
    return change_machine(*this, "Blend a clip", [&](Value& contents, const anim::MachineFile& before) -> Result<> {
        const int index = TRY(before.find(state));
        const anim::State& old = before.states[index];
        Value& written = list_under(contents, "states")[index];
        written.erase("clip");
        if (old.x.empty()) written.entry("x") = "speed";
        Value::List& blend = list_under(written, "blend");
        if (blend.empty()) blend.emplace_back(Value::Table{{"clip", clips_of(old).front()}});
        const float last = old.blend.empty() ? 0 : std::ranges::max(old.blend, {}, &anim::BlendPoint::x).x;
        blend.emplace_back(Value::Table{{"clip", clip}, {"x", last + 1}});
        return {};
    });
}

Result<> MachineEdits::remove_from_blend(const std::string& state, std::size_t point) const {
    return change_machine(*this, "Remove a clip", [&](Value& contents, const anim::MachineFile& before) -> Result<> {
        const int index = TRY(before.find(state));
        Value& written = list_under(contents, "states")[index];
        Value::List& blend = list_under(written, "blend");
        if (point < blend.size() && blend.size() > 1) blend.erase(blend.begin() + point);
        if (blend.size() != 1) return {};
        const Value clip = blend.front()["clip"];
        for (const char* key : {"blend", "x", "y", "match_speed"}) written.erase(key);
        written.entry("clip") = clip;
        return {};
    });
}

Result<> MachineEdits::add_transition(const std::string& from, const std::string& to) const {
    return change_machine(*this, "Add a transition", [&](Value& contents, const anim::MachineFile&) -> Result<> {
        Value transition;
        if (from != any_state) transition.entry("from") = Value::List(1, from);
        transition.entry("to") = to;
        transition.entry("when") = Value::List(1, from != any_state ? "ended" : as_plain_word(to));
        list_under(contents, "transitions").push_back(std::move(transition));
        return {};
    });
}

Result<> MachineEdits::move_transition(std::size_t from, std::size_t to) const {
    return change_machine(*this, "Move a transition",
                          [&](Value& contents, const anim::MachineFile& before) -> Result<> {
                              if (std::max(from, to) >= before.transitions.size()) return {};
                              Value::List& all = list_under(contents, "transitions");
                              const Value moved = all[from];
                              all.erase(all.begin() + from);
                              all.insert(all.begin() + to, moved);
                              return {};
                          });
}

Result<> MachineEdits::set(std::string label, const KeyPath& path, const Value& value) const {
    return change_machine(*this, std::move(label), [&](Value& contents, const anim::MachineFile&) -> Result<> {
        if (const auto edit = value.is_null() ? removal(contents, path) : setting(contents, path, value))
            edit->apply(contents);
        return {};
    });
}

}  // namespace chamfer::editor
