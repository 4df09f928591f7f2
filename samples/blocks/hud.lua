-- The cross-hair, the row of materials, and the keys.
local builder = require "builder"

local hud = {}
local state = game.state
local KEYS = "WASD  walk      Space  jump      Left click  dig      Right click  build      F  ramp\n"
    .. "Wheel  material      Q  cube or prism      R  turn it      V  view      T  time      Esc  free the mouse"

---@param name string
---@return Image
local function picture_of(name)
    local material = assert(world.material_named(name))
    local texture = material.data and material.data.icon or material.texture
    return assets.image(type(texture) == "string" and texture or texture.side, { filter = "nearest" })
end

--- A cube's face, or the side of a ramp.
---@param name string
---@param x number
---@param y number
---@param side number
local function swatch(name, x, y, side)
    local picture = picture_of(name)
    if not state.prism then return draw.image(picture, x, y, { scale = side / picture.width }) end
    local row = side / 8
    for i = 1, 8 do
        draw.clip(x + side - i * row, y + (i - 1) * row, i * row, row, function()
            draw.image(picture, x, y, { scale = side / picture.width })
        end)
    end
end

function hud.draw()
    local width, height = draw.size()
    local unit = math.max(1, math.floor(height / 270 + 0.5))
    local x, y = width // 2, height // 2
    draw.circle(x, y, 1.6 * unit, { color = { 0, 0, 0, 0.4 } })
    draw.circle(x, y, unit, { color = { 1, 1, 1, 0.9 } })

    local slot, count = 22 * unit, #builder.materials
    local left, top = x - slot * count // 2, height - slot - 8 * unit
    draw.rectangle(left - unit, top - unit, slot * count + 2 * unit, slot + 2 * unit,
        { color = { 0.05, 0.06, 0.09, 0.6 }, radius = 4 * unit })
    for i, name in ipairs(builder.materials) do swatch(name, left + (i - 1) * slot + 3 * unit, top + 3 * unit, 16 * unit) end
    draw.rectangle(left + (state.material - 1) * slot + unit, top + unit, slot - 2 * unit, slot - 2 * unit,
        { line = unit, radius = 3 * unit, color = { 1, 0.86, 0.5 } })

    local size = math.max(10, 6.5 * unit)
    draw.text(builder.materials[state.material] .. (state.prism and " prism" or " cube"), x, top - 3 * unit,
        { size = size, align = "center", valign = "bottom", shadow = { 0, 0, 0, 0.7 } })
    if game.time < 20 or not input.captured() then
        draw.text(KEYS, x, 6 * unit, { size = size, align = "center", line_spacing = 1.25, shadow = { 0, 0, 0, 0.7 } })
    end
end

return hud
