-- game.tween, game.sequence and game.wait. They run on the game's timers, so they pause and replay with the scene.

---@type table<string, any>
local api = game

-- Easing

---@param share number
---@return number
local function bounce_out(share)
    local start, height = 0.0, 0.0
    if share >= 2.5 / 2.75 then
        start, height = 2.625, 0.984375
    elseif share >= 2 / 2.75 then
        start, height = 2.25, 0.9375
    elseif share >= 1 / 2.75 then
        start, height = 1.5, 0.75
    end
    return (2.75 * share - start) ^ 2 + height
end

---@type table<string, fun(share: number): number>
local curves = {
    sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
    quad = function(t) return t * t end,
    cubic = function(t) return t * t * t end,
    expo = function(t) return (1024 ^ t - 1) / 1023 end,
    back = function(t) return t * t * (2.70158 * t - 1.70158) end,
    elastic = function(t) return (1024 ^ t - 1) / 1023 * math.cos((t - 1) * math.pi * 20 / 3) end,
    bounce = function(t) return 1 - bounce_out(1 - t) end,
}

---@type table<string, fun(share: number): number>
local easings = { linear = function(t) return t end }
for name, curve in pairs(curves) do
    easings[name .. "_in"] = curve
    easings[name .. "_out"] = function(t) return 1 - curve(1 - t) end
    easings[name .. "_in_out"] = function(t) return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2 end
end

-- What tweens and sequences share

---@class RunningTask
---@field done boolean
---@field timer? Timer
---@field waiting fun()[]
---@field finish? fun(self: RunningTask)
local task_methods = {}
local task_metatable = { __index = task_methods }

---@return RunningTask
local function new_task() return setmetatable({ done = false, waiting = {} }, task_metatable) end

function task_methods:cancel()
    if self.done then return end
    self.done = true
    if self.timer then self.timer:cancel() end
    for _, resume in ipairs(self.waiting) do resume() end
end

---@param value any
---@return boolean
local function is_entity(value) return getmetatable(value) == "entity" end

---@param value any
---@return boolean
local function is_vec3(value) return getmetatable(value) == "vec3" end

-- Tweens

---@alias TweenTrack { holder: any, key: any, from: any, to: any, whole: boolean }

---@param holder any
---@param key any
---@return any
local function read(holder, key) return holder[key] end

---@param holder any
---@param key any
---@param value any
local function write(holder, key, value) holder[key] = value end

---@param value any
---@return boolean
local function is_numbers(value) return type(value) == "table" and type(value[1]) == "number" end

---@param value any
---@return boolean
local function is_amount(value) return type(value) == "number" or is_vec3(value) or is_numbers(value) end

--- Both ends in one form, so that a list can go to a vec3, and one number to a pair.
---@param from any
---@param to any
---@return any, any
local function matched(from, to)
    if is_vec3(from) then return from, is_vec3(to) and to or is_numbers(to) and vec3(to[1], to[2], to[3]) or vec3(to) end
    if is_vec3(to) then to = { to:unpack() } end
    if type(from) == "number" and type(to) == "number" then return from, to end
    local start, goal = {}, {}
    for i = 1, is_numbers(from) and #from or #to do
        start[i] = is_numbers(from) and from[i] or from
        goal[i] = type(to) == "number" and to or to[i] or start[i]
    end
    return start, goal
end

