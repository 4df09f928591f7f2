#include "editor/view/gizmo.hpp"

#include "editor/model/entities.hpp"
#include "editor/model/fields.hpp"

namespace chamfer::editor {
namespace {

float snapped(float value, float step) {
    return step > 0 ? std::round(value / step) * step : value;
}

float cross(const Vec2& a, const Vec2& b) {
    return a.x * b.y - a.y * b.x;
}

float distance_to(const Handle& handle, const Vec2& pixel) {
    const std::vector<Vec2>& points = handle.points;
    float nearest = glm::distance(points.front(), pixel);
    int turns = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 side = points[i] - points[i - 1], offset = pixel - points[i - 1];
        const float share = std::clamp(glm::dot(offset, side) / std::max(glm::dot(side, side), 1e-6f), 0.0f, 1.0f);
        nearest = std::min(nearest, glm::distance(side * share, offset));
        turns += cross(side, offset) > 0 ? 1 : -1;
    }
    return handle.kind == Handle::Kind::plane && std::abs(turns) == 4 ? 0 : nearest;
}

Quat rotation_of(const Mat4& matrix) {
    const Vec3 z = glm::normalize(Vec3(matrix[2])), y = glm::normalize(Vec3(matrix[1]));
    const Quat rotation = glm::quatLookAt(-z, y);
    return std::isfinite(rotation.w) ? rotation : Quat(1, 0, 0, 0);
}

void write(Workspace& workspace, EntityId entity, const char* field, const Point& value) {
    // Out of range, it stays where it last was.
    std::ignore = set_field(workspace, entity, "transform", {field}, tidy(value));
}

std::vector<EntityId> movable(Workspace& workspace) {
    std::vector<EntityId> entities = editable_roots(workspace);
    for (const EntityId entity : workspace.selection)
        if (workspace.is_playing() && !workspace.is_editable(entity)) entities.push_back(entity);
    std::erase_if(entities, [&](EntityId entity) { return !workspace.scene().exists(entity); });
    return entities;
}

}  // namespace

std::optional<Gizmo> Gizmo::of_selection(Workspace& workspace, GizmoMode mode, bool own_axes) {
    const std::vector<EntityId> entities = movable(workspace);
    if (entities.empty()) return std::nullopt;
    Gizmo gizmo{mode};
    for (const EntityId entity : entities) gizmo.origin += workspace.scene().world_position(entity);
    gizmo.origin /= static_cast<float>(entities.size());
    if (own_axes || mode == GizmoMode::scale)
        gizmo.axes = glm::mat3_cast(rotation_of(workspace.scene().world_matrix(entities.back())));
    return gizmo;
}

std::vector<Handle> Gizmo::handles(const View& view) const {
    std::vector<Handle> all;
    const float radius = radius_px * view.pixel_length(origin);
    const Vec3 sight = view.camera.orthographic ? view.camera.forward() : glm::normalize(view.camera.offset_to(origin));
    const auto add = [&](Handle::Kind kind, int axis, const std::vector<Vec3>& offsets) {
        Handle handle{kind, axis};
        for (const Vec3& offset : offsets)
            if (const auto point = view.project(origin + Point(offset * radius))) handle.points.push_back(*point);
        if (handle.points.size() == offsets.size()) all.push_back(std::move(handle));
    };
    for (int axis = 0; axis < 3; ++axis) {
        const float facing = std::abs(glm::dot(axes[axis], sight));
        const Vec3 u = axes[(axis + 1) % 3], v = axes[(axis + 2) % 3];
        if (mode == GizmoMode::rotate) {
            // Only the nearer half of a ring that is seen from the side, so that rings do not cross twice.
            const float middle = std::atan2(-glm::dot(v, sight), -glm::dot(u, sight));
            const float half = facing > 0.9f ? pi : pi * 0.58f;
            std::vector<Vec3> ring;
            for (int i = -24; i <= 24; ++i) {
                const float angle = middle + half * static_cast<float>(i) / 24;
                ring.push_back(u * std::cos(angle) + v * std::sin(angle));
            }
            if (facing > 0.02f) add(Handle::Kind::ring, axis, ring);
            continue;
        }
        if (facing < 0.98f) add(Handle::Kind::axis, axis, {axes[axis] * 0.16f, axes[axis]});
        const auto corner = [&](float s, float t) { return u * s + v * t; };
        constexpr float in = 0.28f, out = 0.48f;
        if (mode == GizmoMode::move && facing > 0.25f)
            add(Handle::Kind::plane, axis,
                {corner(in, in), corner(out, in), corner(out, out), corner(in, out), corner(in, in)});
    }
    if (mode != GizmoMode::rotate) add(Handle::Kind::centre, 0, {Vec3(0)});
    return all;
}

const Handle* Gizmo::handle_at(std::span<const Handle> handles, const Vec2& pixel) const {
    const auto nearest =
        std::ranges::min_element(handles, {}, [&](const Handle& one) { return distance_to(one, pixel); });
    return nearest != handles.end() && distance_to(*nearest, pixel) < radius_px / 10 ? &*nearest : nullptr;
}

