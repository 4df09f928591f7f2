local screen = {}

--- Makes this the game's drawing, and waits until it is on the screen.
---@param declare fun()
function screen.show(declare)
    game.draw = declare
    test.wait()
    test.wait()
end

--- Presses each in turn. "left_ctrl+a" holds the first for the second.
---@param ... string
function screen.tap(...)
    for _, keys in ipairs { ... } do
        for key in keys:gmatch("[^+]+") do test.hold(key) end
        test.wait()
        for key in keys:gmatch("[^+]+") do test.release(key) end
        test.wait()
    end
end

function screen.same(actual, expected)
    if actual ~= expected then error(("expected %s, but got %s"):format(expected, actual), 2) end
end

---@param label string
---@return FoundWidget
function screen.get(label) return test.find(label) or error(("there is no '%s'"):format(label), 2) end

--- "left top width height"
---@param label string
---@return string
function screen.box(label)
    local found = screen.get(label)
    return ("%g %g %g %g"):format(found.x, found.y, found.width, found.height)
end

---@param words string
---@param action fun()
function screen.refuses(words, action)
    local ok, message = pcall(action)
    if ok or not tostring(message):find(words, 1, true) then error(("expected '%s', but got %s"):format(words, message), 2) end
end

return screen
