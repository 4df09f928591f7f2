-- Runs one of a game's tests as a coroutine, which yields for each update that it lets the game take.

---@class (exact) TestHelpers
---@field reveal_widget fun(name: string, nth: integer)
---@field turn_lists_to fun(page: integer): boolean
---@field suggest_widget fun(name: string): string
local native = ...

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

for _, name in ipairs({ "type", "paste" }) do
    local enter = api[name]
    api[name] = function(text)
        enter(text)
        test.wait()
    end
end

--- Puts the mouse on a widget, scrolling to it first. A list declares only the rows in view, so it is paged through.
---@param label string
---@param nth? integer
---@return FoundWidget
local function point_at(label, nth)
    local hint, page = native.suggest_widget(label), 0
    -- What the last click opened may show only in the next update.
    if not test.find(label, nth) then test.wait() end
    while not test.find(label, nth) and native.turn_lists_to(page) do
        page = page + 1
        test.wait()
    end
    if not test.find(label, nth) then error(("no widget is called '%s'; %s"):format(label, hint), 3) end
    native.reveal_widget(label, nth or 1)
    test.wait()
    local widget = test.find(label, nth)
    if not widget or not widget.reachable then error(("'%s' is covered, or has gone"):format(label), 3) end
    if widget.disabled then error(("'%s' is disabled"):format(label), 3) end
    test.point(widget.point[1], widget.point[2])
    return widget
end

---@param label string
---@param options? { nth?: integer, button?: string }
function api.click(label, options)
    point_at(label, options and options.nth)
    test.press(options and options.button or "mouse_left")
    -- One for the button to come up, and one for what that changes to be declared.
    test.wait()
    test.wait()
end

---@param from string
---@param to string
function api.drag(from, to)
    point_at(from)
    test.hold("mouse_left")
    test.wait()
    point_at(to)
    test.wait()
    test.release("mouse_left")
    test.wait()
end

---@param label string
---@param text string
function api.fill(label, text)
    local kind = point_at(label).kind
    if kind ~= "field" then error(("'%s' is a %s, not a text field"):format(label, kind), 2) end
    test.press("mouse_left")
    test.hold("left_ctrl")
    test.press("a")
    test.release("left_ctrl")
    test.press("backspace")
    test.type(text)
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
