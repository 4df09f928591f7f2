-- A player for the tests. It reads the world as the game does, but acts only through the keys, the mouse and the widgets.
local building = require "building"
local inventory = require "chamfer.inventory"

local bot = {}
local state = game.state

local UP, LEVEL, MIDDLE = vec3(0, 1, 0), vec3(1, 0, 1), vec3(0.5)

function bot.feet() return assert(net.player.entity).transform.position end

function bot.count(item) return inventory.count(assert(inventory.shown("bag")), item) end

--- A cell, counted from the balloon's basket.
function bot.at(x, y, z) return state.world.marks.balloon:floor() + vec3(x, y - 1, z) end

function bot.deeds(name) return state.world.deeds[name] or 0 end

---@param seed? string
function bot.begin(seed)
    test.wait_until(function() return test.find("New world") end)
    test.click("New world")
    if seed then test.fill("Seed", seed) end
    test.click("Begin")
    bot.arrive()
end

function bot.arrive() test.wait_until(function() return state.mode == "play" and net.player.entity.character.grounded end) end

--- Moves the mouse so as to look along a direction in the next update.
local function turn(way)
    local rig = state.camera.camera_rig
    local yaw, pitch = math.deg(math.atan(-way.x, -way.z)), math.deg(math.atan(way.y, (way * LEVEL):length()))
    test.look(((rig.yaw - yaw + 180) % 360 - 180) / rig.mouse_turn, (rig.pitch - pitch) / rig.mouse_turn)
end

function bot.look(point)
    for _ = 1, 3 do
        turn(point - state.camera.transform.position)
        test.wait()
    end
end

local function slot_of(item)
    for slot, stack in pairs(assert(inventory.shown("bag")).slots) do
        if stack.item == item then return slot end
    end
    error(("the bag holds no %s"):format(item), 2)
end

function bot.close()
    test.wait(0.05)
    test.press("escape")
    test.wait(0.05)
    assert(not state.screen)
end

local function open_bag()
    test.press("e")
    test.wait_until(function() return test.find("recipe planks") end, 1)
end

local next_slot = 0

function bot.hold(item)
    if slot_of(item) > 9 then
        next_slot = next_slot % 9 + 1
        open_bag()
        test.drag("bag " .. slot_of(item), "bag " .. next_slot)
        bot.close()
    end
    test.press(tostring(slot_of(item)))
    test.wait()
end

--- Strikes at murks for as long as one is near.
function bot.defend()
    for _, entity in ipairs(scene.near(bot.feet(), 3.5, "model")) do
        local deadline = game.time + 6
        while entity.alive and (entity.name == "murk" or entity.name == "lurker") and game.time < deadline do
            bot.look(entity.transform.position + UP)
            if state.aim.being then test.press("mouse_left") end
        end
    end
end

local function take(step, is_last)
    for _ = 1, 90 do
        local way = (step.position - bot.feet()) * LEVEL
        if way:length() < (is_last and 0.15 or 0.4) and math.abs(step.position.y - bot.feet().y) < 1.1 then return true end
        turn(way)
        test.hold("up", is_last and math.min(1, 0.25 + way:length()) or 1)
        if step.jump and not input.down("space") then test.hold("space") else test.release("space") end
        test.wait()
    end
end

