#include "editor/panels/grip_tools.hpp"

#include "editor/panels/entity_tools.hpp"
#include "editor/panels/view_drawing.hpp"

namespace chamfer::editor {
namespace {

ImU32 color_of_grip(GripKind kind) {
    return kind == GripKind::collider ? colors::rgb(0x4fe3c8)
           : kind == GripKind::light  ? colors::warning
                                      : colors::rgb(0xe08cff);
}

/// Nothing for one that is so near its shape's middle that it would only hide the gizmo.
std::optional<Vec2> pixel_of_grip(const View& view, const Grip& grip) {
    const auto pixel = view.project(grip.position), middle = view.project(grip.origin);
    const bool is_crowded = grip.kind != GripKind::joint && grip.position != grip.origin && pixel && middle &&
                            glm::distance(*pixel, *middle) < em(0.8f);
    return is_crowded ? std::nullopt : pixel;
}

}  // namespace

void GripTools::refresh(Desk& desk, std::span<const Outline> outlines) {
    Workspace& workspace = desk.workspace;
    const EntityId entity = is_on && workspace.selection.size() == 1 ? workspace.selection.front() : EntityId();
    const std::tuple subject(entity, workspace.revision(), desk.is_flat);
    if (entity != std::get<EntityId>(rigged_)) held_.reset();
    if (std::exchange(rigged_, subject) == subject) return;
    const auto outline = std::ranges::find(outlines, entity, &Outline::entity);
    rigging_ = entity ? rigging_of(workspace, entity, desk.is_flat, outline != outlines.end() ? outline->box : Bounds())
                      : Rigging();
    if (!workspace.is_editable(entity) && !workspace.is_playing()) rigging_.grips.clear();
}

bool GripTools::update(Desk& desk, const View& view, const Pointer& pointer, std::span<const Outline> outlines,
                       float snap) {
    refresh(desk, outlines);
    for (const auto& [ink, thickness] :
         {std::pair(std::optional(colors::rgb(0, 60)), 3.0f), std::pair(std::optional<ImU32>(), 1.3f)})
        for (const auto& [kind, wire] : rigging_.wires)
            for (std::size_t i = 1; i < wire.size(); ++i)
                draw_line(view, wire[i - 1], wire[i], ink.value_or(color_of_grip(kind)), thickness);

    if (!pointer.is_down) held_.reset();
    const ImGuiIO& io = ImGui::GetIO();
    if (held_) {
        const auto to = held_->follow(view, pointer.at + slip_);
        if (!to || io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < 4) return true;
        const auto pulled = held_->pull(desk.workspace, std::get<EntityId>(rigged_), {*to, snap, io.KeyShift});
        badge_ = pulled ? *pulled : pulled.error().cause;
        return true;
    }
    lit_.reset();
    if (!pointer.is_over || (pointer.is_down && !pointer.went_down)) return false;
    float nearest = em(0.55f);
    for (std::size_t i = 0; i < rigging_.grips.size(); ++i) {
        const auto pixel = pixel_of_grip(view, rigging_.grips[i]);
        if (!pixel || glm::distance(*pixel, pointer.at) >= nearest) continue;
        nearest = glm::distance(*pixel, pointer.at);
        slip_ = *pixel - pointer.at;
        lit_ = i;
    }
    if (!lit_) return false;
    const Grip& grip = rigging_.grips[*lit_];
    badge_ = grip.component + " " + grip.name;
    if (pointer.went_down) held_ = grip;
    return true;
}

void GripTools::draw_grips(const View& view, const Pointer& pointer) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t i = 0; i < rigging_.grips.size(); ++i) {
        const auto pixel = pixel_of_grip(view, rigging_.grips[i]);
        if (!pixel) continue;
        const float radius = em(1) * (i == lit_ ? 0.38f : rigging_.grips[i].is_faint ? 0.15f : 0.28f);
        list.AddCircleFilled(*pixel, radius + em(0.1f), colors::ground);
        list.AddCircleFilled(*pixel, radius, i == lit_ ? colors::text : color_of_grip(rigging_.grips[i].kind));
    }
    if (lit_) draw_badge(badge_, pointer.at + em(1.2f));
}

}  // namespace chamfer::editor
