#include "editor/model/types.hpp"

#include "draw/environment.hpp"
#include "reflect/type_of.hpp"
#include "voxel/material.hpp"

namespace chamfer::editor {

const TypeInfo& environment_type() {
    return type_of<draw::Environment>();
}

const TypeInfo& material_type() {
    return type_of<voxel::Material>();
}

const TypeInfo& any_type() {
    return type_of<Value>();
}

}  // namespace chamfer::editor