--- Runs to a place, or until it is this near.
function bot.go(place, within)
    local function has_arrived() return bot.feet():distance(place) <= (within or 0.4) end
    for _ = 1, 8 do
        bot.defend()
        if has_arrived() then return end
        test.hold("left_shift")
        local path = world.path(bot.feet(), place, { nearest = true, step = 0.5, swim = true }) or {}
        for i = 2, #path do
            if not take(path[i], i == #path) or within and has_arrived() then break end
        end
        for _, control in ipairs { "up", "space", "left_shift" } do test.release(control) end
        test.wait(0.1)
    end
    assert(has_arrived(), ("the way from %s to %s was not found"):format(bot.feet(), place))
end

function bot.stand(x, y, z) bot.go(bot.at(x, y, z) + vec3(0.5, 0, 0.5)) end

--- Walks over all that lies near.
function bot.gather()
    test.wait(0.6)
    for _, entity in ipairs(scene.near(bot.feet(), 7)) do
        if entity.alive and entity.name == "dropped item" then pcall(bot.go, entity.transform.position, 1.6) end
    end
    test.wait(0.4)
end

--- Digs a cell, by default at its middle, and whatever is in front of it.
function bot.dig(cell, point)
    point = point or cell + MIDDLE
    bot.go(cell + MIDDLE, 3.6)
    local code = world.get_code(cell:unpack())
    bot.look(point)
    if state.aim.being then
        pcall(bot.go, cell + MIDDLE, 1)
        bot.look(point)
    end
    test.hold("mouse_left")
    for _ = 1, 300 do
        if world.get_code(cell:unpack()) ~= code then break end
        turn(point - state.camera.transform.position)
        test.wait()
    end
    test.release("mouse_left")
    test.wait()
    assert(world.get_code(cell:unpack()) ~= code, ("%s could not be dug from %s"):format(cell, bot.feet()))
end

--- The nearest block of a material that can be seen from here, and a point just inside it.
local function spot(material)
    local eye, best, point = bot.feet() + UP * 1.6, nil, nil
    for _, cell in ipairs(world.find(eye.x - 16, eye.y - 4, eye.z - 16, eye.x + 16, eye.y + 1, eye.z + 16, material)) do
        local is_nearer = not best or cell:distance(eye) < best:distance(eye)
        local hit = is_nearer and (material ~= "stone" or cell.y >= bot.at(0, 0, 0).y) and world.raycast(eye, cell + MIDDLE - eye, 30)
        if hit and hit.material == material then best, point = building.cell(hit), hit.position - hit.normal * 0.08 end
    end
    return best, point
end

--- Digs the nearest blocks of a material, until the bag holds enough of an item.
function bot.collect(material, item, count)
    local start = bot.feet()
    for _ = 1, 4 * count do
        if bot.count(item) >= count then return end
        if not spot(material) then bot.go(start, 0.8) end
        local cell, point = spot(material)
        assert(cell, "there is no " .. material .. " in sight")
        if pcall(bot.dig, cell, point) then pcall(bot.go, cell + MIDDLE, 2.2) end
        test.wait(0.4)
    end
    bot.gather()
    assert(bot.count(item) >= count, "too little " .. item .. " was found")
end

function bot.use(point)
    bot.look(point)
    test.press("mouse_right")
    test.wait(0.1)
end

--- Puts an item on top of the cell under this one.
function bot.place(item, cell)
    bot.hold(item)
    local floor = cell + vec3(0.5, 0, 0.5)
    for _ = 1, 20 do
        bot.look(floor)
        local plan = state.aim.plan
        if plan and plan.pieces[1].at == cell and not plan.objection then return bot.use(floor) end
        -- A plant in the way is pulled up, and an animal shooed.
        test.press("mouse_left")
        test.wait(state.aim.being and 1 or 0.35)
        bot.defend()
    end
    error(("no %s could be placed at %s from %s"):format(item, cell, bot.feet()))
end

function bot.open(cell)
    bot.go(cell + MIDDLE, 2.5)
    bot.use(cell + MIDDLE)
    test.wait_until(function() return inventory.shown("opened") end)
    test.wait(0.05)
end

--- Clicks recipes such as "planks 3" so many times each: at a workbench, or else in the bag.
function bot.make(bench, ...)
    if bench then bot.open(bench) else open_bag() end
    for _, order in ipairs { ... } do
        local item, times = order:match("(%S+) ?(%d*)")
        local before = bot.count(item)
        for _ = 1, tonumber(times) or 1 do test.click("recipe " .. item) end
        assert(bot.count(item) > before, "it could not make " .. item)
    end
    bot.close()
end

--- With a container open: sends a stack from the bag to it, or one of its slots to the bag.
function bot.send(what)
    test.hold("left_shift")
    test.click(type(what) == "string" and "bag " .. slot_of(what) or "opened " .. what)
    test.release("left_shift")
end

--- Uses what is in the hand on a creature, until that has had its effect.
function bot.tend(entity, is_done)
    for _ = 1, 10 do
        bot.go(entity.transform.position, 2.5)
        bot.look(entity.transform.position + UP * 0.5)
        if state.aim.being == entity then test.press("mouse_right") end
        test.wait(0.5)
        if is_done() then return end
    end
    error("the " .. entity.name .. " could not be tended")
end

return bot
