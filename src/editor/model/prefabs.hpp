#pragma once

#include "editor/model/documents.hpp"

namespace chamfer::editor {

struct PrefabRoot {
    std::string file;
    const Value* entity;
};

/// The root of the prefab that an entity names, then that of the prefab that this names, and so on, as they stand in
/// the editor. It ends early at one that cannot be read.
std::vector<PrefabRoot> prefab_chain(Documents& documents, const Value& entity);

/// The entity, with what it leaves out taken from its prefabs.
Value with_prefabs(Documents& documents, const Value& entity);

}  // namespace chamfer::editor
