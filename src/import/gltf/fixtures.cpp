#include "import/gltf/fixtures.hpp"

#include "import/model/common.hpp"

namespace chamfer::importer::gltf {
namespace {

ModelLight light_of(const Element& table, int joint) {
    const Vec3 color = table["color"].vector(Vec3(1));
    return {.joint = joint,
            .kind = static_cast<ModelLight::Kind>(table["type"].choice({"point", "spot", "directional"})),
            .color = from_linear(color.r, color.g, color.b),
            .intensity = table["intensity"].number(1),
            .range_m = table["range"] ? std::optional(table["range"].number()) : std::nullopt,
            .inner = {table["spot"]["innerConeAngle"].number(0)},
            .outer = {table["spot"]["outerConeAngle"].number(pi / 4)}};
}

ModelCamera camera_of(const Element& table, int joint) {
    const bool flat = table["type"].choice({"perspective", "orthographic"}) == 1;
    const Element lens = table[flat ? "orthographic" : "perspective"];
    ModelCamera camera{.joint = joint, .near_m = lens["znear"].number(0)};
    if (lens["zfar"]) camera.far_m = lens["zfar"].number();
    if (flat)
        camera.height_m = 2 * std::abs(lens["ymag"].number(1));
    else
        camera.fov = Angle{lens["yfov"].number(1)};
    return camera;
}

}  // namespace

Result<> read_fixtures(const Element& root, const Nodes& nodes, Model& model) {
    for (int joint = 0; const Element& node : nodes.tables) {
        if (const Element light = node.extension("KHR_lights_punctual")["light"])
            model.lights.push_back(light_of(TRY(light.in(root.extension("KHR_lights_punctual")["lights"])), joint));
        if (node["camera"]) model.cameras.push_back(camera_of(TRY(node["camera"].in(root["cameras"])), joint));
        ++joint;
    }
    return {};
}

}  // namespace chamfer::importer::gltf
