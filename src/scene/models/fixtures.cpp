#include "scene/models/fixtures.hpp"

#include "core/log.hpp"
#include "scene/look.hpp"
#include "scene/models/model.hpp"
#include "scene/scene_file.hpp"

namespace chamfer::scene {
namespace {

/// A light with no range ends where it is this faint.
constexpr double faintest_light = 0.002;

/// How many metres of the world one of the model's is.
double model_scale(const Scene& scene, EntityId entity, const ModelComponent& model) {
    return std::cbrt(std::abs(glm::determinant(Mat3(scene.world_matrix(entity))))) * model.scale;
}

double in_degrees(Angle angle) {
    return glm::degrees(double{angle.radians});
}

Value light_fields(const ModelLight& light, double intensity, double scale) {
    intensity = std::clamp(intensity * scale * scale, 0.0, 1e6);
    const double range = light.range_m ? *light.range_m * scale : std::sqrt(intensity / faintest_light);
    const Vec4 color = glm::clamp(light.color.srgb(), 0.0f, 1.0f);
    Value fields = Value::Table{{"color", Value::List{color.r, color.g, color.b}},
                                {"intensity", intensity},
                                {"range", std::clamp(range, 0.11, 1000.0)}};
    if (light.kind != ModelLight::Kind::spot) return fields;
    const double cone = std::clamp(2 * in_degrees(light.outer), 1.0, 160.0);
    fields.entry("cone") = cone;
    fields.entry("softness") = std::clamp(1 - 2 * in_degrees(light.inner) / cone, 0.0, 1.0);
    return fields;
}

Value camera_fields(const ModelCamera& camera, double scale) {
    const double near = std::clamp(camera.near_m * scale, 0.0011, 1e5);
    Value fields =
        Value::Table{{"active", false},
                     {"near", near},
                     {"far", std::clamp(camera.far_m ? *camera.far_m * scale : 1e6, 1.01 * near + 0.01, 1e6)}};
    if (camera.fov) {
        fields.entry("fov") = std::clamp(in_degrees(*camera.fov), 1.0, 170.0);
    } else {
        fields.entry("orthographic") = true;
        fields.entry("height") = std::clamp(camera.height_m * scale, 0.0011, 1e5);
    }
    return fields;
}

Result<EntityId> spawn_at_joint(Scene& scene, EntityId parent, const std::string& joint, const char* component,
                                const Value& fields) {
    return spawn(
        scene,
        Value::Table{
            {"name", joint}, {"parent", parent}, {"attachment", Value::Table{{"joint", joint}}}, {component, fields}});
}

}  // namespace

Result<std::vector<EntityId>> spawn_model_lights(Scene& scene, EntityId entity, float brightness) {
    if (!(brightness >= 0 && brightness <= 1e6f)) return fail("the brightness must be from 0 to 1000000");
    const ModelComponent& model = *TRY(scene.system<ModelSystem>().rigged(entity));
    const std::shared_ptr<const Model> file = model.source;
    const std::vector<JointLook> looks = model.looks;
    const double scale = model_scale(scene, entity, model);
    std::vector<EntityId> made;
    int suns = 0;
    for (const ModelLight& light : file->lights) {
        const std::string& joint = file->skeleton.joints[light.joint].name;
        // A white, matt surface sends back 1 / pi of the light that falls on it.
        const double intensity = double{light.intensity} * brightness / pi;
        if (light.kind != ModelLight::Kind::directional) {
            made.push_back(TRY(spawn_at_joint(scene, entity, joint, "light", light_fields(light, intensity, scale))));
        } else if ((looks.empty() || looks[light.joint].visible) && ++suns == 1) {
            draw::Environment& sky = scene.look().environment;
            const Vec3 back = TRY(scene.system<ModelSystem>().joint_matrix(entity, joint))[2];
            if (glm::length(back) > 0) sky.sun_direction = glm::normalize(back);
            sky.sun_color = light.color;
            sky.sun_intensity = static_cast<float>(std::clamp(intensity, 0.0, 100.0));
        }
    }
    if (suns > 1) log::warning("{}: only the first of its {} directional lights becomes the sun", file->source, suns);
    return made;
}

Result<std::vector<EntityId>> spawn_model_cameras(Scene& scene, EntityId entity) {
    const ModelComponent& model = *TRY(scene.system<ModelSystem>().rigged(entity));
    const std::shared_ptr<const Model> file = model.source;
    const double scale = model_scale(scene, entity, model);
    std::vector<EntityId> made;
    for (const ModelCamera& camera : file->cameras)
        made.push_back(TRY(spawn_at_joint(scene, entity, file->skeleton.joints[camera.joint].name, "camera",
                                          camera_fields(camera, scale))));
    return made;
}

}  // namespace chamfer::scene
