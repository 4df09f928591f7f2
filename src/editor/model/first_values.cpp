#include "editor/model/first_values.hpp"

#include "editor/model/fields.hpp"
#include "editor/model/name_lists.hpp"
#include "scene/flat/body2d.hpp"
#include "scene/flat/sprites.hpp"
#include "scene/physics/body.hpp"
#include "scene/physics/joint.hpp"

namespace chamfer::editor {
namespace {

double tidy_number(double number) {
    return std::round(number * 1e4) / 1e4;
}

Value tidy_pair(const Vec2& pair) {
    return Value::List{tidy_number(pair.x), tidy_number(pair.y)};
}

Value first_of_body(const scene::Scene& scene, EntityId entity, const scene::Body& body, std::string_view field) {
    scene::Body fitted = body;
    fitted.shape = physics::ShapeKind::box;
    const auto box = scene.system<scene::BodySystem>().shape_of(entity, fitted, Vec3(1));
    const auto own = scene.system<scene::BodySystem>().shape_of(entity, body, Vec3(1));
    if (!box) return {};
    const Vec3 size = own && own->size != Vec3(0) ? own->size : box->size;
    if (field == "size") return tidy(box->size);
    if (field == "offset") return tidy(own ? own->offset : box->offset);
    if (field == "radius") return tidy_number(size.x / 2);
    if (field == "height") return tidy_number(size.y);
    if (field != "points") return {};
    Value::List corners;
    for (int i = 0; i < 8; ++i) corners.push_back(tidy((Vec3(i & 1, i >> 1 & 1, i >> 2) - 0.5f) * box->size));
    return body.shape == physics::ShapeKind::mesh ? Value() : Value(std::move(corners));
}

Value first_of_body2d(const scene::Scene& scene, EntityId entity, const scene::Body2d& body, std::string_view field) {
    const auto* sprite = body.size || !body.points.empty() ? nullptr : scene.get<scene::Sprite>(entity);
    const draw::Rect fitted =
        (sprite != nullptr ? sprite->extent() : std::nullopt).value_or(draw::Rect{Vec2(-8), Vec2(8)});
    const Vec2 half = body.size.value_or(fitted.size()) / 2.0f;
    if (field == "shape") return choices(body.kind()).at(std::to_underlying(body.kind()));
    if (field == "size") return tidy_pair(half * 2.0f);
    if (field == "offset") return tidy_pair(fitted.centre());
    if (field == "radius") return tidy_number(std::max(half.x, half.y));
    if (field != "points") return {};
    return Value::List{tidy_pair(-half), tidy_pair({half.x, -half.y}), tidy_pair(half), tidy_pair({-half.x, half.y})};
}

Value first_of_joint(const scene::JointComponent& joint, bool is_flat, std::string_view field) {
    const bool turns = joint.kind == physics::JointKind::hinge;
    const double reach = turns ? 90 : is_flat ? 32 : 1;
    if (field == "to_anchor") return tidy(joint.to_anchor.value_or(Point()));
    if (field == "rest") return tidy(joint.rest.value_or(Rotation()).degrees());
    if (field == "length") return tidy_number(joint.length.value_or(1));
    if (field == "axis") return tidy(turns ? Point(0, 1, 0) : Point(1, 0, 0));
    if (field == "min") return std::min<double>(-reach, joint.max.value_or(0));
    if (field == "max") return std::max<double>(reach, joint.min.value_or(0));
    if (field == "motor_speed") return reach;
    if (field == "motor_target") return 0;
    return field == "motor_force" || field.starts_with("break_") ? Value(is_flat ? 100'000 : 1000) : Value();
}

}  // namespace

Value first_field_value(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path) {
    const scene::Scene& scene = workspace.scene();
    const auto* field = std::get_if<std::string>(&path.back());
    if (field == nullptr || !scene.exists(entity)) return {};
    const WorldMatrix matrix = scene.world_matrix(entity);
    const auto* body2d = scene.get<scene::Body2d>(entity);
    if (const auto* body = scene.get<scene::Body>(entity); body != nullptr && component == "body")
        return first_of_body(scene, entity, *body, *field);
    if (body2d != nullptr && component == "body2d") return first_of_body2d(scene, entity, *body2d, *field);
    if (const auto* joint = scene.get<scene::JointComponent>(entity); joint != nullptr && component == "joint") {
        scene::JointComponent whole = *joint;
        scene.system<scene::JointSystem>().fill_in(entity, whole);
        return first_of_joint(whole, scene.get<scene::Body2d>(whole.body ? whole.body : entity) != nullptr, *field);
    }
    if (component == "walker" && *field == "home") return tidy(Point(matrix[3]));
    if (component == "walker" && *field == "goal") return tidy(Point(matrix * glm::dvec4(0, 0, -4, 1)));
    if (component == "ik" && *field == "target") return tidy(Point(matrix * glm::dvec4(0, 1.5, 1, 1)));
    if (component == "ik" && *field == "bend") return tidy({0, 0, -1});
    if (component == "camera_rig" && *field == "height") return 1.6;
    return {};
}

Value first_component(Workspace& workspace, const std::string& component, Value required) {
    if (component != "block") return required;
    if (const std::vector<std::string> materials = list_names(workspace, Names::materials, {}); !materials.empty())
        for (const char* part : {"a", "b"}) required.entry(part) = materials.front();
    return required;
}

}  // namespace chamfer::editor
