#include "editor/panels/machine.hpp"

#include "editor/model/entities.hpp"

namespace chamfer::editor {

void draw_machine(Desk& desk, Animation& animation) {
    if (!animation.look(desk)) return placeholder(icons::graph, "Select an entity that has a model.");
    if (!animation.fault.empty()) return paragraph(animation.fault, colors::error);
    if (!animation.machine) {
        const std::string name = label_of(desk.workspace, animation.entity);
        if (animation.rig->clips.empty()) return placeholder(icons::graph, "The model of " + name + " has no clips.");
        const Vec2 room = ImGui::GetContentRegionAvail();
        placeholder(icons::graph, name + " runs no state machine.");
        const float below = std::clamp(room.y / 2 - em(1.5f), em(1.5f), em(8)) + em(3.6f);
        ImGui::SetCursorPos(Vec2(ImGui::GetCursorPos()) + glm::round(Vec2(room.x / 2 - em(5.2f), below)));
        return draw_make_machine(desk, animation);
    }
    const float details = std::round(std::min(em(20), ImGui::GetContentRegionAvail().x / 2));
    ImGui::BeginChild("graph", {-details, 0}, 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    draw_machine_graph(desk, animation);
    ImGui::EndChild();
    ImGui::SameLine(0, em(0.6f));
    ImGui::BeginChild("details");
    // The graph may just have changed the machine.
    if (animation.look(desk) && animation.machine) draw_machine_details(desk, animation);
    ImGui::EndChild();
}

}  // namespace chamfer::editor
