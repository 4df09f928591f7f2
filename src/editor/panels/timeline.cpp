#include "editor/panels/timeline.hpp"

#include "editor/model/poses.hpp"
#include "editor/ui/controls.hpp"
#include "scene/models/animator.hpp"

namespace chamfer::editor {
namespace {

/// The stretch of the window that stands for the phases from 0 to 1.
struct PhaseTrack {
    float left, width;

    [[nodiscard]] float x_of(float phase) const { return std::round(left + width * phase); }
    [[nodiscard]] float pointed() const {
        return std::round(std::clamp((ImGui::GetMousePos().x - left) / width, 0.0f, 1.0f) * 1000) / 1000;
    }
};

/// 1, 2 or 5 times a power of ten, and at least `least`.
float round_interval(float least) {
    const float power = std::pow(10.0f, std::floor(std::log10(least)));
    for (const float factor : {1.0f, 2.0f, 5.0f})
        if (power * factor >= least) return power * factor;
    return power * 10;
}

void draw_ruler(Animation& animation, const PhaseTrack& track, float seconds) {
    const float top = ImGui::GetCursorScreenPos().y, height = ImGui::GetFrameHeight();
    ImGui::SetCursorScreenPos({track.left - em(0.5f), top});
    ImGui::InvisibleButton("ruler", {track.width + em(1), height});
    if (ImGui::IsItemActive()) std::tie(animation.phase, animation.is_running) = std::pair(track.pointed(), false);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colors::raised,
                       ImGui::GetStyle().FrameRounding);
    if (!(seconds > 1e-4f)) return;
    const float interval = round_interval(seconds * em(3) / track.width) / 5;
    push_face(Face::regular, 0.8f);
    for (int tick = 0; static_cast<float>(tick) * interval <= seconds; ++tick) {
        const float time = static_cast<float>(tick) * interval, x = track.x_of(time / seconds);
        const bool is_named = tick % 5 == 0;
        list.AddRectFilled({x, top + height - em(is_named ? 0.9f : 0.3f)}, {x + 1, top + height},
                           is_named ? colors::dim : colors::line);
        if (is_named && x + em(1.5f) < track.x_of(1))
            draw_text(fmt::format("{:.4g}", time), {x + em(0.25f), top + em(0.2f)}, colors::dim);
    }
    ImGui::PopFont();
}

KeyPath path_of_event(int state, std::size_t event) {
    return {"states", static_cast<std::size_t>(state), "events", event};
}

void add_event(Desk& desk, Animation& animation, int index, float phase) {
    const anim::State& state = animation.machine->file.states[index];
    const Value event = Value::Table{{"name", state.events.empty() ? "event" : state.events.back().name},
                                     {"phase", std::round(phase * 1000) / 1000}};
    if (desk.check(animation.edits(desk).set("Add an event", path_of_event(index, state.events.size()), event)))
        animation.event = {state.name, state.events.size()};
}

void take_lane_presses(Desk& desk, Animation& animation, const PhaseTrack& track, int index) {
    const anim::State& state = animation.machine->file.states[index];
    if (ImGui::IsItemActivated()) {
        animation.event.reset();
        animation.is_running = false;
        animation.phase = track.pointed();
        float nearest = em(0.6f);
        for (std::size_t i = 0; i < state.events.size(); ++i) {
            const float gap = std::abs(track.x_of(state.events[i].phase) - ImGui::GetMousePos().x);
            if (gap > nearest) continue;
            nearest = gap;
            animation.event = {state.name, i};
            animation.phase = state.events[i].phase;
        }
        if (!animation.event && animation.is_editable && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            add_event(desk, animation, index, animation.phase);
    } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3)) {
        animation.phase = track.pointed();
        if (animation.event && animation.is_editable)
            desk.check(animation.edits(desk).set(
                "Move an event", path_of_event(index, animation.event->second) + KeyPath{"phase"}, animation.phase));
    }
}

void draw_lane(Desk& desk, Animation& animation, const PhaseTrack& track, int index, bool is_named) {
    const anim::State& state = animation.machine->file.states[index];
    const Vec2 corner = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetFrameHeight(), padding = ImGui::GetStyle().FramePadding.y;
    ImGui::PushID(index);
    ImGui::BeginDisabled(!animation.is_editable);
    if (icon_button(icons::plus, "Add an event at the playhead")) add_event(desk, animation, index, animation.phase);
    ImGui::EndDisabled();
    if (is_named)
        draw_text(state.name, corner + Vec2(height + em(0.2f), padding), colors::soft,
                  track.left - corner.x - height - em(0.8f));
    ImGui::SetCursorScreenPos({track.left - em(0.5f), corner.y});
    ImGui::InvisibleButton("lane", {track.width + em(1), height});
    ImGui::PopID();
    take_lane_presses(desk, animation, track, index);

    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colors::field,
                                              ImGui::GetStyle().FrameRounding);
    if (state.events.empty()) draw_text("no events", {track.left + em(0.4f), corner.y + padding}, colors::line);
    for (std::size_t i = 0; i < state.events.size(); ++i) {
        const anim::MotionEvent& event = state.events[i];
        const bool is_chosen = animation.event == std::pair(state.name, i);
        float next = 1;
        for (const anim::MotionEvent& other : state.events)
            if (other.phase > event.phase) next = std::min(next, other.phase);
        const float x = track.x_of(event.phase), room = track.x_of(next) - x - em(1);
        draw_icon("F 8 1 15 8 8 15 1 8", {x, corner.y + height / 2}, em(0.95f),
                  is_chosen ? colors::text : colors::prefab);
        if (room > em(1))
            draw_text(event.name, {x + em(0.6f), corner.y + padding}, is_chosen ? colors::text : colors::soft, room);
    }
}

