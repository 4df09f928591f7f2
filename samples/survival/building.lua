-- What may stand where, and the shape of a roof. A player's machine previews by these rules, and the server decides by them.
local building = {}

local UP = vec3(0, 1, 0)
local CORNERS = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }
local LARGEST_ROOM, TALLEST_WALL = 300, 12

--- The `data` of each material, with `is_model` and `is_solid`.
---@type table<string, table>
building.traits = setmetatable({}, { __index = function(known, name)
    local material = world.material_named(name)
    known[name] = material.data or {}
    known[name].is_model, known[name].is_solid = material.model ~= "", material.solid and not material.liquid
    return known[name]
end })

---@param at { x: number, y: number, z: number }
---@return vec3
function building.cell(at) return vec3(at.x, at.y, at.z):floor() end

--- The solid material in a cell, if there is one.
---@return string?
function building.solid(x, y, z)
    local cell = world.get(x, y, z) or {}
    for _, half in ipairs { "a", "b" } do
        if cell[half] and building.traits[cell[half]].is_solid then return cell[half] end
    end
end

---@param material string
---@param at vec3
---@return boolean
function building.is_supported(material, at)
    local traits = building.traits[material]
    local ground = not traits.is_solid and building.solid(at:unpack()) or building.solid((at - UP):unpack())
    for _, wanted in ipairs(traits.on or {}) do
        if ground == wanted then return true end
    end
    return not traits.stands or ground ~= nil and not traits.on
end

--- Why a material cannot go into a cell, or nil if it can.
---@param material string
---@param at vec3
---@return string?
function building.objection(material, at)
    local traits = building.traits[material]
    if traits.is_model and traits.is_solid and building.solid(at:unpack()) then return "It needs level ground" end
    if building.is_supported(material, at) then return nil end
    return traits.on and traits.on[1] == "field" and "It needs a tilled field" or "It needs ground under it"
end

local function key_of(x, z) return x .. " " .. z end

--- The columns that can be reached from one without passing a wall, at one height; nil if that leads outside.
---@return integer[][]?
local function room_at(x, y, z)
    if building.solid(x, y, z) then return nil end
    local columns, seen = { { x, z } }, { [key_of(x, z)] = true }
    for i, column in ipairs(columns) do
        if i > LARGEST_ROOM then return nil end
        for _, way in ipairs { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
            local next_x, next_z = column[1] + way[1], column[2] + way[2]
            local key = key_of(next_x, next_z)
            if not seen[key] and not building.solid(next_x, y, next_z) then columns[#columns + 1] = { next_x, next_z } end
            seen[key] = true
        end
    end
    return columns
end

--- The piece whose top is high at these of its corners.
---@param high integer[][]
---@param material string
---@return Cell
local function piece_for(high, material)
    local toward = vec3(0)
    for _, corner in ipairs(high) do toward = toward + vec3(corner[1] - 0.5, 0, corner[2] - 0.5) end
    if #high == 0 then return world.piece("slab", material) end
    if toward == vec3(0) then return world.piece("saddle", material, vec3(high[1][1] - 0.5, 0, high[1][2] - 0.5)) end
    return world.piece(({ "outer_corner", "ramp", "inner_corner" })[#high] --[[@as any]], material, toward)
end

--- A hipped roof over a room of any outline, its walls and one cell of eaves. Each corner is as high as it is far from the edge.
---@return { at: vec3, cell: Cell }[]
local function roof_over(room, y, material)
    local covered, columns, pieces = {}, {}, {}
    for _, column in ipairs(room) do
        for i = 0, 24 do
            local x, z = column[1] + i % 5 - 2, column[2] + i // 5 - 2
            if not covered[key_of(x, z)] then covered[key_of(x, z)], columns[#columns + 1] = true, { x, z } end
        end
    end
    local function height_of(x, z)
        for out = 0, LARGEST_ROOM do
            for i = -out - 1, out do
                if not (covered[key_of(x + i, z - out - 1)] and covered[key_of(x + i, z + out)]
                    and covered[key_of(x - out - 1, z + i)] and covered[key_of(x + out, z + i)]) then return out end
            end
        end
    end
    for _, column in ipairs(columns) do
        local x, z, heights, high = column[1], column[2], {}, {}
        for i, corner in ipairs(CORNERS) do heights[i] = height_of(x + corner[1], z + corner[2]) end
        local low = math.min(table.unpack(heights))
        for i, corner in ipairs(CORNERS) do high[#high + 1] = heights[i] > low and corner or nil end
        -- Eaves are left out where they would be in the way of one's head.
        local is_in_the_way = low == 0 and (building.solid(x, y - 1, z) or building.solid(x, y - 2, z))
        if not is_in_the_way and not building.solid(x, y + low, z) then
            pieces[#pieces + 1] = { at = vec3(x, y + low, z), cell = piece_for(high, material) }
        end
    end
    table.sort(pieces, function(a, b) return a.at.y < b.at.y end)
    return pieces
end

--- The pieces that are missing from the roof of the house that has a wall at a cell, lowest first. Nil if the wall encloses nothing.
---@param wall vec3
---@param material string
---@return { at: vec3, cell: Cell }[]?
function building.roof(wall, material)
    local x, y, z = wall.x // 1 | 0, wall.y // 1 | 0, wall.z // 1 | 0
    for _ = 1, TALLEST_WALL do
        local above = building.solid(x, y + 1, z)
        if not above or building.traits[above].roofing or building.traits[above].is_model and above ~= "door_top" then break end
        y = y + 1
    end
    for i = 0, 8 do
        local room = room_at(x + i % 3 - 1, y, z + i // 3 - 1)
        if room then return roof_over(room, y, material) end
    end
end

return building
