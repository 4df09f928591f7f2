#include "anim/machine.hpp"
#include "core/log.hpp"
#include "import/format_row.hpp"
#include "import/model.hpp"

namespace chamfer::importer {
namespace {

Value inspect_model(const Model& model) {
    const Bounds box = model.parts.empty() ? Bounds{{}, {}} : model.rest_bounds();
    std::size_t corners = 0;
    for (const ModelPart& part : model.parts)
        if (part.mesh->topology == Topology::triangles) corners += part.mesh->indices.size() * part.places().size();
    Value::List clips, nodes, morphs, lights, cameras;
    for (const Clip& clip : model.clips)
        clips.emplace_back(Value::Table{{"name", clip.name}, {"duration", clip.duration}});
    for (const Joint& joint : model.skeleton.joints) nodes.emplace_back(joint.name);
    for (const MorphWeight& morph : model.skeleton.morphs) morphs.emplace_back(morph.name);
    for (const ModelLight& light : model.lights) lights.emplace_back(model.skeleton.joints[light.joint].name);
    for (const ModelCamera& camera : model.cameras) cameras.emplace_back(model.skeleton.joints[camera.joint].name);
    return Value::Table{{"triangles", corners / 3},
                        {"bounds_min", box.min},
                        {"bounds_max", box.max},
                        {"joints", model.skinned_joints},
                        {"clips", clips},
                        {"textures", model.textures},
                        {"nodes", nodes},
                        {"morphs", morphs},
                        {"variants", Value::List(model.variants.begin(), model.variants.end())},
                        {"lights", lights},
                        {"cameras", cameras}};
}

Result<anim::Machine> read_checked_machine(const Path& path) {
    anim::Machine machine = TRY(anim::read_machine(path));
    for (const Error& fault : anim::unreachable_states(machine.file))
        log::warning("{}: {}", path.string(), fault.message());
    return machine;
}

}  // namespace

std::vector<Format> model_formats() {
    return {format_row<read_model, inspect_model>({".glb", ".gltf", ".fbx", ".obj"}, "model"),
            format_row<read_checked_machine>({".machine.json"})};
}

}  // namespace chamfer::importer