void draw_chosen_event(Desk& desk, Animation& animation, int index) {
    const anim::State& state = animation.machine->file.states[index];
    if (!animation.event || animation.event->first != state.name || animation.event->second >= state.events.size())
        return;
    const anim::MotionEvent& event = state.events[animation.event->second];
    const KeyPath path = path_of_event(index, animation.event->second);
    const Form form{.desk = desk, .set = [&](const KeyPath& field, const Value& value) {
                        desk.check(animation.edits(desk).set("Change an event", path + field, value));
                    }};
    ImGui::PushID(to_string(path).c_str());
    ImGui::BeginDisabled(!animation.is_editable);
    ImGui::AlignTextToFramePadding();
    label("Event", colors::soft);
    ImGui::SameLine();
    const float room = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - em(0.4f);
    draw_control(form, {.kind = Kind::text}, {}, event.name, {"name"}, std::min(std::round(room * 0.62f), em(12)));
    tooltip("What the game is told");
    ImGui::SameLine(0, em(0.2f));
    draw_control(form, {.kind = Kind::number}, {.min = 0, .max = 1}, event.phase, {"phase"},
                 std::min(std::round(room * 0.38f), em(6)));
    tooltip("When, as a share of the clip's length");
    ImGui::SameLine(0, em(0.2f));
    const bool has_key =
        ImGui::IsWindowFocused() && !ImGui::IsAnyItemActive() && ImGui::IsKeyPressed(ImGuiKey_Delete, false);
    if ((icon_button(icons::cross, "Remove this event") || has_key) && animation.is_editable) {
        desk.check(animation.edits(desk).set("Remove an event", path, {}));
        animation.event.reset();
    }
    ImGui::EndDisabled();
    ImGui::PopID();
}

/// While the game plays, where it has got to in one of these clips.
std::optional<float> live_phase(const scene::Animator* animator, const anim::Motion& motion) {
    const anim::Playback* playing = animator != nullptr && animator->mixer ? animator->mixer->current() : nullptr;
    if (playing == nullptr || !std::ranges::contains(playing->motion().clips, motion.clips.front()))
        return std::nullopt;
    return playing->phase();
}

}  // namespace

void draw_timeline(Desk& desk, Animation& animation, const anim::Motion& motion, std::span<const int> states,
                   bool names_lanes) {
    if (ImGui::IsWindowFocused()) desk.keep_delete_key();
    const bool is_playing = desk.workspace.is_playing();
    const float seconds = length_of(motion, animation.signals(desk)), height = ImGui::GetFrameHeight();
    const Vec2 corner = ImGui::GetCursorScreenPos();
    const float margin = height + (names_lanes ? em(8) : em(0.7f));
    const PhaseTrack track{corner.x + margin, std::max(ImGui::GetContentRegionAvail().x - margin - em(0.5f), em(2))};
    const std::optional<float> shown = is_playing ? live_phase(animation.live(desk), motion) : animation.phase;

    ImGui::BeginDisabled(is_playing);
    if (icon_button(animation.is_running ? icons::pause : icons::play, "Play or pause the preview",
                    animation.is_running))
        animation.is_running = !animation.is_running;
    ImGui::EndDisabled();
    if (names_lanes)
        draw_text(fmt::format("{:.2f} / {:.2f} s", shown.value_or(0) * seconds, seconds),
                  corner + Vec2(height + em(0.2f), ImGui::GetStyle().FramePadding.y), colors::text, em(7.2f));
    ImGui::SetCursorScreenPos(corner);
    draw_ruler(animation, track, seconds);
    for (const int state : states) draw_lane(desk, animation, track, state, names_lanes);
    if (shown) {
        const Vec2 head(track.x_of(is_playing ? *shown : animation.phase), corner.y);
        const ImU32 ink = is_playing ? colors::live : colors::accent;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(head, {head.x + em(0.1f), ImGui::GetItemRectMax().y}, ink);
        list.AddTriangleFilled(head + Vec2(1 - em(0.4f), 0), head + Vec2(1 + em(0.4f), 0), head + Vec2(1, em(0.5f)),
                               ink);
    }
    for (const int state : states) draw_chosen_event(desk, animation, state);
    animation.preview(desk, motion);
}

}  // namespace chamfer::editor
