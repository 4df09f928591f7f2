-- Plays the whole journey, from the title screen to the ending, with the buttons and by turning the camera.
local flock = require("flock")
local quest = require("quest")
local state = game.state
local hero, rig = state.hero, state.camera.camera_rig
local NORTH, UP = vec3(0, 0, -1), vec3(0, 1, 0)
local was_chased = false

---@param place vec3
local function way_to(place) return (place - hero.transform.position) * vec3(1, 0, 1) end

--- Lets one update pass, striking whatever has come close.
local function tick()
    for _, creature in ipairs(state.gloomlings) do
        was_chased = was_chased or creature.kind ~= "thief" and #(creature.path or {}) > 3
        if creature.entity.transform.position:distance(hero.transform.position) < 2.5 and scene.time >= (state.next_swing or 0) then
            return test.press("dig")
        end
    end
    test.wait()
end

local function is_reeling() return state.safe_until > scene.time + 1 end

--- Follows one step of a path, as the manual says to. It gives up only if a gloomling has thrown the hero.
---@param step PathStep
---@return boolean
local function take(step)
    for _ = 1, 180 do
        local way, is_grounded = way_to(step.position), hero.character.grounded
        local has_arrived = is_grounded and way:length() < 0.25 and math.abs(step.position.y - hero.transform.position.y) < 0.5
        if has_arrived or is_reeling() then
            test.release("up")
            test.release("jump")
            return has_arrived
        end
        rig.yaw = math.deg(math.atan(-way.x, -way.z))
        test.hold("up", math.min(1, 0.3 + 1.5 * way:length()))
        if step.jump and is_grounded and not input.down("jump") then test.hold("jump") else test.release("jump") end
        tick()
    end
    error(("the hero jammed at %s, on the way to %s"):format(hero.transform.position, step.position))
end

--- Runs along a path toward a place, or only its first steps.
---@param place vec3
---@param most_steps? integer
local function set_out(place, most_steps)
    test.hold("sprint")
    repeat tick() until hero.character.grounded and not is_reeling()
    local path = assert(world.path(hero.transform.position, place, { nearest = true, drop = 9, effort = 60000 }))
    for i = math.min(2, #path), math.min(#path, most_steps or #path) do
        if not take(path[i]) then break end
    end
    test.release("sprint")
end

---@param place vec3
local function travel(place)
    for _ = 1, 20 do
        set_out(place)
        if place:distance(hero.transform.position) < 0.6 then return end
    end
    error(("the hero could not get from %s to %s"):format(hero.transform.position, place))
end

--- Faces north, or another way, and presses a button.
---@param action string
---@param yaw? number
local function act(action, yaw)
    for _ = 1, 18 do tick() end
    rig.yaw = yaw or 0
    test.press(action)
end

--- Where the ground is under the ember, or over it.
---@return vec3
local function site_floor()
    local site, goal = quest.goal()
    return goal - UP * ((site.ember or 0) + 0.9)
end

--- Goes north to the ember from `cells` south of it, clearing the way to each cell first.
---@param cells integer
---@param clear_the_way fun(cells_left: integer)
local function approach(cells, clear_the_way)
    local embers, floor = state.journey.embers, site_floor()
    travel(floor - NORTH * cells)
    for left = cells - 1, 0, -1 do
        if state.journey.embers > embers then return end
        clear_the_way(left)
        local next_cell = floor - NORTH * left
        set_out(vec3(next_cell.x, hero.transform.position.y + 1.2, next_cell.z))
    end
    assert(state.journey.embers > embers, "the ember was not reached")
end

--- Digs what is ahead, down to this height over the feet.
---@param lowest integer
local function tunnel(lowest)
    for up = 1, lowest, -1 do
        while world.get((hero.transform.position + NORTH + UP * (up + 0.5)):unpack()) do act("dig") end
    end
end

---@param height integer
local function climb(height)
    local floor = site_floor()
    for spot = 1, 2 * height do
        if state.journey.blocks >= height then break end
        travel(floor + vec3(5 + spot % 3, 0, 3 + spot // 3 * -2))
        act("dig")
    end
    approach(height + 2, function(left)
        if left >= 2 then act("build") end
    end)
end

local function walk_up() travel(site_floor()) end

local function dig_in()
    approach(7, function() tunnel(0) end)
end

local function dig_down()
    local floor = site_floor()
    approach(10, function() tunnel(hero.transform.position.y > floor.y - 7.5 and -1 or 0) end)
    -- The stair breaks into the cave too high to jump back to.
    for ramp = 0, 1 do
        travel(floor - NORTH * (2 + ramp) + UP * (ramp / 2 - 8))
        act("build", 180)
    end
end

local function catch_the_thief()
    local embers = state.journey.embers
    for _ = 1, 400 do
        set_out(select(2, quest.goal()), state.guards_woken and 4 or 30)
        if state.journey.embers > embers then return end
    end
    error("the thief got away")
end

local function find_a_lamb()
    set_out(flock.STRAYS[1] + UP * 20)
    for _ = 1, 20 do
        if flock.found() > 0 then break end
        set_out(state.sheep[1].entity.transform.position)
    end
    assert(quest.most_hearts() == 6)
end

test.wait(0.2)
test.press("confirm")
assert(state.screen == "playing")
find_a_lamb()
local ways = { walk_up, dig_in, walk_up, function() climb(4) end, catch_the_thief, dig_in, dig_down, function() climb(8) end }
for ember, reach_it in ipairs(ways) do
    reach_it()
    assert(state.journey.embers == ember)
end
walk_up()
assert(scene.environment.time_of_day > 18.3 and was_chased and state.vigil)
while state.vigil do
    if way_to(site_floor()):length() > 8 then walk_up() end
    tick()
end
assert(state.screen == "ending" and save.read("journey").is_lit)
