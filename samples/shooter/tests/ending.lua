-- Plays the whole game with the real controls, from the title screen to the ending.
local state = game.state

--- Where to be: out of the way of whatever is about to arrive, or else in line with a foe.
local function wanted_place()
    local ship, aim = state.ship, nil
    local is_flat = state.stage == 1
    for _, foe in ipairs(state.foes) do
        local ahead = is_flat and (foe.x - ship.x) / -(foe.dx or 0) or (foe.z - ship.z) / -(foe.dz or 0)
        if ahead > -6 and ahead < 26 then
            local x, y = foe.x + (foe.dx or 0) * ahead, foe.y + (foe.dy or 0) * ahead
            local room = ship.radius + foe.radius + 22
            local middle = ({ 180, 0, -135 })[state.stage]
            local way = math.abs(ship.y - middle) > 60 and middle - ship.y or ship.y - y
            if math.abs(x - ship.x) < room and math.abs(y - ship.y) < room then return ship.x, ship.y + (way < 0 and -99 or 99) end
        elseif foe.armour and not aim and (ahead > 0 or foe == state.boss) then
            aim = foe
        end
    end
    if is_flat then return 60, 180 + 130 * math.sin(state.steps / 70) end
    return (aim or ship).x, (aim or ship).y
end

test.wait(0.5)
test.press("confirm")
assert(state.screen == "playing")
test.hold("shoot")
local pictured = {}
test.wait_until(function()
    local x, y = wanted_place()
    for action, gap in pairs({ right = x - state.ship.x, left = state.ship.x - x, down = y - state.ship.y, up = state.ship.y - y }) do
        if gap > 3 then test.hold(action) else test.release(action) end
    end
    if state.progress > 0.4 and not pictured[state.stage] then
        pictured[state.stage] = true
        test.picture("stage" .. state.stage)
    end
    return state.screen == "won" or state.screen == "lost"
end, 600)
assert(state.screen == "won", ("shot down in stage %d"):format(state.stage))
assert(save.read("progress").best == state.score)
