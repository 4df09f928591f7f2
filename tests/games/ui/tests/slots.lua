local inventory, items, slots = require "chamfer.inventory", require "chamfer.items", require "chamfer.slots"
local screen = require "tests.helpers.screen"
local same, get, tap = screen.same, screen.get, screen.tap

world.material { name = "stone", color = { 0.5, 0.5, 0.5 } }
items.define { name = "coin", label = "Gold coin" }
local bag, chest, is_open, dropped = inventory.new(3), inventory.new(3), true, 0
inventory.set(bag, 1, "stone 41")
inventory.set(bag, 2, "coin 5")
inventory.set(chest, 1, "stone 60")
inventory.show("bag", bag)
inventory.show("chest", chest)
function slots.outside(_, _, count) dropped = count end

screen.show(function()
    is_open = is_open and not ui.panel({ closable = true }, function()
        slots.grid("bag")
        slots.grid("chest")
    end)
end)

local function contents()
    local all = {}
    for i = 1, 6 do
        local stack = (i <= 3 and bag or chest).slots[(i - 1) % 3 + 1]
        all[i] = stack and stack.item:sub(1, 1) .. stack.count or "-"
    end
    return table.concat(all, " ")
end

return {
    ["a drag moves, joins and swaps"] = function()
        test.drag("bag 2", "chest 3")
        same(contents(), "s41 - - s60 - c5")
        test.drag("bag 1", "chest 1")
        same(contents(), "s37 - - s64 - c5")
        same(assert(slots.carried()).count, 37)
        test.click("chest 3")
        same(contents(), "c5 - - s64 - s37")
        assert(not slots.carried())
    end,

    ["a right click takes half, and puts down one"] = function()
        test.click("bag 1", { button = "mouse_right" })
        same(get("bag 1").value, "20")
        test.click("bag 3", { button = "mouse_right" })
        test.click("bag 2")
        test.click("chest 2")
        same(contents(), "s20 c5 s1 s60 s20 -")
    end,

    ["shift sends a stack across"] = function()
        test.hold("left_shift")
        test.click("bag 1")
        same(contents(), "- c5 - s64 s37 -")
    end,

    ["a gamepad does it all"] = function()
        tap("pad_x", "pad_down", "pad_right", "pad_x", "pad_right", "pad_a", "pad_up", "pad_left", "pad_y")
        same(contents(), "s20 c5 - s60 s1 s20")
        tap("pad_a", "pad_right", "pad_a")
        same(contents(), "s20 - c5 s60 s1 s20")
        tap("pad_down", "pad_y")
        same(contents(), "s40 - c5 s60 s1 -")
    end,

    ["backing out or closing loses nothing, and letting go outside drops"] = function()
        test.click("bag 1")
        tap("escape")
        assert(is_open and not slots.carried())
        test.click("bag 2")
        is_open = false
        test.wait(0.1)
        is_open = true
        test.wait(0.1)
        assert(not slots.carried())
        same(contents(), "s41 c5 - s60 - -")
        test.click("bag 2")
        test.point(5, 5)
        tap("mouse_left")
        same(dropped, 5)
        test.click("bag 1")
        tap("pad_right_stick")
        same(dropped, 41)
    end,

    ["a stack that goes from under the hand is let go of"] = function()
        test.click("bag 2")
        inventory.set(bag, 2, "stone 1")
        test.click("bag 3")
        same(contents(), "s41 s1 - s60 - -")
    end,

    ["a crafting grid shows what it makes, and a click makes it"] = function()
        require("chamfer.crafting").recipe { gives = "coin 2", takes = { "stone" } }
        inventory.show("grid", inventory.new(4, { width = 2 }))
        screen.show(function() ui.panel(function() slots.crafting("grid", "bag") slots.grid("bag") end) end)
        test.drag("bag 1", "grid 3")
        test.wait()
        same(get("grid result").value, "2")
        test.click("grid result")
        same(contents() .. " " .. get("grid 3").value, "- c7 - s60 - - 40")
    end,

    ["a hotbar follows the wheel, the digits, the shoulders and a click, but not under a dialog"] = function()
        local held = 1
        screen.show(function() held = slots.hotbar("bag", held) end)
        assert(test.find("Stone"))
        for _, step in ipairs { { "2", 2 }, { "pad_right_shoulder", 3 }, { "pad_right_shoulder", 1 }, { "9", 1 } } do
            tap(step[1])
            same(held, step[2])
        end
        test.scroll(1)
        test.wait(0.1)
        same(held, 3)
        test.click("bag 2")
        assert(held == 2 and test.find("Gold coin") and not slots.carried())
        screen.show(function()
            held = slots.hotbar("bag", held)
            ui.dialog(function() ui.button("OK") end)
        end)
        tap("1")
        same(held, 2)
    end,

    ["the whole screen opens and closes by one key, and sends nothing to what it does not show"] = function()
        inventory.show("grid", inventory.new(4))
        is_open = false
        screen.show(function()
            is_open = is_open or ui.pressed("e")
            is_open = is_open and not slots.screen { other = "chest", grid = "grid", key = "e" }
        end)
        tap("e")
        for slot = 2, 3 do inventory.set(chest, slot, "coin 64") end
        test.hold("left_shift")
        test.click("bag 1")
        same(contents(), "s37 c5 - s64 c64 c64")
        tap("e")
        assert(not is_open and not inventory.shown("chest"))
    end,

    ["a game draws its own kind of machine"] = function()
        chest.kind = "loom"
        function slots.machines.loom(name, options)
            ui.label("Thread")
            slots.grid(name, options)
        end
        screen.show(function() slots.screen { other = "chest" } end)
        assert(test.find("Thread") and get("chest 1").value == "60")
    end,

    ["a stack's tooltip is its label"] = function()
        tap("right")
        test.wait(0.5)
        assert(test.find("Gold coin"))
    end,
}
