#include "editor/panels/machine.hpp"

#include <fmt/ranges.h>

#include "editor/model/entities.hpp"
#include "scene/models/animator.hpp"

namespace chamfer::editor {
namespace {

struct Node {
    Vec2 middle, half;
};

/// A row for each number of transitions from the first state. Those that cannot be reached come last.
std::vector<std::vector<int>> rows_of(const anim::BoundMachine& machine) {
    std::vector<std::vector<int>> rows;
    std::vector<bool> is_placed(machine.exits.size());
    is_placed[0] = true;
    for (std::vector<int> next{0}; !next.empty();) {
        rows.push_back(std::exchange(next, {}));
        for (const int state : rows.back())
            for (const auto& [transition, target] : machine.exits[state])
                if (!is_placed[target]) is_placed[next.emplace_back(target)] = true;
        std::ranges::sort(next);
    }
    std::vector<int> rest;
    for (int state = 0; state < std::ssize(is_placed); ++state)
        if (!is_placed[state]) rest.push_back(state);
    if (!rest.empty()) rows.push_back(std::move(rest));
    return rows;
}

std::vector<Node> lay_out(const anim::BoundMachine& machine) {
    const std::vector<std::vector<int>> rows = rows_of(machine);
    float widest = 0;
    for (const anim::State& state : machine.file.states) widest = std::max(widest, size_of(state.name).x + em(1.2f));
    const auto columns = static_cast<float>(std::ranges::max(rows, {}, &std::vector<int>::size).size());
    const auto count = static_cast<float>(rows.size());
    const Vec2 corner = ImGui::GetCursorScreenPos();
    const Vec2 size =
        glm::max(Vec2(ImGui::GetContentRegionAvail()), Vec2(columns * (widest + em(0.6f)), count * em(2.8f)));
    ImGui::Dummy(size);
    std::vector<Node> nodes(machine.exits.size());
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < rows[y].size(); ++x) {
            const Vec2 share = (Vec2(x, y) + 0.5f) / Vec2(rows[y].size(), count);
            nodes[rows[y][x]] = {glm::round(corner + size * share), glm::round(Vec2(widest / 2, em(0.75f)))};
        }
    }
    return nodes;
}

void draw_arrow(const Node& from, const Node& to, ImU32 color, float thickness) {
    // Ways down and ways up keep to their own sides, and ways along a row arch over it.
    const float side = to.middle.y > from.middle.y ? 1 : -1, end_side = to.middle.y == from.middle.y ? -1 : -side;
    const float lean = std::clamp((to.middle.x - from.middle.x) / 8, -from.half.x * 0.6f, from.half.x * 0.6f);
    const Vec2 start = from.middle + Vec2(lean + side * em(0.3f), side * from.half.y);
    const Vec2 tip = to.middle + Vec2(-lean + side * em(0.3f), end_side * to.half.y),
               base = tip + Vec2(0, end_side * em(0.4f));
    const float bend = std::max(std::abs(tip.y - start.y) / 2, em(0.9f));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddBezierCubic(start, start + Vec2(0, side * bend), base + Vec2(0, end_side * bend), base, color,
                        thickness * em(1) / 15);
    list.AddTriangleFilled(tip, base + Vec2(em(0.25f) * end_side, 0), base - Vec2(em(0.25f) * end_side, 0), color);
}

std::string conditions_of(const anim::Transition& transition) {
    std::vector<std::string> texts(transition.when.size());
    std::ranges::transform(transition.when, texts.begin(), &anim::Condition::written);
    return texts.empty() ? "always" : fmt::to_string(fmt::join(texts, ", "));
}

/// Gives the state under the pointer, or else the present one.
int draw_graph(const anim::MachineRun& run) {
    const anim::BoundMachine& machine = run.machine();
    const std::vector<Node> nodes = lay_out(machine);
    int focused = run.state();
    for (int state = 0; state < std::ssize(nodes); ++state)
        if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(nodes[state].middle - nodes[state].half,
                                                                   nodes[state].middle + nodes[state].half))
            focused = state;
    for (std::size_t state = 0; state < nodes.size(); ++state)
        for (const auto& [transition, target] : machine.exits[state])
            draw_arrow(nodes[state], nodes[target], colors::line, 1);
    for (const auto& [transition, target] : machine.exits[focused])
        draw_arrow(nodes[focused], nodes[target], colors::accent, 1.5f);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int state = 0; state < std::ssize(nodes); ++state) {
        const auto [middle, half] = nodes[state];
        const bool is_present = state == run.state();
        const std::string& name = machine.file.states[state].name;
        list.AddRectFilled(middle - half, middle + half, is_present ? colors::live : colors::raised, em(0.35f));
        if (!is_present)
            list.AddRect(middle - half, middle + half, state == focused ? colors::accent : colors::line, em(0.35f));
        draw_text(name, middle - size_of(name) / 2.0f,
                  is_present               ? colors::ground
                  : machine.motions[state] ? colors::text
                                           : colors::dim);
    }
    return focused;
}

void draw_details(const scene::Animator& animator, int state) {
    const anim::BoundMachine& machine = animator.run->machine();
    label(animator.machine ? animator.machine->source : "The stock locomotion", colors::dim);
    if (const auto last = animator.run->last_transition())
        paragraph("Entered on: " + conditions_of(machine.file.transitions[*last]), colors::live);
    if (!machine.motions[state])
        paragraph(fmt::format("The model has no clip for {}.", machine.file.states[state].name));
    for (const auto& [transition, target] : machine.exits[state]) {
        label("→ " + machine.file.states[target].name, colors::accent);
        ImGui::SameLine();
        label(conditions_of(machine.file.transitions[transition]), colors::soft);
    }
    if (!animator.signals.empty()) ImGui::Separator();
    for (const auto& [name, value] : animator.signals) {
        label(name, value != 0 ? colors::text : colors::dim);
        ImGui::SameLine(em(8));
        label(fmt::format("{:.3g}", value), value != 0 ? colors::live : colors::dim);
    }
}

}  // namespace

void draw_machine(Desk& desk) {
    const scene::Scene& scene = desk.workspace.scene();
    EntityId shown;
    for (const auto& [entity, animator] : scene.all<scene::Animator>()) {
        const bool is_selected = std::ranges::contains(desk.workspace.selection, entity) ||
                                 std::ranges::contains(desk.workspace.selection, scene.info(entity)->parent);
        if (animator.run && (!shown || is_selected)) shown = entity;
    }
    if (!shown)
        return placeholder(icons::graph,
                           "No entity runs a state machine.\nGive a model an animator with a machine, or a character.");
    const scene::Animator& animator = *scene.get<scene::Animator>(shown);
    push_face(Face::regular, 0.9f);
    ImGui::BeginChild("graph", {-em(15), 0}, 0, ImGuiWindowFlags_HorizontalScrollbar);
    const int focused = draw_graph(*animator.run);
    ImGui::EndChild();
    ImGui::SameLine(0, em(0.8f));
    ImGui::BeginChild("details");
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, em(0.2f));
    label(label_of(desk.workspace, shown));
    ImGui::SameLine();
    draw_details(animator, focused);
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::PopFont();
}

}  // namespace chamfer::editor
