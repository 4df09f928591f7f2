local inventory = require "chamfer.inventory"
local items = require "chamfer.items"
local refuses, listed = game.state.refuses, game.state.listed

local function holding(size, ...)
    local inv = inventory.new(size)
    for slot, stack in pairs { ... } do inventory.set(inv, slot, stack) end
    return inv
end

local cases = {}

function cases.materials_are_items_and_unknown_ones_are_kept()
    assert(items.get("stone").material == "stone" and items.get("stone").stack == 64 and items.get("pick").stack == 1)
    assert(items.get("gone:old_ruby").unknown and items.get("gone:old_ruby").label == "old ruby")
    assert(not items.get("egg").unknown and items.is("log", "group:wood") and not items.is("egg", "group:wood"))
    local bag = holding(2, "gone:ruby 3")
    assert(inventory.perform("move", { from = bag, slot = 1, to_slot = 2 }) and listed(bag) == ",gone:ruby 3")
end

function cases.bad_input_is_explained()
    refuses("has no field 'stak'", items.define, { name = "x", stak = 1 })
    refuses("stack must be a whole number", items.define, { name = "x", stack = 0 })
    refuses("is no count", items.stack, "stone 0")
    refuses("is no count", items.stack, { item = "stone", count = 0 / 0 })
    refuses("1 to 4096 slots", inventory.new, 1e6)
    refuses("there is no slot 3", inventory.set, holding(2), 3, "egg")
    refuses("expected an inventory", inventory.add, nil, "egg")
    refuses("no inventory operation 'mvoe'", inventory.perform, "mvoe", { from = holding(1) })
end

function cases.adding_tops_up_first_and_removing_is_all_or_nothing()
    local bag = holding(3, nil, "egg 10")
    assert(inventory.add(bag, "egg 10") == nil and listed(bag) == "egg 4,egg 16,")
    assert(inventory.fits(bag, "egg 28") and not inventory.fits(bag, "egg 29"))
    assert(inventory.add(bag, { item = "egg", data = { gold = true } }) == nil and inventory.add(bag, "egg 20").count == 8)
    assert(not inventory.remove(bag, "egg 34") and inventory.count(bag) == 33)
    assert(inventory.remove(bag, "egg 18") and listed(bag) == "egg 15,,")
end

function cases.each_operation_does_what_it_says()
    local bag, chest = holding(3, "egg 9", "stone 5"), holding(2, "egg 12")
    local function after(operation, asked)
        assert(inventory.perform(operation, asked))
        return listed(bag) .. "|" .. listed(chest)
    end
    assert(after("move", { from = bag, slot = 1, to = chest, to_slot = 1 }) == "egg 5,stone 5,|egg 16,")
    assert(after("move", { from = bag, slot = 1, to_slot = 2 }) == "stone 5,egg 5,|egg 16,")
    assert(after("split", { from = bag, slot = 1 }) == "stone 2,egg 5,stone 3|egg 16,")
    assert(after("merge", { from = bag, slot = 1, to_slot = 3, count = 1 }) == "stone 1,egg 5,stone 4|egg 16,")
    assert(after("swap", { from = bag, slot = 1, to_slot = 3 }) == "stone 4,egg 5,stone 1|egg 16,")
    assert(after("quick_move", { from = chest, slot = 1, to = bag }) == "stone 4,egg 16,stone 1|egg 5,")
    assert(not inventory.perform("move", { from = bag, slot = 1, to_slot = 2, count = 1 }))
    assert(not inventory.perform("move", { from = bag, slot = 1, to = chest, item = "egg" }))
end

function cases.no_request_or_failing_handler_makes_or_loses_anything()
    local function fickle()
        if math.random() < 0.1 then error("broken") end
        return math.random() < 0.9
    end
    local aside = holding(1)
    inventory.kind("fickle", {
        accepts = fickle,
        gives = fickle,
        changed = function()
            inventory.add(aside, "stick")
            fickle()
            inventory.remove(aside, "stick")
        end,
    })
    local all = { holding(4, "egg 16", "egg 7", "pick", "stone 40"), holding(3, "stone 60"), holding(2) }
    all[2].kind = "fickle"
    for i, inv in ipairs(all) do inventory.show("i" .. i, inv) end
    local odd = { 0, -1, 1.5, 0 / 0, math.huge, "1", {}, true, 2.0 }
    ---@return any
    local function any(most) return math.random() < 0.1 and odd[math.random(#odd)] or math.random(most) end
    local function maybe(value) return math.random() < 0.6 and value or nil end
    local names, done = { "move", "split", "merge", "swap", "quick_move" }, 0
    for _ = 1, 2000 do
        local before = listed(all[1]) .. listed(all[2]) .. listed(all[3])
        local ok, result = pcall(inventory.request, names[math.random(#names)], {
            from = "i" .. math.random(4), slot = any(4), to = maybe("i" .. math.random(3)),
            to_slot = maybe(any(4)), count = maybe(any(20)),
        })
        assert(ok or tostring(result):find("broken"), result)
        if ok and result then done = done + 1 else assert(listed(all[1]) .. listed(all[2]) .. listed(all[3]) == before) end
        for name, total in pairs { egg = 23, pick = 1, stone = 100 } do
            for _, inv in ipairs(all) do total = total - inventory.count(inv, name) end
            assert(total == 0 and inventory.count(aside) == 0)
        end
        for _, inv in ipairs(all) do
            for _, stack in pairs(inv.slots) do assert(stack.count <= items.get(stack.item).stack) end
        end
    end
    assert(done > 200, done)
end

function cases.a_chest_is_saved_and_closes_when_it_is_dug()
    world.open("w")
    world.set(0, 0, 0, "chest")
    world.data(0, 0, 0).inventory = holding(3, nil, nil, "egg 2")
    local bag = holding(1, "stone 4")
    inventory.show("bag", bag)
    inventory.show("chest", inventory.at(0, 0, 0))
    assert(inventory.request("quick_move", { from = "bag", slot = 1 }))
    world.save()
    world.open("w")
    assert(listed(inventory.shown("chest")) == "stone 4,,egg 2")
    assert(inventory.request("quick_move", { from = "chest", slot = 3 }) and listed(bag) == "egg 2")
    world.set(0, 0, 0, nil)
    assert(not inventory.request("quick_move", { from = "chest", slot = 1 }) and not inventory.shown("chest"))
end

return cases
