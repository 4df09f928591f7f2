#include <fmt/ranges.h>

#include "editor/panels/machine.hpp"
#include "editor/panels/timeline.hpp"
#include "editor/ui/controls.hpp"
#include "editor/ui/name_choice.hpp"
#include "scene/models/animator.hpp"

namespace chamfer::editor {
namespace {

constexpr std::array condition_tests{"is on", "is off", "<", "<=", ">", ">=", "==", "!="};

/// In line with the rows of a form. Gives the room that is left.
float begin_detail(std::string_view name) {
    const Vec2 corner = ImGui::GetCursorScreenPos();
    const float width = std::round(ImGui::GetWindowWidth() * 0.4f);
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    draw_text(name, corner + Vec2(em(0.85f), ImGui::GetStyle().FramePadding.y), colors::soft, width - em(0.9f));
    ImGui::SameLine(0, em(0.15f));
    return ImGui::GetContentRegionAvail().x;
}

std::string conditions_of(const anim::Transition& transition) {
    std::vector<std::string> texts(transition.when.size());
    std::ranges::transform(transition.when, texts.begin(), &anim::Condition::written);
    return texts.empty() ? "at once" : fmt::to_string(fmt::join(texts, ", "));
}

std::vector<std::string> signals_of(const anim::MachineFile& machine) {
    std::set<std::string> names;
    for (const anim::State& state : machine.states)
        if (!state.blend.empty()) names.insert({state.x, state.y});
    for (const anim::Transition& transition : machine.transitions)
        for (const anim::Condition& condition : transition.when) names.insert(condition.signal);
    for (const char* own : {"", "ended"}) names.erase(own);
    return {names.begin(), names.end()};
}

class MachineDetails {
public:
    MachineDetails(Desk& desk, Animation& animation)
        : desk_(desk), animation_(animation), file_(animation.machine->file), edits_(animation.edits(desk)) {}

    void draw() {
        if (ImGui::IsWindowFocused()) desk_.keep_delete_key();
        if (const auto state = animation_.chosen_state()) {
            base_ = {"states", static_cast<std::size_t>(*state)};
            ImGui::PushID(to_string(base_).c_str());
            draw_state(*state);
        } else if (animation_.transition) {
            base_ = {"transitions", static_cast<std::size_t>(*animation_.transition)};
            ImGui::PushID(to_string(base_).c_str());
            draw_transition(*animation_.transition);
        } else {
            ImGui::PushID("signals");
            animation_.state == any_state ? draw_ways_out(nullptr) : draw_signals();
        }
        ImGui::PopID();
    }

private:
    void set(const KeyPath& path, const Value& value) const {
        desk_.check(edits_.set("Change " + std::get<std::string>(path.front()), base_ + path, value));
    }

    void draw_named_fields(const TypeInfo& type, const void* record,
                           std::initializer_list<std::string_view> names) const {
        const Form form{.desk = desk_, .set = [this](const KeyPath& path, const Value& value) { set(path, value); }};
        for (const std::string_view name : names) {
            const FieldInfo& field = *type.field(name);
            draw_field(form, field, field.type().write(field.in(record)), {std::string(name)});
        }
    }

    std::optional<float> draw_amount(const char* id, float number, float width) const {
        std::optional<float> changed;
        ImGui::PushID(id);
        draw_control(
            {.desk = desk_,
             .set = [&](const KeyPath&, const Value& value) { changed = static_cast<float>(value.number_or(0)); }},
            {.kind = Kind::number}, {.min = -1e6, .max = 1e6}, number, {}, width);
        ImGui::PopID();
        return changed;
    }

    /// `first` heads the list. A game may make up any signal, so one can be typed too.
    std::optional<std::string> draw_signal_choice(const char* id, const std::string& chosen, float width,
                                                  const char* first) const {
        if (!begin_choice(id, chosen.empty() ? "none" : chosen, width)) return std::nullopt;
        std::vector<std::string> names = signals_of(file_);
        const auto offer = [&](const std::string& name) {
            if (!std::ranges::contains(names, name)) names.push_back(name);
        };
        std::ranges::for_each(animation_.signals(desk_) | std::views::keys, offer);
        std::ranges::for_each(scene::character_signals, offer);
        if (first != nullptr) names.insert(names.begin(), first);
        if (ImGui::IsWindowAppearing()) {
            desk_.popup_search.clear();
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x, em(10)));
        std::optional<std::string> picked;
        if (input_text("##new", desk_.popup_search, "A new signal",
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CharsNoBlank) &&
            !desk_.popup_search.empty()) {
            picked = desk_.popup_search;
            ImGui::CloseCurrentPopup();
        }
        for (const std::string& name : names)
            if (matches(name, desk_.popup_search) && choice(name, name == chosen)) picked = name;
        ImGui::EndCombo();
        return picked;
    }