---@param holder any
---@param goals table
---@param tracks TweenTrack[]
---@param path string
---@return TweenTrack[]
local function add_tracks(holder, goals, tracks, path)
    for key, goal in pairs(goals) do
        local now, name = holder[key], path .. tostring(key)
        local is_branch = type(goal) == "table" and not is_numbers(goal)
        if now == nil and (is_branch or is_amount(goal)) then
            error(("game.tween: '%s' is nil, so there is nothing to start from; give it a value first"):format(name), 0)
        elseif is_branch and (type(now) == "table" or type(now) == "userdata") and not is_vec3(now) then
            add_tracks(now, goal, tracks, name .. ".")
        elseif is_branch or is_amount(goal) ~= is_amount(now) then
            error(("game.tween: '%s' is a %s, and cannot become this %s"):format(name, type(now), type(goal)), 0)
        else
            if is_amount(goal) then now, goal = matched(now, goal) end
            local whole = type(holder) == "userdata" and math.type(now) == "integer"
            tracks[#tracks + 1] = { holder = holder, key = key, from = now, to = goal, whole = whole }
        end
    end
    return tracks
end

---@param track TweenTrack
---@param share number
---@return any
local function value_at(track, share)
    local from, to = track.from, track.to
    if share == 1 then return to end
    if share == 0 or not is_amount(to) then return from end
    if type(to) ~= "table" then
        local value = from + (to - from) * share
        return track.whole and math.floor(value + 0.5) or value
    end
    local list = {}
    for i = 1, #to do list[i] = from[i] + (to[i] - from[i]) * share end
    return list
end

--- False if what it changes is gone.
---@param tracks TweenTrack[]
---@param share number
---@param is_end boolean
---@return boolean
local function show(tracks, share, is_end)
    for _, track in ipairs(tracks) do
        local holder, key = track.holder, track.key
        if (is_end or is_amount(track.to)) and not pcall(write, holder, key, value_at(track, share)) then
            if not pcall(read, holder, key) then return false end
            -- An easing that overshoots may leave the field's range.
            holder[key] = value_at(track, math.max(0, math.min(share, 1)))
        end
    end
    return true
end

local option_types = { ease = "string function", delay = "number", times = "number", yoyo = "boolean" }

---@param options table<string, any>
---@return string?
local function fault_in(options)
    for name, value in pairs(options) do
        if not option_types[name] then return ("there is no option '%s'; use ease, delay, times or yoyo"):format(name) end
        if not option_types[name]:find(type(value)) then return ("'%s' cannot be a %s"):format(name, type(value)) end
    end
    if type(options.ease) == "string" and not easings[options.ease] then
        return ("there is no easing '%s'; use linear, or sine, quad, cubic, expo, back, elastic or bounce with _in, _out "
            .. "or _in_out"):format(options.ease)
    end
    if not ((options.times or 1) >= 1) then return "'times' is 1 or more" end
end

---@param target any
---@param goals table
---@param seconds number
---@param options? table<string, any>
---@return RunningTask
function api.tween(target, goals, seconds, options)
    options = options or {}
    local is_sound = (type(target) == "table" or type(target) == "userdata") and type(goals) == "table"
        and type(seconds) == "number" and seconds < 1e12 and type(options) == "table"
    if not is_sound then error("game.tween takes a table or entity, a table of goals, seconds, and perhaps options", 2) end
    local fault = fault_in(options)
    if fault then error("game.tween: " .. fault, 2) end
    local is_tracked, tracks = pcall(add_tracks, target, goals, {}, "")
    if not is_tracked then error(tracks, 2) end

    local ease = easings[options.ease or "linear"] or options.ease
    local length = math.max(seconds * 60, 1)
    local laps = math.floor(math.min(options.times or 1, 1e15)) * (options.yoyo and 2 or 1)
    local delay = math.ceil(math.max(0, math.min(options.delay or 0, 1e12)) * 60 - 1e-6)
    local steps, task = -delay, new_task()
    local owner = is_entity(target) and target or type(target) == "table" and rawget(target, "entity")

    function task.finish()
        if not task.done then show(tracks, options.yoyo and 0 or 1, true) end
        task:cancel()
    end

    task.timer = game.every(0, function()
        if is_entity(owner) and not owner.alive then return task:cancel() end
        steps = steps + 1
        if steps == 0 then
            -- It starts from what there is after the delay.
            is_tracked, tracks = pcall(add_tracks, target, goals, {}, "")
            if not is_tracked then return task:cancel() end
        end
        if steps <= 0 then return end
        if steps / length >= laps - 1e-9 then return task:finish() end
        local lap = math.ceil(steps / length - 1e-9) - 1
        local share = math.min(steps / length - lap, 1)
        if options.yoyo and lap % 2 == 1 then share = 1 - share end
        if not show(tracks, ease(share), false) then task:cancel() end
    end)
    return task
end

-- Sequences

--- For each sequence's coroutine, the function that lets it go on.
---@type table<thread, { task: RunningTask, resume: fun() }>
local sequences = setmetatable({}, { __mode = "k" })

---@param body fun()
---@param owner? Entity
---@return RunningTask
function api.sequence(body, owner)
    if type(body) ~= "function" or (owner ~= nil and not is_entity(owner)) then
        error("game.sequence takes a function, and perhaps the entity that it ends with", 2)
    end
    local task, routine = new_task(), coroutine.create(body)
    local function resume()
        if owner and not owner.alive then task:cancel() end
        if task.done then return end
        task.timer = nil
        local ok, fault = coroutine.resume(routine)
        if not ok then
            task.done = true
            error(debug.traceback(routine, tostring(fault)), 0)
        end
        if coroutine.status(routine) == "dead" then task:cancel() end
    end
    sequences[routine] = { task = task, resume = resume }
    resume()
    return task
end

---@param what? number|RunningTask|fun(): any
function api.wait(what)
    local sequence = sequences[coroutine.running()]
    if not sequence then error("game.wait works only inside game.sequence", 2) end
    if not coroutine.isyieldable() then error("game.wait cannot be used in a function that the engine calls back", 2) end
    if type(what) == "function" then
        while not what() do api.wait() end
        return
    elseif getmetatable(what) == task_metatable then
        ---@cast what RunningTask
        if what.done then return end
        table.insert(what.waiting, sequence.resume)
    elseif what == nil or type(what) == "number" then
        sequence.task.timer = game.after(what or 0, sequence.resume)
    else
        error("game.wait takes seconds, a tween, a sequence, or a function that says when to go on", 2)
    end
    coroutine.yield()
end
