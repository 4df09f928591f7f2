#pragma once

#include "editor/model/workspace.hpp"

// Which fields name a clip, a joint or a material, and the names that there are to choose from.
namespace chamfer::editor {

enum class Names {
    none,
    clips,
    machine_clips,
    joints,
    limb_ends,
    parent_joints,
    morphs,
    variants,
    materials,
    biomes,
    structures,
    layers
};

struct FieldNaming {
    Names values = Names::none;  ///< What a field's text names, or the texts in its list or table.
    Names keys = Names::none;    ///< What the keys of its table name.
    bool may_be_empty = false;

    bool operator==(const FieldNaming&) const = default;
};
FieldNaming naming_of(const TypeInfo& record, std::string_view field);

/// Those of the entity's model, or of the world. Each is there once.
std::vector<std::string> list_names(Workspace& workspace, Names which, EntityId entity);
/// What to say where that list is empty.
std::string_view lack_of(Names which);

}  // namespace chamfer::editor
