-- Plays the whole journey, from the title screen to the ending, with the buttons and by turning the camera.
local quest = require("quest")
local state = game.state
local hero, rig = state.hero, state.camera.camera_rig
local NORTH = vec3(0, 0, -1)
local was_chased = false

---@param place vec3
local function way_to(place) return (place - hero.transform.position) * vec3(1, 0, 1) end

--- Lets one update pass, striking whatever has come close.
local function tick()
    for _, creature in ipairs(state.gloomlings) do
        was_chased = was_chased or #creature.path > 3
        if creature.entity.transform.position:distance(hero.transform.position) < 2.5 and not input.down("dig") then
            test.press("dig")
            return test.wait()
        end
    end
    test.wait()
end

--- Walks straight at a place for up to a second, and says whether it got there.
---@param place vec3
---@param within number
local function head_for(place, within)
    for _ = 1, 60 do
        local way = way_to(place)
        if way:length() < within then break end
        rig.yaw = math.deg(math.atan(-way.x, -way.z))
        test.hold("up", within < 0.3 and 0.5 or 1)
        tick()
    end
    test.release("up")
    return way_to(place):length() < within
end

---@param place vec3
local function travel(place)
    for _ = 1, 40 do
        if state.screen ~= "playing" or way_to(place):length() < 1.5 and head_for(place, 0.15) then return end
        test.hold("sprint")
        for _, step in ipairs(assert(world.path(hero.transform.position, place, { nearest = true, drop = 9 }))) do
            if step.jump then test.press("jump") end
            if state.screen ~= "playing" then return end
            if not head_for(step.position, 0.6) then
                test.press("jump")
                head_for(step.position + vec3(2, 0, 0):rotated(math.random(360)), 0.6)
                break
            end
        end
        test.release("sprint")
    end
    error(("the hero could not get from %s to %s"):format(hero.transform.position, place))
end

--- Faces north and presses a button.
---@param action string
local function act(action)
    for _ = 1, 6 do tick() end
    rig.yaw = 0
    test.press(action)
    tick()
end

--- Goes north from `cells` south of the goal, doing something before each cell.
---@param cells integer
---@param clear_the_way fun(cells_left: integer)
local function approach(cells, clear_the_way)
    local site, goal = quest.goal()
    local embers, foot = state.journey.embers, goal - vec3(0, site.ember + 0.9, 0)
    travel(foot - NORTH * cells)
    for left = cells - 1, 0, -1 do
        if state.journey.embers > embers then return end
        clear_the_way(left)
        head_for(foot - NORTH * left, 0.15)
    end
    assert(state.journey.embers > embers, "the ember was not reached")
end

local function tunnel()
    for up = 1.5, 0.5, -1 do
        if world.material_at(hero.transform.position:floor() + NORTH + vec3(0.5, up, 0.1)) then act("dig") end
    end
end

---@param height integer
local function climb(height)
    local _, goal = quest.goal()
    for spot = 1, 2 * height do
        if state.journey.blocks >= height then break end
        travel(goal + vec3(4 + spot % 3, -height - 0.9, 3 + spot // 3 * -2))
        act("dig")
    end
    approach(height + 2, function(left)
        if left >= 2 then act("build") end
    end)
end

test.wait(0.2)
test.press("confirm")
assert(state.screen == "playing")
approach(3, function() end)
approach(7, tunnel)
climb(4)
approach(7, tunnel)
climb(8)
assert(scene.environment.time_of_day > 18 and was_chased)
travel(select(2, quest.goal()) - vec3(0, 0.9, 0))
assert(state.screen == "ending" and save.read("journey").is_lit)
