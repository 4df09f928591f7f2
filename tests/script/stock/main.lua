-- A game for the stock modules' tests, each of which gets a fresh one.
local items = require "chamfer.items"

for name in ("stone dirt log planks ore furnace chest grass"):gmatch("%a+") do world.material { name = name } end
items.define { name = "log", groups = { "wood" }, fuel = 3 }
items.define { name = "planks", groups = { "wood" }, fuel = 1 }
items.define { name = "egg", stack = 16 }
items.define { name = "stick" }
items.define { name = "ingot" }
items.define { name = "bucket", stack = 1 }
items.define { name = "lava", stack = 1, fuel = 100, leaves = "bucket" }
items.define { name = "pick", tool = { kind = "pick", speed = 4, uses = 3 } }
world.fill(-20, -2, -20, 20, -1, 20, "stone")

--- Asserts that a call raises an error which holds this text.
function game.state.refuses(text, action, ...)
    local ok, message = pcall(action, ...)
    assert(not ok and tostring(message):find(text, 1, true), tostring(message))
end

--- Such as "stone 5,,egg 1".
function game.state.listed(inv)
    local parts = {}
    for slot = 1, inv.size do parts[slot] = inv.slots[slot] and inv.slots[slot].item .. " " .. inv.slots[slot].count or "" end
    return table.concat(parts, ",")
end
