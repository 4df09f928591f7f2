-- What can be built, and where. A player's machine guesses by these rules, and the server decides by them.
local rules = {
    materials = { "planks", "masonry", "plaster", "roof", "log", "glass", "lamp", "grass", "stone" },
    shapes = { "cube", "ramp", "outer_corner", "slab", "stair" },
    reach = 7,
}

---@alias Edit { at: vec3, material?: integer, shape?: integer, facing?: vec3 } With no material, it digs.

local COLORS = { { 1, 0.55, 0.45 }, { 0.5, 0.75, 1 }, { 1, 0.85, 0.4 }, { 0.55, 0.95, 0.6 }, { 0.85, 0.6, 1 }, { 0.5, 0.95, 0.95 } }

---@param name string
---@return number[]
function rules.color_of(name)
    local sum = 0
    for i = 1, #name do sum = sum + name:byte(i) end
    return COLORS[sum % #COLORS + 1]
end

---@param at vec3
---@return boolean
local function has_someone(at)
    for _, player in ipairs(net.players()) do
        local apart = player.entity and player.entity.transform.position + vec3(0, 0.9, 0) - at - vec3(0.5)
        if apart and math.abs(apart.x) < 0.75 and math.abs(apart.z) < 0.75 and math.abs(apart.y) < 1.3 then return true end
    end
    return false
end

--- Makes an edit if it is allowed, and gives the material that went or came.
---@param edit Edit
---@return string?
function rules.apply(edit)
    local at = edit.at:floor()
    local there = world.get(at:unpack())
    local old = there and (there.a or there.b)
    if not edit.material then
        if not old or old == "water" and there and there.b == "water" then return nil end
        world.set(at.x, at.y, at.z, nil)
        return old
    end
    local material, shape = rules.materials[edit.material], rules.shapes[edit.shape]
    local is_free = not there or there.a == there.b and (old == "water" or not world.material_named(old --[[@as string]]).solid)
    if not material or not shape or not is_free or has_someone(at) then return nil end
    world.set(at.x, at.y, at.z, shape == "cube" and material or world.piece(shape --[[@as any]], material, edit.facing))
    return material
end

return rules
