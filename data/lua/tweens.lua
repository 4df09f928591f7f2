-- game.tween, game.sequence and game.wait. They run on the game's timers, so they pause and replay with the scene.

---@type { id_of: fun(component: userdata): integer }
local native = ...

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
---@field maker? RunningTask The sequence that started it.
---@field on_end? fun()
---@field finish? fun(self: RunningTask)
local task_methods = {}
local task_metatable = { __index = task_methods }

--- For each sequence's coroutine, the function that lets it go on.
---@type table<thread, { task: RunningTask, resume: fun(), awaited: RunningTask? }>
local sequences = setmetatable({}, { __mode = "k" })

---@return RunningTask
local function new_task()
    local maker = sequences[coroutine.running()]
    return setmetatable({ done = false, waiting = {}, maker = maker and maker.task }, task_metatable)
end

function task_methods:cancel()
    if self.done then return end
    self.done = true
    if self.timer then self.timer:cancel() end
    if self.on_end then self.on_end() end
    for _, resume in ipairs(self.waiting) do resume() end
end

---@param value any
---@return boolean
local function is_entity(value) return getmetatable(value) == "entity" end

---@param value any
---@return boolean
local function is_vec3(value) return getmetatable(value) == "vec3" end

-- Tweens

--- One field on its way. Of a vec3 it moves the `parts` x, y and z that it has; of anything else, `all`.
---@alias TweenTrack { holder: any, key: any, from: any, to: any, whole: boolean, parts: table<string, boolean>, group: any }

--- The tracks that are running, in groups: by their table, by the id of their entity, or else under 0.
---@type table<any, TweenTrack[]>
local running = {}

---@param holder any
---@param key any
---@return any
local function read(holder, key) return holder[key] end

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

---@param value any
---@return string
local function kind_of(value) return is_vec3(value) and "vec3" or type(value) end

