#include "editor/view/grips.hpp"

#include "assets/skeleton.hpp"
#include "editor/model/fields.hpp"
#include "editor/view/rigger.hpp"
#include "scene/physics/body.hpp"

namespace chamfer::editor {
namespace {

constexpr Point frame_origin{0};

Point point_in(const Value& list, const Point& fallback = frame_origin) {
    if (list.list().empty()) return fallback;
    return {list.at(0).number_or(0), list.at(1).number_or(0), list.at(2).number_or(0)};
}

std::vector<Point> points_in(const Value& list) {
    std::vector<Point> points;
    for (const Value& point : list.list()) points.push_back(point_in(point));
    return points;
}

bool is_invertible(const WorldMatrix& matrix) {
    return std::isnormal(static_cast<float>(glm::determinant(glm::dmat3(matrix))));
}

WorldMatrix without_scale(const WorldMatrix& matrix) {
    WorldMatrix plain = glm::mat4_cast(glm::dquat(JointPose::from_matrix(matrix).rotation));
    plain[3] = matrix[3];
    return plain;
}

WorldMatrix without_turn(const WorldMatrix& matrix) {
    WorldMatrix plain(1);
    plain[3] = matrix[3];
    return plain;
}

/// What a component's rigging is made from.
struct Rigged {
    Workspace& workspace;
    EntityId entity;
    Value fields;
    Bounds drawn;
};

void rig_capsule(const Rigger& rigger, const Point& centre, double radius, double height, double radius_factor) {
    const Point half(radius, std::max(height / 2, radius), radius), x = unit_along(0), z = unit_along(2);
    rigger.outline(centre, half, radius);
    rigger.outline(centre, half, radius, 2);
    for (const double side : {-1.0, 1.0})
        if (side > 0 || half.y > radius)
            rigger.arc(centre + Point(0, (half.y - radius) * side, 0), x * radius, z * radius);
    for (const Point& way : {x, -x, z, -z}) rigger.length("radius", centre, way, radius, radius_factor);
}

void rig_body(Rigger rigger, const Rigged& subject) {
    const scene::Scene& scene = subject.workspace.scene();
    const auto* body = scene.get<scene::Body>(subject.entity);
    if (body == nullptr) return;
    if (body->shape == physics::ShapeKind::hull || body->shape == physics::ShapeKind::mesh) {
        // With no points of its own, it is the model that is seen already.
        return rigger.corners({body->points.begin(), body->points.end()}, body->offset.value_or(Vec3(0)));
    }
    const bool is_box = body->shape == physics::ShapeKind::box;
    const Vec3 scale = is_box ? Vec3(1) : JointPose::from_matrix(rigger.frame).scale;
    const Result<physics::Shape> shape = scene.system<scene::BodySystem>().shape_of(subject.entity, *body, scale);
    if (!shape) return;
    const Point size = shape->size, centre = shape->offset, half = size / 2.0;
    if (is_box) {
        for (const double side : {-1.0, 1.0}) {
            rigger.outline(centre + Point(0, 0, half.z * side), half, 0);
            rigger.outline(centre + Point(half.x * side, 0, 0), half, 0, 2);
        }
        return rigger.faces(size, centre);
    }
    // A scale changes its radius and height, but it stays round.
    rigger.frame = without_scale(rigger.frame);
    const bool is_sphere = body->shape == physics::ShapeKind::sphere;
    rig_capsule(rigger, centre, half.x, is_sphere ? 0 : size.y, 1 / std::abs(scale.x));
    for (const Point& way : {unit_along(1), -unit_along(1)})
        is_sphere ? rigger.length("radius", centre, way, half.x, 1 / std::abs(scale.x))
                  : rigger.length("height", centre, way, std::max(half.y, half.x), 2 / std::abs(scale.y));
}

void rig_character(Rigger rigger, const Rigged& subject) {
    rigger.frame = without_turn(rigger.frame);
    const double radius = subject.fields["radius"].number_or(0);
    const double height = std::max(subject.fields["height"].number_or(0), 2 * radius);
    rig_capsule(rigger, {0, height / 2, 0}, radius, height, 1);
    rigger.length("height", frame_origin, unit_along(1), height);
}

void rig_light(Rigger rigger, const Rigged& subject) {
    rigger.frame = without_scale(rigger.frame);
    const double range = subject.fields["range"].number_or(0), half = subject.fields["cone"].number_or(0) / 2;
    const Point x = unit_along(0), y = unit_along(1), ahead = -unit_along(2);
    if (half == 0) {
        for (int axis = 0; axis < 3; ++axis) {
            rigger.arc(frame_origin, unit_along(axis) * range, unit_along((axis + 1) % 3) * range);
            for (const double side : {1.0, -1.0}) rigger.length("range", frame_origin, unit_along(axis) * side, range);
        }
        return;
    }
    const double wide = range * std::sin(glm::radians(half));
    const Point middle = ahead * range * std::cos(glm::radians(half));
    rigger.arc(middle, x * wide, y * wide);
    rigger.length("range", frame_origin, ahead, range);
    for (const Point& side : {x, -x, y, -y}) {
        rigger.line({frame_origin, middle + side * wide});
        rigger.arc(frame_origin, ahead * range, side * range, 0, half);
        rigger.angle("cone", frame_origin, ahead * range, side * range, half, 2);
    }
}

void rig_body2d(Rigger rigger, const Rigged& subject) {
    const Value& body = subject.fields;
    const auto has = [&](const char* name) { return !component_of(subject.workspace, subject.entity, name).is_null(); };
    std::vector<Point> points = points_in(body["points"]);
    const bool is_shaped = !body["size"].is_null() || !points.empty();
    if (!is_shaped && body["shape"].is_null() && body["radius"].is_null() && has("tilemap")) return;
    const Bounds fitted =
        !is_shaped && has("sprite") && !subject.drawn.empty() ? subject.drawn : Bounds{{-8, -8, 0}, {8, 8, 0}};
    const Point size = point_in(body["size"], fitted.size()), centre = point_in(body["offset"], fitted.centre());
    const std::string shape = !body["shape"].is_null()   ? body["shape"].text()
                              : !points.empty()          ? "polygon"
                              : body["radius"].is_null() ? "box"
                                                         : "circle";
    if (shape == "polygon" && !points.empty()) {
        rigger.corners(points, centre);
        rigger.midpoints(points, centre);
        points.push_back(points.front());
        for (Point& point : points) point += centre;
        rigger.line(points);
    } else if (shape == "circle") {
        const double scale = std::max(glm::length(rigger.frame[0]), glm::length(rigger.frame[1]));
        const double radius = body["radius"].number_or(std::max(size.x, size.y) / 2) * scale;
        rigger.frame[3] = glm::dvec4(rigger.at(centre), 1);
        rigger.frame = without_turn(rigger.frame);
        const Point x = unit_along(0), y = unit_along(1);
        rigger.arc(frame_origin, x * radius, y * radius);
        for (const Point& way : {x, -x, y, -y}) rigger.length("radius", frame_origin, way, radius, 1 / scale);
    } else if (shape != "polygon") {
        rigger.outline(centre, size / 2.0, shape == "capsule" ? std::min(size.x, size.y) / 2 : 0);
        rigger.faces(size, centre);
    }
}

void rig_character2d(Rigger rigger, const Rigged& subject) {
    rigger.frame = without_turn(rigger.frame);
    const Point half = Point(subject.fields["width"].number_or(0), subject.fields["height"].number_or(0), 0) / 2.0;
    const Point centre(0, -half.y, 0);
    rigger.outline(centre, half, 0);
    for (const double side : {1.0, -1.0}) rigger.length("width", centre, unit_along(0) * side, half.x, 2);
    rigger.length("height", frame_origin, -unit_along(1), half.y * 2);
}

void rig_light2d(Rigger rigger, const Rigged& subject) {
    const Point x = glm::normalize(Point(rigger.frame[0])), y(-x.y, x.x, 0);
    rigger.frame[3] = glm::dvec4(rigger.at(point_in(subject.fields["offset"])), 1);
    rigger.frame = without_turn(rigger.frame);
    const double radius = std::max(subject.fields["radius"].number_or(0), 1.0);
    const double half = subject.fields["cone"].number_or(360) / 2;
    rigger.arc(frame_origin, x * radius, y * radius, -half, half);
    rigger.length("radius", frame_origin, x, radius);
    for (const Point& side : {y, -y}) {
        if (half >= 180) {
            rigger.length("radius", frame_origin, side, radius);
            continue;
        }
        rigger.angle("cone", frame_origin, x * radius, side * radius, half, 2);
        rigger.line({frame_origin, rigger.rigging.grips.back().position - Point(rigger.frame[3])});
    }
}

/// The axis of a hinge or slider, and its limits. `arm` leads from the anchor to the body's origin.
void rig_joint_axis(const Rigger& rigger, const Value& joint, const Point& arm) {
    const bool is_hinge = joint["kind"].text() == "hinge";
    const Point given =
        is_hinge && rigger.is_flat ? unit_along(2) : point_in(joint["axis"], unit_along(is_hinge ? 1 : 0));
    if (glm::length(given) < 1e-9) return;
    const Point axis = glm::normalize(given);
    const double reach = rigger.is_flat ? 32 : 1, now = joint["position"].number_or(0);
    if (!is_hinge || !rigger.is_flat) {
        rigger.line({-axis * reach, axis * reach});
        rigger.point("axis", axis * reach,
                     [axis](const Point& to) { return tidy(to == frame_origin ? axis : glm::normalize(to)); });
    }
    if (!is_hinge) {
        rigger.line({axis * (joint["min"].number_or(now) - now), axis * (joint["max"].number_or(now) - now)});
        for (const char* limit : {"min", "max"})
            if (const auto way = joint[limit].number()) rigger.length(limit, -axis * now, axis, *way, 1, true);
        return;
    }
    Point spoke = arm - axis * glm::dot(arm, axis);
    if (glm::length(spoke) < reach / 100) spoke = glm::cross(unit_along(std::abs(axis.y) < 0.9 ? 1 : 2), axis);
    const Point u = glm::angleAxis(glm::radians(-now), axis) * glm::normalize(spoke) * reach, v = glm::cross(axis, u);
    rigger.arc(frame_origin, u, v, joint["min"].number_or(-180), joint["max"].number_or(180));
    for (const char* limit : {"min", "max"}) {
        const auto degrees = joint[limit].number();
        if (!degrees) continue;
        rigger.line({frame_origin, glm::angleAxis(glm::radians(*degrees), axis) * u});
        rigger.angle(limit, frame_origin, u, v, *degrees, 1, true);
    }
}

void rig_joint(Rigger rigger, const Rigged& subject) {
    const Value& joint = subject.fields;
    const scene::Scene& scene = subject.workspace.scene();
    const EntityId body = Reader({}).read_entity(joint["body"]).value_or(EntityId());
    const EntityId to = Reader({}).read_entity(joint["to"]).value_or(EntityId());
    const WorldMatrix own = scene.world_matrix(body ? body : subject.entity), other = scene.world_matrix(to);
    if (!is_invertible(own) || !is_invertible(other)) return;
    const std::string& kind = joint["kind"].text();
    const bool has_length = kind == "spring" || kind == "rope";

    rigger.frame = own;
    const Point held = rigger.at(point_in(joint["anchor"]));
    rigger.point("anchor", point_in(joint["anchor"]), tidy);
    if (!joint["to_anchor"].is_null() || (has_length && to)) {
        rigger.frame = other;
        const Point far = rigger.at(point_in(joint["to_anchor"]));
        rigger.point("to_anchor", point_in(joint["to_anchor"]), tidy);
        rigger.frame = WorldMatrix(1);
        rigger.line({held, far});
        if (const auto length = joint["length"].number(); length && has_length && held != far)
            rigger.length("length", far, glm::normalize(held - far), *length);
    }
    rigger.frame = without_scale(own);
    rigger.frame[3] = glm::dvec4(held, 1);
    if (kind == "hinge" || kind == "slider")
        rig_joint_axis(rigger, joint, glm::transpose(glm::dmat3(rigger.frame)) * (Point(own[3]) - held));
}

void rig_walker(Rigger rigger, const Rigged& subject) {
    const Point feet = rigger.frame[3], home = point_in(subject.fields["home"], feet);
    rigger.frame = WorldMatrix(1);
    for (const char* field : {"goal", "home"}) {
        if (subject.fields[field].is_null()) continue;
        rigger.line({feet, point_in(subject.fields[field])});
        rigger.point(field, point_in(subject.fields[field]), tidy);
        rigger.rigging.grips.back().normal = {0, 1, 0};
    }
    if (const double reach = subject.fields["wander"].number_or(0); reach > 0) {
        rigger.arc(home, unit_along(0) * reach, unit_along(2) * reach);
        for (const int axis : {0, 2})
            for (const double side : {1.0, -1.0}) rigger.length("wander", home, unit_along(axis) * side, reach);
    }
}

struct RiggedComponent {
    const char* name;
    GripKind kind;
    bool in_3d, in_2d;
    void (*rig)(Rigger, const Rigged&);
};

constexpr RiggedComponent rigged_components[] = {
    {"body", GripKind::collider, true, false, rig_body},
    {"character", GripKind::collider, true, false, rig_character},
    {"light", GripKind::light, true, false, rig_light},
    {"body2d", GripKind::collider, false, true, rig_body2d},
    {"character2d", GripKind::collider, false, true, rig_character2d},
    {"light2d", GripKind::light, false, true, rig_light2d},
    {"walker", GripKind::joint, true, false, rig_walker},
    {"joint", GripKind::joint, true, true, rig_joint},
};

}  // namespace

std::optional<Point> Grip::follow(const View& view, const Vec2& pixel) const {
    const Ray ray = view.ray_through(pixel);
    if (along == Vec3(0)) return meet_plane(ray, position, normal != Vec3(0) ? normal : view.camera.forward());
    // The plane through the line that faces the eye the most.
    const Vec3 sight =
        view.camera.orthographic ? view.camera.forward() : glm::normalize(view.camera.offset_to(position));
    const Vec3 facing = sight - along * glm::dot(sight, along);
    if (glm::length(facing) < 0.05f) return std::nullopt;
    return meet_plane(ray, position, glm::normalize(facing)).transform([&](const Point& met) {
        return position + Point(along) * glm::dot(met - position, Point(along));
    });
}

Result<std::string> Grip::pull(Workspace& workspace, EntityId entity, const Pull& how) const {
    const TypeInfo& type = TRY(workspace.scene().pool(component))->type;
    std::string shown;
    for (auto [field, value] : fields(how)) {
        const FieldOptions& options = type.field(field)->options;
        if (const auto number = value.number()) value = std::clamp(*number, options.min, options.max);
        TRY(set_field(workspace, entity, component, {field}, value));
        if (!shown.empty()) continue;
        shown = name;
        for (const Value& part : value.list().empty() ? Value::List(1, value) : value.list())
            if (part.number()) shown += fmt::format("  {:.5g}", *part.number());
    }
    workspace.documents.history.name_step("Change " + name);
    return shown;
}

Rigging rigging_of(Workspace& workspace, EntityId entity, bool is_flat, const Bounds& drawn) {
    Rigging rigging;
    const WorldMatrix matrix = workspace.scene().world_matrix(entity);
    if (!workspace.scene().exists(entity) || !is_invertible(matrix)) return rigging;
    for (const RiggedComponent& component : rigged_components) {
        if (!(is_flat ? component.in_2d : component.in_3d)) continue;
        const Rigged subject{workspace, entity, component_of(workspace, entity, component.name), drawn};
        if (!subject.fields.is_null())
            component.rig({rigging, component.kind, component.name, matrix, is_flat}, subject);
    }
    return rigging;
}

}  // namespace chamfer::editor