    void draw_signals() const {
        scene::Animator* live = animation_.live(desk_);
        section_title("Signals");
        for (const std::string& name : signals_of(file_)) {
            ImGui::PushID(name.c_str());
            const float room = begin_detail(name), value = anim::signal_value(animation_.signals(desk_), name);
            if (const auto changed =
                    draw_amount("value", std::round(value * 100) / 100, room - ImGui::GetFrameHeight()))
                animation_.signals(desk_)[name] = *changed;
            ImGui::SameLine(0, 0);
            ImGui::BeginDisabled(live == nullptr);
            if (icon_button(icons::step, "Trigger it, for one step", value != 0, 0, colors::live) && live != nullptr)
                live->trigger(name);
            ImGui::EndDisabled();
            ImGui::PopID();
        }
        if (signals_of(file_).empty()) paragraph("No condition or blend has one yet.");
        ImGui::Spacing();
        if (animation_.is_editable)
            paragraph("Drag from the dot of a state to another state for a transition. Click either to change it.");
        for (const Error& fault : anim::unreachable_states(file_))
            paragraph(fmt::format("Nothing leads to the {}.", fault.place), colors::warning);
    }

    static void section_title(std::string_view title) {
        push_face(Face::bold);
        ImGui::AlignTextToFramePadding();
        label(title);
        ImGui::PopFont();
    }

    /// Of a state, or with null those that leave any.
    void draw_ways_out(const anim::State* state) const {
        section_title(state != nullptr ? "Ways out, as they are tried" : "Ways out of any state");
        for (int index = 0; index < std::ssize(file_.transitions); ++index) {
            const anim::Transition& transition = file_.transitions[index];
            if (state != nullptr ? !transition.leaves(state->name) : !transition.from.empty()) continue;
            const Vec2 corner = ImGui::GetCursorScreenPos();
            const std::string target = "→ " + transition.to;
            const float room = ImGui::GetContentRegionAvail().x,
                        indent = std::min(size_of(target).x, room * 0.6f) + em(0.6f);
            ImGui::PushID(index);
            if (ImGui::Selectable("##way")) animation_.choose({}, index);
            ImGui::PopID();
            draw_text(target, corner, colors::accent, room * 0.6f);
            draw_text(conditions_of(transition), corner + Vec2(indent, 0), colors::soft, room - indent);
        }
    }

    /// The clips at their places, with a dot for the signals that can be dragged.
    void draw_blend_space(const anim::State& state) const {
        const bool is_plane = !state.y.empty();
        Vec2 least(0), most(0);
        for (const anim::BlendPoint& point : state.blend) {
            least = glm::min(least, Vec2(point.x, point.y));
            most = glm::max(most, Vec2(point.x, point.y));
        }
        const Vec2 corner = ImGui::GetCursorScreenPos(),
                   size(std::max(ImGui::GetContentRegionAvail().x, em(5)), em(is_plane ? 8 : 2.6f));
        const Vec2 middle = corner + size / 2.0f + Vec2(0, em(0.5f)), centre = (least + most) / 2.0f;
        const Vec2 scale = (size - Vec2(em(4), em(2.6f))) / glm::max(most - least, 1e-3f) * Vec2(1, -1);
        const auto to_pixel = [&](const Vec2& place) {
            return middle + (glm::clamp(place, least, most) - centre) * scale;
        };
        anim::Signals& signals = animation_.signals(desk_);
        ImGui::InvisibleButton("space", size);
        tooltip("Drag to try the blend");
        for (int axis = 0; axis < (is_plane ? 2 : 1) && ImGui::IsItemActive(); ++axis)
            signals[axis == 0 ? state.x : state.y] = std::clamp(
                centre[axis] + (Vec2(ImGui::GetMousePos()) - middle)[axis] / scale[axis], least[axis], most[axis]);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(corner, corner + size, colors::field, ImGui::GetStyle().FrameRounding);
        list.AddLine(to_pixel({least.x, 0}), to_pixel({most.x, 0}), colors::line);
        list.AddLine(to_pixel({0, least.y}), to_pixel({0, most.y}), colors::line);
        push_face(Face::regular, 0.8f);
        for (const anim::BlendPoint& point : state.blend) {
            const Vec2 pixel = to_pixel({point.x, point.y});
            list.AddCircleFilled(pixel, em(0.25f), colors::prefab);
            draw_text(point.clip, pixel - Vec2(std::min(size_of(point.clip).x, em(3.8f)) / 2, em(1.3f)), colors::soft,
                      em(3.8f));
        }
        ImGui::PopFont();
        list.AddCircle(to_pixel({anim::signal_value(signals, state.x), anim::signal_value(signals, state.y)}), em(0.4f),
                       colors::accent, 0, em(0.13f));
    }

