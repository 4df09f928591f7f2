#include "editor/model/name_lists.hpp"

#include "editor/model/machines.hpp"
#include "scene/models/animator.hpp"
#include "scene/models/model.hpp"
#include "scene/structure.hpp"
#include "voxel/world.hpp"

namespace chamfer::editor {
namespace {

struct NamingField {
    std::string_view record, field;
    FieldNaming naming;
};

constexpr NamingField naming_fields[] = {
    {"Animator", "clip", {Names::clips}},
    {"Animator", "clips", {Names::clips, Names::machine_clips}},
    {"Animator", "root_motion", {.values = Names::joints, .may_be_empty = true}},
    {"Animator", "feet", {Names::limb_ends}},
    {"Attachment", "joint", {.values = Names::parent_joints, .may_be_empty = true}},
    {"ModelComponent", "morphs", {.keys = Names::morphs}},
    {"ModelComponent", "nodes", {.keys = Names::joints}},
    {"ModelComponent", "variant", {.values = Names::variants, .may_be_empty = true}},
    {"Ik", "look", {.keys = Names::joints}},
    {"Ik", "reach", {.keys = Names::limb_ends}},
    {"BlockComponent", "a", {.values = Names::materials, .may_be_empty = true}},
    {"BlockComponent", "b", {.values = Names::materials, .may_be_empty = true}},
    {"Walker", "doors", {Names::materials}},
    {"Walker", "avoid", {Names::materials}},
    {"Body", "ignores", {Names::layers}},
    {"Body2d", "ignores", {Names::layers}},
    {"Character", "ignores", {Names::layers}},
    {"Character2d", "ignores", {Names::layers}},
    {"CameraRig", "ignores", {Names::layers}},
    {"LandscapeSettings", "stone", {Names::materials}},
    {"LandscapeSettings", "sea", {.values = Names::materials, .may_be_empty = true}},
    {"Biome", "cliff", {Names::materials}},
    {"Biome", "bed", {.values = Names::materials, .may_be_empty = true}},
    {"Soil", "material", {Names::materials}},
    {"PlantKind", "material", {Names::materials}},
    {"TreeKind", "trunk", {Names::materials}},
    {"TreeKind", "leaves", {.values = Names::materials, .may_be_empty = true}},
    {"Vein", "material", {Names::materials}},
    {"Vein", "within", {.values = Names::materials, .may_be_empty = true}},
    {"Settlement", "biomes", {Names::biomes}},
    {"Settlement", "path", {.values = Names::materials, .may_be_empty = true}},
    {"Building", "file", {Names::structures}},
    {"Meeting", "liquid", {Names::materials}},
    {"Meeting", "becomes", {Names::materials}},
    {"Meeting", "source_becomes", {.values = Names::materials, .may_be_empty = true}},
};

std::vector<std::string> material_names(const voxel::World& world) {
    std::vector<std::string> names;
    const auto materials = world.materials();
    for (std::size_t id = 1; id < materials->size(); ++id)
        if (!(*materials)[id].placeholder) names.push_back((*materials)[id].name);
    return names;
}

std::vector<std::string> biome_names(Documents& documents) {
    std::vector<std::string> names;
    for (const Value& biome : (**documents.get(settings_file))["land"]["biomes"].list())
        names.push_back(biome["name"].text());
    return names;
}

std::vector<std::string> structure_names(const Path& folder) {
    std::vector<std::string> names;
    for (const Path& file : list_files(folder))
        if (scene::is_structure_file(file.string())) names.push_back(file.lexically_relative(folder));
    return names;
}

/// The engine's, and those that entities are on.
std::vector<std::string> layer_names(scene::Scene& scene) {
    std::vector<std::string> names{"default", "characters", "blocks"};
    for (const auto& pool : scene.pools()) {
        const FieldInfo* layer = pool->type.field("ignores") != nullptr ? pool->type.field("layer") : nullptr;
        for (const EntityId entity : layer != nullptr ? scene.entities() : std::vector<EntityId>())
            if (const void* component = scene.find(entity, *pool))
                names.push_back(layer->type().write(layer->in(component)).text());
    }
    return names;
}

std::vector<std::string> machine_clip_names(const scene::Animator* animator) {
    if (animator == nullptr || (!animator->machine && !animator->run)) return {};
    std::vector<std::string> names;
    for (const anim::State& state :
         (animator->machine ? animator->machine->file : animator->run->machine().file).states)
        std::ranges::copy(clips_of(state), std::back_inserter(names));
    return names;
}

std::vector<std::string> names_in_model(const scene::ModelComponent& model, Names which) {
    const anim::Rig& rig = *model.rig;
    std::vector<std::string> names;
    switch (which) {
    case Names::variants: return model.source->variants;
    case Names::clips:
        for (const anim::BakedClip& clip : rig.clips) names.push_back(clip.name);
        return names;
    case Names::morphs:
        for (const MorphWeight& morph : rig.skeleton.morphs) names.push_back(morph.name);
        return names;
    case Names::limb_ends:
        for (const Joint& joint : rig.skeleton.joints)
            if (joint.parent >= 0 && rig.parents[joint.parent] >= 0) names.push_back(joint.name);
        return names;
    default: return rig.skeleton.names();
    }
}

}  // namespace

FieldNaming naming_of(const TypeInfo& record, std::string_view field) {
    for (const NamingField& known : naming_fields)
        if (known.record == record.name && known.field == field) return known.naming;
    return {};
}

std::vector<std::string> list_names(Workspace& workspace, Names which, EntityId entity) {
    scene::Scene& scene = workspace.scene();
    if (which == Names::parent_joints) entity = scene.exists(entity) ? scene.info(entity)->parent : EntityId();
    std::vector<std::string> names;
    if (which == Names::materials)
        names = material_names(scene.world);
    else if (which == Names::biomes)
        names = biome_names(workspace.documents);
    else if (which == Names::structures)
        names = structure_names(workspace.game().project.folder);
    else if (which == Names::layers)
        names = layer_names(scene);
    else if (which == Names::machine_clips)
        names = machine_clip_names(scene.get<scene::Animator>(entity));
    else if (const auto model = scene.system<scene::ModelSystem>().rigged(entity))
        names = names_in_model(**model, which);
    std::set<std::string> seen{""};
    std::erase_if(names, [&](const std::string& name) { return !seen.insert(name).second; });
    return names;
}

std::string_view lack_of(Names which) {
    switch (which) {
    case Names::clips: return "The entity has no model with clips.";
    case Names::machine_clips: return "The animator runs no state machine.";
    case Names::limb_ends: return "The entity has no model with limbs.";
    case Names::parent_joints: return "The entity's parent has no model.";
    case Names::morphs: return "The model has no morph targets.";
    case Names::variants: return "The model has no variants.";
    case Names::materials: return "The game has no materials.";
    case Names::biomes: return "The landscape has no biomes.";
    case Names::structures: return "The game has no structures. The region tool saves one.";
    default: return "The entity has no model.";
    }
}

}  // namespace chamfer::editor