---@param now vec3
---@param goal table<string, any>
---@param name string
---@return vec3, table<string, boolean>
local function partial_goal(now, goal, name)
    local parts = {}
    for part, value in pairs(goal) do
        if (part ~= "x" and part ~= "y" and part ~= "z") or type(value) ~= "number" then
            error(("game.tween: '%s' is a vec3, whose parts are the numbers x, y and z"):format(name), 0)
        end
        parts[part] = true
    end
    return vec3(goal.x or now.x, goal.y or now.y, goal.z or now.z), parts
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
        local parts = is_vec3(now) and { x = true, y = true, z = true } or { all = true }
        if is_branch and is_vec3(now) then
            is_branch, goal, parts = false, partial_goal(now, goal, name)
        end
        if now == nil and (is_branch or is_amount(goal)) then
            error(("game.tween: '%s' is nil, so there is nothing to start from; give it a value first"):format(name), 0)
        elseif is_branch and (type(now) == "table" or type(now) == "userdata") then
            add_tracks(now, goal, tracks, name .. ".")
        elseif is_branch or is_amount(goal) ~= is_amount(now) then
            error(("game.tween: '%s' is a %s, and cannot become this %s"):format(name, kind_of(now), kind_of(goal)), 0)
        else
            if is_amount(goal) then now, goal = matched(now, goal) end
            local whole = type(holder) == "userdata" and math.type(now) == "integer"
            tracks[#tracks + 1] = { holder = holder, key = key, from = now, to = goal, whole = whole, parts = parts }
        end
    end
    return tracks
end

--- Takes their fields from the tweens that had them.
---@param tracks TweenTrack[]
local function claim(tracks)
    for _, track in ipairs(tracks) do
        track.group = track.holder
        if type(track.holder) == "userdata" then
            local is_component, id = pcall(native.id_of, track.holder)
            track.group = is_component and id or 0
        end
        local others = running[track.group] or {}
        for _, other in ipairs(others) do
            if other.key == track.key and other.holder == track.holder then
                for part in pairs(track.parts) do other.parts[part] = nil end
            end
        end
        others[#others + 1], running[track.group] = track, others
    end
end

---@param tracks TweenTrack[]
local function release(tracks)
    for _, track in ipairs(tracks) do
        local others = running[track.group] or {}
        for i = #others, 1, -1 do
            if others[i] == track then table.remove(others, i) end
        end
        if track.group and #others == 0 then running[track.group] = nil end
    end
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

---@param track TweenTrack
---@param share number
local function write(track, share)
    local value, parts = value_at(track, share), track.parts
    if not (parts.all or parts.x and parts.y and parts.z) then
        local now = track.holder[track.key]
        value = vec3((parts.x and value or now).x, (parts.y and value or now).y, (parts.z and value or now).z)
    end
    track.holder[track.key] = value
end

--- False if what it changes is gone, or has all been taken over.
---@param tracks TweenTrack[]
---@param share number
---@param is_end boolean
---@return boolean
local function show(tracks, share, is_end)
    local has_any = #tracks == 0
    for _, track in ipairs(tracks) do
        local is_own = next(track.parts) ~= nil
        has_any = has_any or is_own
        if is_own and (is_end or is_amount(track.to)) and not pcall(write, track, share) then
            if not pcall(read, track.holder, track.key) then return false end
            -- An easing that overshoots may leave the field's range.
            write(track, math.max(0, math.min(share, 1)))
        end
    end
    return has_any
end

local option_types = { ease = "string function", delay = "number", times = "number", yoyo = "boolean", while_paused = "boolean" }

---@param options table<string, any>
---@return string?
local function fault_in(options)
    for name, value in pairs(options) do
        if not option_types[name] then return ("there is no option '%s'; use ease, delay, times, yoyo or while_paused"):format(name) end
        if not option_types[name]:find(type(value)) then return ("'%s' cannot be a %s"):format(name, type(value)) end
    end
    if type(options.ease) == "string" and not easings[options.ease] then
        return ("there is no easing '%s'; use linear, or sine, quad, cubic, expo, back, elastic or bounce with _in, _out "
            .. "or _in_out"):format(options.ease)
    end
    if not ((options.times or 1) >= 1) then return "'times' is 1 or more" end
end

--- The tweens that go on while the timers stand still.
---@type { task: RunningTask, step: fun() }[]
local unpausing = {}

local function step_paused_tweens()
    for i = 1, #unpausing do
        if not unpausing[i].task.done then unpausing[i].step() end
    end
end

---@param task RunningTask
---@param step fun()
local function run_while_paused(task, step)
    local last_frame = game.frame
    local function once_in_update()
        if last_frame == game.frame then return end
        last_frame = game.frame
        step()
    end
    -- An ended one gives up its place, so that the list never shifts under a loop.
    local place = 1
    while unpausing[place] and not unpausing[place].task.done do place = place + 1 end
    unpausing[place], task.timer = { task = task, step = once_in_update }, game.every(0, once_in_update)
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

    function task.on_end() release(tracks) end

    local function step()
        if is_entity(owner) and not owner.alive then return task:cancel() end
        steps = steps + 1
        if steps == 0 then
            -- It starts from what there is after the delay.
            local is_there, found = pcall(add_tracks, target, goals, {}, "")
            if not is_there then return task:cancel() end
            tracks = found
            claim(tracks)
        end
        if steps <= 0 then return end
        if steps / length >= laps - 1e-9 then return task:finish() end
        local lap = math.ceil(steps / length - 1e-9) - 1
        local share = math.min(steps / length - lap, 1)
        if options.yoyo and lap % 2 == 1 then share = 1 - share end
        if not show(tracks, ease(share), false) then task:cancel() end
    end

    if delay == 0 then claim(tracks) end
    if options.while_paused then run_while_paused(task, step) else task.timer = game.every(0, step) end
    return task
end

-- Sequences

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
        if coroutine.status(routine) == "dead" then task:cancel() end
        if not ok then error(debug.traceback(routine, tostring(fault)), 0) end
    end
    local sequence = { task = task, resume = resume }
    local watch = owner and game.every(0, function()
        if not owner.alive then task:cancel() end
    end)
    function task.on_end()
        if watch then watch:cancel() end
        if sequence.awaited and sequence.awaited.maker == task then sequence.awaited:cancel() end
    end

    sequences[routine] = sequence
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
        sequence.awaited = what
        table.insert(what.waiting, sequence.resume)
    elseif what == nil or type(what) == "number" then
        sequence.task.timer = game.after(what or 0, sequence.resume)
    else
        error("game.wait takes seconds, a tween, a sequence, or a function that says when to go on", 2)
    end
    coroutine.yield()
end

return { step_paused_tweens = step_paused_tweens }
