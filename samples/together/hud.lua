-- The others' names over their heads, the cross-hair, the row of materials, and the keys.
local rules = require "rules"

local hud = {}
local state = game.state
local KEYS = "WASD  walk      Left click  dig      Right click  build      Wheel  material      Q  shape      V  view\n"
    .. "T  chat      Tab  players      Esc  host or join"
local PANEL, SHADOW = { 0.05, 0.06, 0.09, 0.6 }, { 0, 0, 0, 0.7 }

---@param size number
local function draw_names(size)
    for _, player in ipairs(net.players()) do
        local entity = player ~= net.player and player.entity
        local x, y
        if entity then x, y = state.camera.camera:to_screen(entity.transform.position + vec3(0, 2.1, 0)) end
        if x and y then
            local width, height = draw.measure(player.name, { size = size })
            draw.rectangle(x - width / 2 - size / 2, y - height, width + size, height + size / 5, { color = PANEL, radius = size / 2 })
            draw.text(player.name, x, y + size / 10, { size = size, align = "center", valign = "bottom", color = rules.color_of(player.name) })
        end
    end
end

---@param name string
---@return Image
local function picture_of(name)
    local texture = world.material_named(name).texture
    return assets.image(type(texture) == "string" and texture or texture.side, { filter = "nearest" })
end

function hud.draw()
    local width, height = draw.size()
    local unit = math.max(1, math.floor(height / 270 + 0.5))
    local x, y, size = width // 2, height // 2, math.max(10, 6.5 * unit)
    draw_names(size)
    draw.circle(x, y, 1.6 * unit, { color = { 0, 0, 0, 0.4 } })
    draw.circle(x, y, unit, { color = { 1, 1, 1, 0.9 } })

    local slot, count = 22 * unit, #rules.materials
    local left, top = x - slot * count // 2, height - slot - 8 * unit
    draw.rectangle(left - unit, top - unit, slot * count + 2 * unit, slot + 2 * unit, { color = PANEL, radius = 4 * unit })
    for i, name in ipairs(rules.materials) do draw.image(picture_of(name), left + (i - 1) * slot + 3 * unit, top + 3 * unit, { scale = unit }) end
    draw.rectangle(left + (state.material - 1) * slot + unit, top + unit, slot - 2 * unit, slot - 2 * unit,
        { line = unit, radius = 3 * unit, color = rules.color_of(net.player.name) })

    local in_hand = ("%s %s"):format(rules.materials[state.material], (rules.shapes[state.shape]:gsub("_", " ")))
    draw.text(in_hand, x, top - 3 * unit, { size = size, align = "center", valign = "bottom", shadow = SHADOW })
    draw.text(("%d built"):format(net.shown("built") or 0), width - 8 * unit, height - 8 * unit,
        { size = size, align = "right", valign = "bottom", shadow = SHADOW })
    if (game.time < 20 or not input.captured()) and not input.down("players") then
        draw.text(KEYS, x, 6 * unit, { size = size, align = "center", shadow = SHADOW })
    end
end

return hud
