local yard = { FAR = { delay = 0.075, loss = 0.05 } }

--- Joins over a bad link, and waits until their character is theirs to move.
---@param name string
---@return TestPlayer
function yard.join(name)
    local player = test.join(name, yard.FAR)
    test.wait(1)
    return player
end

---@param player TestPlayer
---@return vec3
function yard.here(player) return player:run("net.player.entity.transform.position") end

---@param player TestPlayer
---@return vec3
function yard.on_server(player) return test.server("game.state[...].entity.transform.position", player.name) end

---@param player TestPlayer
---@param position vec3
function yard.teleport(player, position)
    test.server("local name, to = ... game.state[name].entity.transform.position = to", player.name, position)
end

---@param player TestPlayer
---@param velocity vec3
function yard.move(player, velocity) player:run("game.state.velocity = ...", velocity) end

function yard.same(actual, expected)
    if actual ~= expected then error(("got %s, but expected %s"):format(actual, expected), 2) end
end

---@param actual number
---@param expected number
---@param tolerance number
function yard.near(actual, expected, tolerance)
    if not (math.abs(actual - expected) <= tolerance) then error(("got %s, but expected %s"):format(actual, expected), 2) end
end

return yard