GizmoDrag::GizmoDrag(Workspace& workspace, const Gizmo& gizmo, Handle handle, const Vec2& pixel)
    : gizmo_(gizmo), handle_(std::move(handle)), grabbed_(pixel) {
    const scene::Scene& scene = workspace.scene();
    for (const EntityId entity : movable(workspace))
        starts_.push_back(
            {entity, *scene.get<scene::Transform>(entity), scene.world_matrix(scene.info(entity)->parent)});
}

void GizmoDrag::place(Workspace& workspace, const Start& start, const Point& position) {
    const Point offset = glm::inverse(glm::dmat3(start.parent)) * (position - start.in_world());
    write(workspace, start.entity, "position", start.transform.position + offset);
}

Vec3 GizmoDrag::offset_for(const View& view, const Vec2& pixel, float snap) const {
    const Vec3 axis = gizmo_.axes[handle_.axis], sight = view.ray_through(grabbed_).direction;
    Vec3 normal = handle_.kind == Handle::Kind::plane ? axis : view.camera.forward();
    if (handle_.kind == Handle::Kind::axis) normal = glm::normalize(sight - axis * glm::dot(sight, axis));
    const auto from = meet_plane(view.ray_through(grabbed_), gizmo_.origin, normal);
    const auto to = meet_plane(view.ray_through(pixel), gizmo_.origin, normal);
    Vec3 offset(0);
    for (int i = 0; i < 3 && from && to; ++i) {
        const bool is_free = handle_.kind == Handle::Kind::centre
                                 ? std::abs(glm::dot(gizmo_.axes[i], normal)) < 0.999f
                                 : (i == handle_.axis) == (handle_.kind == Handle::Kind::axis);
        // Along the world's axes it lands on the grid.
        const auto start = static_cast<float>(
            gizmo_.axes == Mat3(1) && snap > 0 ? std::remainder(gizmo_.origin[i], shortest_decimal(snap)) : 0);
        if (is_free)
            offset += gizmo_.axes[i] * (snapped(start + glm::dot(Vec3(*to - *from), gizmo_.axes[i]), snap) - start);
    }
    return offset;
}

std::string GizmoDrag::rotate(Workspace& workspace, const View& view, const Vec2& pixel, float snap) const {
    const Vec2 middle = view.project(gizmo_.origin).value_or(grabbed_), from = grabbed_ - middle, to = pixel - middle;
    const Vec3 axis = gizmo_.axes[handle_.axis];
    const float clockwise = glm::degrees(std::atan2(cross(from, to), glm::dot(from, to)));
    const float angle = snapped(glm::dot(axis, view.ray_through(middle).direction) > 0 ? clockwise : -clockwise, snap);
    const Quat turn = glm::angleAxis(glm::radians(angle), axis);
    for (const Start& start : starts_) {
        const Quat parent = rotation_of(start.parent);
        const Rotation turned =
            glm::normalize(glm::conjugate(parent) * turn * parent * start.transform.rotation.quat());
        write(workspace, start.entity, "rotation", glm::round(turned.degrees() * 100.0f) / 100.0f);
        if (starts_.size() > 1)
            place(workspace, start, gizmo_.origin + Point(turn * Vec3(start.in_world() - gizmo_.origin)));
    }
    workspace.documents.history.name_step("Rotate");
    return fmt::format("{:.1f}°", angle);
}

std::string GizmoDrag::scale(Workspace& workspace, const View& view, const Vec2& pixel, float snap) const {
    const bool is_uniform = handle_.kind == Handle::Kind::centre;
    const Vec2 arm =
        is_uniform ? Vec2(1, -1) * gizmo_.radius_px : grabbed_ - view.project(gizmo_.origin).value_or(pixel);
    const float pulled = 1 + glm::dot(pixel - grabbed_, arm) / std::max(glm::dot(arm, arm), 1.0f);
    const float factor = std::max(snapped(pulled, snap), snap > 0 ? snap : 0.01f);
    Vec3 factors(is_uniform ? factor : 1);
    factors[handle_.axis] = factor;
    for (const Start& start : starts_) {
        write(workspace, start.entity, "scale", start.transform.scale * factors);
        const Vec3 offset = gizmo_.axes * (Vec3(start.in_world() - gizmo_.origin) * gizmo_.axes * factors);
        if (starts_.size() > 1) place(workspace, start, gizmo_.origin + Point(offset));
    }
    workspace.documents.history.name_step("Scale");
    return fmt::format("× {:.2f}", factor);
}

std::string GizmoDrag::update(Workspace& workspace, const View& view, const Vec2& pixel,
                              const Snapping& snapping) const {
    if (gizmo_.mode == GizmoMode::rotate) return rotate(workspace, view, pixel, snapping.degrees);
    if (gizmo_.mode == GizmoMode::scale) return scale(workspace, view, pixel, snapping.scale);
    const Vec3 offset = offset_for(view, pixel, snapping.distance);
    for (const Start& start : starts_) place(workspace, start, start.in_world() + Point(offset));
    workspace.documents.history.name_step("Move");
    return fmt::format("{:.2f}  {:.2f}  {:.2f}", offset.x, offset.y, offset.z);
}

}  // namespace chamfer::editor
