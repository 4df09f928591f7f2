#pragma once

// Quick ways through the busiest functions: see Function::Shortcut.
namespace chamfer::script::lua {

/// The context is a draw::Painter.
bool draw_image(void* state, void* painter);

/// Never finishes a call, but drops its arguments from one on unless that is a table. The context is its index, an int.
bool drop_unless_table(void* state, void* index);

// For these the context is a voxel::World.
bool get_cell(void* state, void* world);
bool get_code(void* state, void* world);
bool set_code(void* state, void* world);
bool set_cube(void* state, void* world);

// For these it is a MaterialsGetter.
bool region_codes(void* state, void* materials);
bool set_region_codes(void* state, void* materials);

}  // namespace chamfer::script::lua
