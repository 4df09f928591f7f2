#include "editor/panels/clips.hpp"

#include "editor/model/entities.hpp"
#include "editor/panels/timeline.hpp"

namespace chamfer::editor {
namespace {

void draw_clip_list(Animation& animation) {
    const bool takes_first = search_box(animation.clip_search, "Find a clip", -1);
    ImGui::BeginChild("names");
    for (int shown = 0; const anim::BakedClip& clip : animation.rig->clips) {
        if (!matches(clip.name, animation.clip_search)) continue;
        const Vec2 corner = ImGui::GetCursorScreenPos();
        const std::string length = fmt::format("{:.2f} s", clip.duration);
        const float room = ImGui::GetContentRegionAvail().x - size_of(length).x - em(0.3f);
        ImGui::PushID(shown);
        if (ImGui::Selectable("##clip", clip.name == animation.clip) || (takes_first && shown == 0)) {
            animation.clip = clip.name;
            animation.event.reset();
        }
        ImGui::PopID();
        draw_text(clip.name, corner + Vec2(em(0.3f), 0), colors::text, room - em(0.8f));
        draw_text(length, corner + Vec2(room, 0), colors::dim);
        ++shown;
    }
    ImGui::EndChild();
}

void draw_clip(Desk& desk, Animation& animation, const anim::BakedClip& clip) {
    push_face(Face::bold);
    ImGui::AlignTextToFramePadding();
    label(clip.name);
    ImGui::PopFont();
    ImGui::SameLine();
    label("of " + label_of(desk.workspace, animation.entity), colors::dim);

    std::vector<int> states;
    for (int state = 0; animation.machine && state < std::ssize(animation.machine->motions); ++state)
        if (const auto& motion = animation.machine->motions[state];
            motion && std::ranges::contains(motion->clips, &clip))
            states.push_back(state);
    draw_timeline(desk, animation, {.clips = {&clip}, .points = {Vec2(0)}}, states, true);
    if (animation.is_editable && !states.empty()) {
        if (!animation.event) paragraph("Double-click in a lane to add an event, and drag one to move it.");
    } else if (!animation.fault.empty()) {
        paragraph(animation.fault, colors::error);
    } else if (!animation.is_editable) {
        paragraph("Events belong to the states of the entity's own state machine.");
        draw_make_machine(desk, animation);
    } else if (animation.machine) {
        paragraph("Events belong to a state, and none plays this clip.");
        const Vec2 lowest =
            std::ranges::max(animation.layout | std::views::values, {}, [](const Vec2& place) { return place.y; });
        if (!ImGui::Button("Add a state for it")) return;
        desk.check(
            animation.edits(desk).add_state(clip.name, lowest + Vec2(0, 4)).transform([](const std::string&) {}));
        animation.graph.fitted.reset();
    }
}

}  // namespace

void draw_clips(Desk& desk, Animation& animation) {
    if (!animation.look(desk)) return placeholder(icons::person, "Select an entity that has a model.");
    const std::vector<anim::BakedClip>& clips = animation.rig->clips;
    if (clips.empty())
        return placeholder(icons::person,
                           "The model of " + label_of(desk.workspace, animation.entity) + " has no clips.");
    if (!std::ranges::contains(clips, animation.clip, &anim::BakedClip::name)) animation.clip = clips.front().name;
    ImGui::BeginChild("list", {std::round(std::min(em(14), ImGui::GetContentRegionAvail().x / 3)), 0});
    draw_clip_list(animation);
    ImGui::EndChild();
    ImGui::SameLine(0, em(0.8f));
    ImGui::BeginChild("clip");
    draw_clip(desk, animation, *animation.rig->find_clip(animation.clip));
    ImGui::EndChild();
}

}  // namespace chamfer::editor