    void draw_blend(const anim::State& state) const {
        if (const auto signal = draw_signal_choice("##x", state.x, begin_detail("Blends by"), nullptr))
            set({"x"}, *signal);
        if (const auto signal = draw_signal_choice("##y", state.y, begin_detail("and by"), "none"))
            set({"y"}, *signal == "none" ? Value() : Value(*signal));
        const float number = em(3.2f), gap = em(0.2f);
        for (std::size_t i = 0; i < state.blend.size(); ++i) {
            const anim::BlendPoint& point = state.blend[i];
            ImGui::PushID(static_cast<int>(i));
            const float room =
                ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - (number + gap) * (state.y.empty() ? 1 : 2);
            if (const auto clip = name_choice("##clip", desk_, Names::clips, animation_.entity, point.clip, room))
                set({"blend", i, "clip"}, *clip);
            for (const auto& [axis, place] : {std::pair("x", point.x), std::pair("y", point.y)}) {
                if (*axis == 'y' && state.y.empty()) break;
                ImGui::SameLine(0, gap);
                if (const auto moved = draw_amount(axis, place, number)) set({"blend", i, axis}, *moved);
            }
            ImGui::SameLine(0, 0);
            if (icon_button(icons::cross, "Remove this clip")) desk_.check(edits_.remove_from_blend(state.name, i));
            ImGui::PopID();
        }
    }

    void draw_adding_to_blend(const anim::State& state) const {
        if (ImGui::Button("Blend in a clip", {-1, 0})) ImGui::OpenPopup("blend");
        ImGui::SetNextWindowSizeConstraints({em(10), 0}, {em(30), em(26)});
        if (!ImGui::BeginPopup("blend")) return;
        if (const auto clip = pick_name(desk_, list_names(desk_.workspace, Names::clips, animation_.entity)))
            desk_.check(edits_.add_to_blend(state.name, *clip));
        ImGui::EndPopup();
    }

    void draw_state(int index) const {
        const anim::State& state = file_.states[index];
        ImGui::BeginDisabled(!animation_.is_editable);
        push_face(Face::bold);
        ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() * 2 - em(0.2f));
        const auto name = edited_text("##name", state.name, "Name");
        ImGui::PopFont();
        if (name && desk_.check(edits_.rename_state(state.name, *name))) animation_.choose(name);
        align_right(2);
        if (icon_button(icons::play, "The machine starts here", index == 0) && index != 0)
            desk_.check(edits_.start_in(state.name));
        ImGui::SameLine(0, 0);
        if (icon_button(icons::cross, "Remove this state")) desk_.check(edits_.remove_state(state.name));
        ImGui::EndDisabled();

        if (const auto& motion = animation_.machine->motions[index])
            draw_timeline(desk_, animation_, *motion, std::array{index}, false);
        else
            paragraph("The model lacks its clip, so it is passed through.",
                      state.optional ? colors::dim : colors::error);
        if (!state.blend.empty()) draw_blend_space(state);
        ImGui::BeginDisabled(!animation_.is_editable);
        if (!state.blend.empty())
            draw_blend(state);
        else if (const auto clip = name_choice("##clip", desk_, Names::clips, animation_.entity,
                                               clips_of(state).front(), begin_detail("Clip")))
            set({"clip"}, *clip);
        draw_adding_to_blend(state);
        if (!state.blend.empty()) draw_named_fields(state_type(), &state, {"match_speed"});
        draw_named_fields(state_type(), &state, {"loop", "speed", "optional"});
        ImGui::EndDisabled();
        draw_ways_out(&state);
    }

