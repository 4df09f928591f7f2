-- Small things that all the screens share: colours, and items and controls in words.
local items, locale, slots = require "chamfer.items", require "chamfer.locale", require "chamfer.slots"

local words = {
    GOLD = { 1, 0.8, 0.4 }, GREEN = { 0.62, 0.88, 0.5 }, RED = { 1, 0.55, 0.48 }, SHADOW = { 0.05, 0.04, 0.08, 0.75 },
    SMOKE = { 0.09, 0.1, 0.14, 0.62 },
}

---@param item string
---@return Image?
function words.icon(item) return slots.icon { item = item, count = 1 } end

---@param item string
function words.name(item) return locale.text(items.get(item).label) end

--- What is printed on an action's key or button, as a span. "up" stands for all four ways.
---@param action string
function words.key(action)
    local label = input.label(action)
    if action == "up" and #label == 1 then label = label .. input.label("left") .. input.label("down") .. input.label("right") end
    return { text = "[" .. locale.text(label) .. "]", color = words.GOLD }
end

---@param step table One of the journal's.
function words.hint(step) return locale.text(step.hint, { fire = words.key "fire", use = words.key "use", bag = words.key "bag" }) end

return words
