#include "editor/panels/ground_tool.hpp"

#include "editor/panels/toolbar.hpp"
#include "editor/panels/view_drawing.hpp"

namespace chamfer::editor {
namespace {

/// It lies on the ground.
void draw_ground_ring(Desk& desk, const View& view, const Point& middle, int radius) {
    constexpr int pieces = 40;
    std::optional<Point> last;
    for (int i = 0; i <= pieces; ++i) {
        const double angle = 2 * std::numbers::pi * i / pieces;
        Point point = middle + Point(std::cos(angle), 0, std::sin(angle)) * (1.0 * radius);
        if (const auto under = hit_ground(desk.workspace.world(), {point + Point(0, radius + 1, 0), {0, -1, 0}}))
            point.y = std::max(under->position.y, middle.y - radius - 1);
        if (const auto from = std::exchange(last, point)) draw_line(view, *from, point, colors::accent, 2);
    }
}

}  // namespace

void GroundTool::draw_options() {
    constexpr std::array<std::pair<Icon, const char*>, 6> ways{{{icons::raise, "Raise"},
                                                                {icons::lower, "Lower"},
                                                                {icons::flatten, "Flatten, to where the stroke began"},
                                                                {icons::wave, "Smooth the ground"},
                                                                {icons::paint, "Paint the ground"},
                                                                {icons::sparks, "Scatter the material on it"}}};
    for (int i = 0; const auto& [icon, hint] : ways) {
        const auto how = static_cast<Sculpt>(i++);
        if (icon_button(icon, hint, brush_.how == how, tool_side())) brush_.how = how;
        ImGui::SameLine(0, em(0.1f));
    }
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (tool_side() - em(1)) / 2);
    ImGui::SetNextItemWidth(em(2.8f));
    ImGui::DragInt("##radius", &brush_.radius, 0.1f, 1, max_sculpt_radius, "%d m", ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopStyleVar();
    tooltip("The brush's radius ([ and ])");
    ImGui::SameLine(0, 0);
}

void GroundTool::update(Desk& desk, const View& view, const Pointer& pointer,
                        const std::optional<voxel::CellHit>& hit) {
    constexpr double seconds_between_touches = 0.25;
    if (!ImGui::GetIO().WantTextInput)
        brush_.radius +=
            int{ImGui::IsKeyPressed(ImGuiKey_RightBracket)} - int{ImGui::IsKeyPressed(ImGuiKey_LeftBracket)};
    brush_.radius = std::clamp(brush_.radius, 1, max_sculpt_radius);
    if (!pointer.is_down) last_.reset();
    if (!hit) return;
    const IVec3 at = glm::round(hit->position);
    draw_ground_ring(desk, view, at, brush_.radius);
    if (pointer.went_down && desk.brush.material.empty()) return desk.tell("Make a material in the palette first");
    const bool is_due = last_ && (ImGui::GetTime() - last_->time > seconds_between_touches ||
                                  glm::distance(Vec2(at.x - last_->at.x, at.z - last_->at.z), Vec2(0)) >=
                                      static_cast<float>(brush_.radius));
    if (!pointer.went_down && !is_due) return;
    last_ = {at, ImGui::GetTime(), last_ ? last_->first_height : at.y};
    SculptBrush brush = brush_;
    if (ImGui::GetIO().KeyShift && brush.how <= Sculpt::lower)
        brush.how = brush.how == Sculpt::raise ? Sculpt::lower : Sculpt::raise;
    desk.check(sculpt(desk.workspace, brush, at, last_->first_height, desk.brush.material));
}

}  // namespace chamfer::editor