    void draw_sources(const anim::Transition& transition) const {
        const std::string shown =
            transition.from.empty() ? "any state" : fmt::to_string(fmt::join(transition.from, ", "));
        if (!begin_choice("##from", shown, begin_detail("From"))) return;
        if (choice("any state", transition.from.empty())) set({"from"}, {});
        for (const anim::State& state : file_.states) {
            bool is_source = std::ranges::contains(transition.from, state.name);
            ImGui::PushID(state.name.c_str());
            const bool is_switched = checkbox("##source", is_source);
            ImGui::PopID();
            ImGui::SameLine();
            label(state.name);
            if (!is_switched) continue;
            Value::List from(transition.from.begin(), transition.from.end());
            if (std::erase(from, Value(state.name)) == 0) from.emplace_back(state.name);
            set({"from"}, from.empty() ? Value() : Value(from));
        }
        ImGui::EndCombo();
    }

    void draw_condition(const anim::Condition& condition, std::size_t index) const {
        anim::Condition changed = condition;
        const bool compares = condition.test > anim::Condition::Test::unset;
        const float gap = em(0.2f), room = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight(), rest = em(7);
        const Vec2 corner = ImGui::GetCursorScreenPos();
        changed.signal =
            draw_signal_choice("##signal", condition.signal, room - rest - gap, "ended").value_or(condition.signal);
        if (animation_.live(desk_) != nullptr && condition.signal != "ended" &&
            condition.holds(anim::signal_value(animation_.signals(desk_), condition.signal)))
            ImGui::GetWindowDrawList()->AddRectFilled(
                corner + Vec2(0, em(0.3f)), corner + Vec2(em(0.14f), ImGui::GetFrameHeight() - em(0.3f)), colors::live);
        ImGui::SameLine(0, gap);
        if (begin_choice("##test", condition_tests[std::to_underlying(condition.test)], compares ? em(3.3f) : rest)) {
            for (int test = 0; test < std::ssize(condition_tests); ++test)
                if (choice(condition_tests[test], test == std::to_underlying(condition.test)))
                    changed.test = static_cast<anim::Condition::Test>(test);
            ImGui::EndCombo();
        }
        if (compares) {
            ImGui::SameLine(0, gap);
            changed.value = draw_amount("value", condition.value, rest - em(3.3f) - gap).value_or(condition.value);
        }
        ImGui::SameLine(0, 0);
        if (icon_button(icons::cross, "Remove this condition")) set({"when", index}, {});
        if (changed.written() != condition.written()) set({"when", index}, changed.written());
    }

    void draw_transition(int index) const {
        const anim::Transition& transition = file_.transitions[index];
        const int count = static_cast<int>(file_.transitions.size());
        section_title(fmt::format("Transition {} of {}", index + 1, count));
        ImGui::BeginDisabled(!animation_.is_editable);
        align_right(3);
        for (const auto& [icon, hint, place] :
             {std::tuple(icons::up, "Try it earlier", index - 1), std::tuple(icons::down, "Try it later", index + 1)}) {
            if (icon_button(icon, hint) && place >= 0 && place < count &&
                desk_.check(edits_.move_transition(index, place)))
                animation_.choose({}, place);
            ImGui::SameLine(0, 0);
        }
        if (icon_button(icons::cross, "Remove this transition") &&
            desk_.check(edits_.set("Remove a transition", base_, {})))
            animation_.choose({});
        draw_sources(transition);
        if (begin_choice("##to", transition.to, begin_detail("To"))) {
            const auto names =
                file_.states | std::views::transform(&anim::State::name) | std::ranges::to<std::vector>();
            if (const auto state = pick_name(desk_, names, transition.to)) set({"to"}, *state);
            ImGui::EndCombo();
        }
        draw_named_fields(transition_type(), &transition, {"fade"});
        section_title(transition.when.empty() ? "Taken at once" : "When all of these hold");
        for (std::size_t i = 0; i < transition.when.size(); ++i) {
            ImGui::PushID(static_cast<int>(i));
            draw_condition(transition.when[i], i);
            ImGui::PopID();
        }
        if (ImGui::Button("Add a condition", {-1, 0}))
            set({"when", transition.when.size()}, signals_of(file_).empty() ? "ended" : signals_of(file_).front());
        ImGui::EndDisabled();
    }

    Desk& desk_;
    Animation& animation_;
    const anim::MachineFile& file_;
    MachineEdits edits_;
    KeyPath base_;  // To the state or transition that is shown.
};

}  // namespace

void draw_machine_details(Desk& desk, Animation& animation) {
    MachineDetails(desk, animation).draw();
}

}  // namespace chamfer::editor
