-- Plays the whole game with the real controls, from the title screen to the ending.
local level = require("level")
local state = game.state
local body, at = state.hero.character2d, state.hero.transform

--- The cell that the hero is in, with fractions.
local function column() return at.position.x / 16 end

---@param goal number
local function run_to(goal)
    local way = goal > column() and 1 or -1
    test.hold("move_x", way)
    test.wait_until(function() return (goal - column()) * way < 0.2 end)
    test.release("move_x")
    assert(state.falls == 0, ("fell on the way to column %g"):format(goal))
end

local function land()
    test.wait_until(function() return body.grounded end)
    test.release("jump")
    test.wait()
end

---@param goal number
local function jump_to(goal)
    test.hold("jump")
    test.wait()
    run_to(goal)
    land()
end

--- Runs there, and jumps over or onto a beetle that is in the way.
---@param goal number
local function pass_beetle(goal)
    local function sees_one()
        return physics2d.raycast(at.position - vec3(0, 4, 0), vec3(1, 0, 0), 24, { except = state.hero, layers = { "characters" } })
    end
    test.hold("move_x", 1)
    test.wait_until(function() return sees_one() or column() > goal - 0.5 end)
    if sees_one() then jump_to(goal) else run_to(goal) end
end

---@param way number
local function climb(way)
    test.hold("move_y", way)
    test.wait(0.2)
    test.wait_until(function() return body.grounded end)
    test.release("move_y")
end

---@param x number
---@param y number
local function wait_for_lift(x, y)
    local function is_there() return #physics2d.overlap({}, vec3(x, y, 0) * 16, { layers = { "lifts" } }) > 0 end
    test.wait_until(function() return not is_there() end)
    test.wait_until(is_there)
end

test.wait(0.5)
test.click("Play")
test.wait()
assert(state.screen == "playing")
run_to(14)
pass_beetle(21)
run_to(27.5)
test.wait_until(function() return at.position.y < 13 * 16 end)
run_to(50)
assert(body.ground.joint, "the bridge bears the hero")

run_to(57.9)
local crate = physics2d.overlap({}, vec3(59.3, 14.7, 0) * 16, { layers = { "default" } })[1]
jump_to(59.3)
test.wait(1)
assert(crate.joint.broken, "the hero's weight snaps the rope")
run_to(57.5)
land()
run_to(63.7)
test.wait(0.5)
jump_to(64.5)
jump_to(66)
run_to(69.4)
climb(1)

run_to(75.8)
jump_to(78.3)
test.wait_until(function() return body.grounded end)
pass_beetle(81.3)
wait_for_lift(82.3, 22.2)
run_to(83.2)
test.wait_until(function() return column() > 87 end)
test.wait_until(function() return column() > 90.5 end)
run_to(95.9)
jump_to(99)
run_to(99.6)
jump_to(102.6)
run_to(104)
wait_for_lift(106.5, 22.4)
run_to(106.5)
test.wait_until(function() return at.position.y < 13.05 * 16 end)
run_to(112.5)
pass_beetle(118.4)
run_to(119.4)
climb(-1)
run_to(121)
test.wait_until(function() return state.screen == "won" end)
test.wait()
assert(state.lanterns == level.lanterns and state.fireflies >= 6 and state.falls == 0)
assert(save.read("best") == state.steps)
