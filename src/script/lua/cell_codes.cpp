// Games read and write cells by the million, so the usual forms go straight between Lua's stack and the world.
#include "reflect/type_of.hpp"
#include "script/api/world_parts.hpp"
#include "script/lua/values.hpp"
#include "script/shortcuts.hpp"
#include "voxel/chunk_table.hpp"

namespace chamfer::script::lua {
namespace {

bool read_cell_place(lua_State* lua, IVec3& at) {
    for (int axis = 0; axis < 3; ++axis) {
        if (lua_type(lua, axis + 1) != LUA_TNUMBER) return false;
        const double number = lua_tonumber(lua, axis + 1);
        if (!(std::abs(number) < 5e8)) return false;
        at[axis] = static_cast<int>(std::floor(number));
    }
    return true;
}

std::optional<voxel::Cell> read_cell(lua_State* lua, voxel::World& world) {
    IVec3 at;
    if (!read_cell_place(lua, at)) return std::nullopt;
    const Result<voxel::ChunkPtr> chunk = world.chunks().get_sound(voxel::chunk_of(at));
    return chunk ? std::optional((*chunk)->at(voxel::within_chunk(at))) : std::nullopt;
}

/// An edit that fails changes nothing, so the general way can try it again and tell why.
bool write_cell(lua_State* lua, voxel::World& world, std::optional<voxel::Cell> cell) {
    IVec3 at;
    return cell && read_cell_place(lua, at) && world.set(at, *cell);
}

voxel::Region* region_called(lua_State* lua) {
    const auto* proxy = userdata_at<Proxy>(lua, 1);
    if (proxy == nullptr || !proxy->is_whole() ||
        proxy->object.type != &type_of<std::shared_ptr<voxel::SharedRegion>>())
        return nullptr;
    return static_cast<voxel::SharedRegion*>(proxy->object.object.get());
}

}  // namespace

bool get_cell(void* state, void* world) {
    auto* lua = static_cast<lua_State*>(state);
    auto& from = *static_cast<voxel::World*>(world);
    const std::optional<voxel::Cell> cell = read_cell(lua, from);
    if (!cell) return false;
    if (cell->empty()) return lua_pushnil(lua), true;
    // Lua may run out of memory below, so nothing that has a destructor is alive. The world keeps the materials.
    const voxel::Materials* materials = from.materials().get();
    lua_createtable(lua, 0, 6);
    for (const auto& [key, id] : {std::pair("a", cell->a()), {"b", cell->b()}}) {
        if (id == voxel::air) continue;
        push_text(lua, (*materials)[id].name);
        lua_setfield(lua, -2, key);
    }
    lua_pushstring(lua, voxel::shape_rows[static_cast<int>(cell->shape())].name);
    lua_setfield(lua, -2, "shape");
    for (const auto& [key, number] :
         {std::pair("rotation", cell->rotation()), {"state", cell->state()}, {"state_b", cell->state_b()}}) {
        lua_pushinteger(lua, number);
        lua_setfield(lua, -2, key);
    }
    return true;
}

bool get_code(void* state, void* world) {
    auto* lua = static_cast<lua_State*>(state);
    const std::optional<voxel::Cell> cell = read_cell(lua, *static_cast<voxel::World*>(world));
    if (cell) lua_pushinteger(lua, static_cast<lua_Integer>(cell->bits()));
    return cell.has_value();
}

bool set_code(void* state, void* world) {
    auto* lua = static_cast<lua_State*>(state);
    auto& to = *static_cast<voxel::World*>(world);
    if (lua_isinteger(lua, 4) == 0) return false;
    const std::optional<voxel::Cell> cell = to.materials()->cell_of_code(lua_tointeger(lua, 4));
    return write_cell(lua, to, cell);
}

bool set_cube(void* state, void* world) {
    auto* lua = static_cast<lua_State*>(state);
    auto& to = *static_cast<voxel::World*>(world);
    if (lua_type(lua, 4) != LUA_TSTRING) return lua_isnoneornil(lua, 4) && write_cell(lua, to, voxel::Cell());
    const std::optional<voxel::MaterialId> id = to.materials()->id_of(text_at(lua, 4));
    return id && write_cell(lua, to, voxel::Cell::cube(*id));
}

bool region_codes(void* state, void* /*materials*/) {
    auto* lua = static_cast<lua_State*>(state);
    const voxel::Region* region = region_called(lua);
    if (region == nullptr) return false;
    // Lua may run out of memory here, so nothing that has a destructor is alive.
    lua_createtable(lua, static_cast<int>(region->cells.size()), 0);
    for (lua_Integer index = 0; const voxel::Cell cell : region->cells) {
        lua_pushinteger(lua, static_cast<lua_Integer>(cell.bits()));
        lua_rawseti(lua, -2, ++index);
    }
    return true;
}

bool set_region_codes(void* state, void* getter) {
    auto* lua = static_cast<lua_State*>(state);
    voxel::Region* region = region_called(lua);
    constexpr int at_once = 64;
    if (region == nullptr || !is_plain_table(lua, 2) || lua_rawlen(lua, 2) != region->cells.size() ||
        lua_checkstack(lua, at_once) == 0)
        return false;
    const auto materials = (*static_cast<MaterialsGetter*>(getter))();
    const int top = lua_gettop(lua);
    std::vector<voxel::Cell> cells;
    cells.reserve(region->cells.size());
    std::optional<voxel::Cell> cell = voxel::Cell();
    while (cell && cells.size() < region->cells.size()) {
        int is_whole = 0;
        const bool is_number = lua_rawgeti(lua, 2, std::ssize(cells) + 1) == LUA_TNUMBER;
        const lua_Integer code = lua_tointegerx(lua, -1, &is_whole);
        if (!is_number || is_whole == 0)
            cell.reset();
        else if (static_cast<std::uint64_t>(code) != cell->bits())
            cell = materials->cell_of_code(code);
        if (cell) cells.push_back(*cell);
        if (cells.size() % at_once == 0) lua_settop(lua, top);
    }
    lua_settop(lua, top);
    if (cell) region->cells = std::move(cells);
    return cell.has_value();
}

}  // namespace chamfer::script::lua
