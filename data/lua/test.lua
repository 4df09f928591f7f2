-- Runs one of a game's tests as a coroutine, which yields for each update that it lets the game take.

---@type table<string, any>
local api = test
local runner = {}
---@type thread
local routine

---@param seconds? number
function api.wait(seconds)
    for _ = 1, seconds and math.ceil(seconds * 60 - 1e-6) or 1 do
        if coroutine.yield() then return end
    end
end

---@param condition fun(): any
---@param seconds? number
function api.wait_until(condition, seconds)
    local deadline = game.time + (seconds or 10)
    while not condition() do
        if game.time >= deadline then error(("this did not happen within %g seconds"):format(seconds or 10), 2) end
        coroutine.yield()
    end
end

---@param action string
function api.press(action)
    test.hold(action)
    test.wait()
    test.release(action)
end

---@param file string
---@param name? string
function runner.start(file, name)
    routine = coroutine.create(function()
        local cases, names = assert(loadfile(file))(), {}
        if name then cases[name]() end
        for each in pairs(type(cases) == "table" and cases or {}) do names[#names + 1] = tostring(each) end
        table.sort(names)
        return names
    end)
end

---@param has_quit boolean
---@return string[]? cases once the test is over
function runner.resume(has_quit)
    local ok, result = coroutine.resume(routine, has_quit)
    if not ok then error(debug.traceback(routine, tostring(result)), 0) end
    if coroutine.status(routine) == "dead" then return result end
    if has_quit then error(debug.traceback(routine, "the game has quit, but the test waits for more"), 0) end
end

--- For a test that runs in another simulation.
---@param code string
---@param arguments { n: integer }
function runner.evaluate(code, arguments)
    local chunk = load("return " .. code, "=the test's code") or assert(load(code, "=the test's code"))
    return table.pack(chunk(table.unpack(arguments, 1, arguments.n)))
end

return runner
