#include "editor/panels/entity_tools.hpp"

#include "editor/model/entities.hpp"
#include "editor/panels/hierarchy.hpp"
#include "editor/panels/toolbar.hpp"
#include "editor/panels/view_drawing.hpp"
#include "scene/camera.hpp"

namespace chamfer::editor {
namespace {

constexpr int most_markers = 300;

void draw_lens(const View& view, const draw::Camera& lens) {
    std::array<Point, 4> corners;
    for (int i = 0; i < 4; ++i) {
        const Ray ray = lens.ray_through(Vec2(i == 1 || i == 2, i >= 2), 16.0f / 9);
        corners[i] = ray.at(2);
        draw_line(view, ray.origin, corners[i], colors::faded(colors::accent, 170));
    }
    for (int i = 0; i < 4; ++i) draw_line(view, corners[i], corners[(i + 1) % 4], colors::accent);
}

void draw_marks(Workspace& workspace, const View& view, std::span<const Outline> outlines) {
    const std::set<EntityId> selection(workspace.selection.begin(), workspace.selection.end());
    int markers = 0;
    for (const Outline& outline : outlines) {
        const bool is_selected = selection.contains(outline.entity);
        if (!outline.box.empty()) {
            if (is_selected)
                draw_box(view, outline.box, colors::accent, outline.matrix, view.camera.orthographic ? 0.5f : 0.22f);
            continue;
        }
        const auto at = view.project(outline.origin());
        if (!at || glm::clamp(*at, view.corner, view.corner + view.size) != *at ||
            (++markers > most_markers && !is_selected))
            continue;
        const Icon icon = icon_of_entity(workspace, outline.entity);
        ImGui::GetWindowDrawList()->AddCircleFilled(glm::round(*at), em(0.8f), colors::faded(colors::ground, 170));
        draw_icon(icon, *at, em(1),
                  is_selected                             ? colors::accent
                  : workspace.is_editable(outline.entity) ? colors::text
                                                          : colors::dim);
        if (is_selected && icon == icons::camera && !view.camera.orthographic)
            draw_lens(view, camera_of(workspace.scene(), outline.entity));
    }
}

void draw_handle(const Handle& handle, GizmoMode mode, bool is_lit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = is_lit                                ? colors::rgb(0xffe680)
                        : handle.kind == Handle::Kind::centre ? colors::text
                                                              : colors::axes[handle.axis];
    const auto stroke = [&](float thickness) {
        for (const auto& [ink, extra] : {std::pair(colors::rgb(0, 70), 2.0f), std::pair(color, 0.0f)}) {
            for (const Vec2& point : handle.points) list.PathLineTo(point);
            list.PathStroke(ink, (thickness + extra) * em(1) / 15);
        }
    };
    const Vec2 tip = handle.points.back();
    const bool is_axis = handle.kind == Handle::Kind::axis;
    if (handle.kind == Handle::Kind::plane) {
        list.AddQuadFilled(handle.points[0], handle.points[1], handle.points[2], handle.points[3],
                           colors::faded(color, 110));
        stroke(1);
    } else if (handle.kind != Handle::Kind::centre) {
        stroke(2.5f);
    }
    if (mode == GizmoMode::scale) {
        list.AddRectFilled(tip - em(0.33f), tip + em(0.33f), color, em(0.1f));
    } else if (is_axis) {
        const Vec2 along = glm::normalize(tip - handle.points.front()) * em(0.45f),
                   across(-along.y * 0.8f, along.x * 0.8f);
        list.AddTriangleFilled(tip + along, tip - along + across, tip - along - across, color);
    } else if (handle.kind == Handle::Kind::centre) {
        list.AddCircle(tip, em(0.42f), color, 0, em(0.13f));
    }
}

}  // namespace

void EntityTools::draw_options(const Desk& desk) {
    if (icon_button(icons::grips, "Handles of colliders, lights and joints", grips_.is_on, tool_side()))
        grips_.is_on = !grips_.is_on;
    ImGui::SameLine(0, em(0.1f));
    if (icon_button(icons::axes, "Use the entity's own axes", own_axes_, tool_side())) own_axes_ = !own_axes_;
    ImGui::SameLine(0, em(0.1f));
    if (icon_button(icons::snap, "Snap. Ctrl does the opposite during a drag.", snaps_, tool_side())) snaps_ = !snaps_;
    ImGui::SameLine(0, em(0.3f));
    float& distance = desk.is_flat ? flat_step_ : steps_.distance;
    float& step = desk.tool == Tool::move ? distance : desk.tool == Tool::rotate ? steps_.degrees : steps_.scale;
    const char* format = desk.tool == Tool::rotate  ? "%.4g°"
                         : desk.tool == Tool::scale ? "× %.4g"
                         : desk.is_flat             ? "%.4g px"
                                                    : "%.4g m";
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (tool_side() - em(1)) / 2);
    ImGui::SetNextItemWidth(em(3.6f));
    ImGui::DragFloat("##step", &step, step / 50, 0.001f, 1024, format, ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopStyleVar();
    tooltip("The step to snap to");
}

void EntityTools::draw_gizmo(Desk& desk, const View& view, const Pointer& pointer) {
    std::optional<Gizmo> gizmo = Gizmo::of_selection(desk.workspace, static_cast<GizmoMode>(desk.tool), own_axes_);
    if (!gizmo) return;
    gizmo->radius_px = em(6);
    const std::vector<Handle> handles = gizmo->handles(view);
    const Handle* lit = drag_                             ? &drag_->handle()
                        : pointer.is_over && !band_start_ ? gizmo->handle_at(handles, pointer.at)
                                                          : nullptr;
    for (const Handle& handle : handles)
        draw_handle(handle, gizmo->mode, lit != nullptr && lit->kind == handle.kind && lit->axis == handle.axis);
    if (pointer.went_down && lit != nullptr && !drag_) drag_.emplace(desk.workspace, *gizmo, *lit, pointer.at);
}

void EntityTools::update(Desk& desk, const View& view, Pointer pointer, const draw::Frame& frame,
                         std::span<const Outline> outlines) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool has_moved = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > em(0.25f) * em(0.25f);
    if (!pointer.is_down) drag_.reset();
    draw_marks(desk.workspace, view, outlines);
    const float snap = snaps_ == io.KeyCtrl ? 0 : desk.is_flat ? flat_step_ : steps_.distance;
    if (grips_.update(desk, view, pointer, outlines, snap)) pointer.is_over = pointer.went_down = false;
    draw_gizmo(desk, view, pointer);
    grips_.draw_grips(view, pointer);
    if (drag_ && has_moved) {
        const Snapping steps{desk.is_flat ? flat_step_ : steps_.distance, steps_.degrees, steps_.scale};
        draw_badge(drag_->update(desk.workspace, view, pointer.at, snaps_ != io.KeyCtrl ? steps : Snapping()),
                   pointer.at + em(1.2f));
    }
    if (pointer.went_down && !drag_) band_start_ = pointer.at;
    if (!band_start_) return;

    const Vec2 least = glm::min(*band_start_, pointer.at), most = glm::max(*band_start_, pointer.at);
    if (pointer.is_down) {
        if (!has_moved) return;
        ImGui::GetWindowDrawList()->AddRectFilled(least, most, colors::faded(colors::accent, 36));
        ImGui::GetWindowDrawList()->AddRect(least, most, colors::accent);
        return;
    }
    band_start_.reset();
    const bool adds = io.KeyShift || io.KeyCtrl;
    if (!has_moved)
        return desk.select(entity_to_pick(desk.workspace, pick(view, pointer.at, frame, outlines, em(0.8f))), adds);
    desk.select({}, adds);
    for (const EntityId entity : pick_within(view, least, most, outlines))
        if (desk.workspace.index_of(entity) && !std::ranges::contains(desk.workspace.selection, entity))
            desk.select(entity, true);
}

}  // namespace chamfer::editor
