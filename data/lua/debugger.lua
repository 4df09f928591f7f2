-- Values as the Debug Adapter Protocol shows them. It is loaded anew at each stop, and holds them until the game goes on.

local most_rows, longest_text = 1000, 500

---@alias DebuggerPairs any[] Names and values in turn.

--- For each reference that has been given out, what lists its contents.
---@type (fun(add: fun(name: string, value: any)))[]
local listers = {}

---@param lister fun(add: fun(name: string, value: any))
---@return integer
local function refer(lister)
    listers[#listers + 1] = lister
    return #listers
end

---@param value any
---@return string
local function text_of(value)
    local _, text = pcall(tostring, value)
    text = type(text) == "string" and text:sub(1, longest_text) or "?"
    if type(value) == "string" then text = '"' .. text .. '"' end
    local _, flaw = utf8.len(text)
    return flaw and text:sub(1, flaw - 1) .. "…" or text
end

---@param value any
---@return integer reference 0 if it has nothing in it to list
local function reference_to(value)
    if type(value) ~= "table" and type(value) ~= "userdata" then return 0 end
    local can_list, first = pcall(function()
        for key in pairs(value) do return key end
    end)
    if not can_list or first == nil then return 0 end
    return refer(function(add)
        local count = 0
        for key, inner in pairs(value) do
            count = count + 1
            if count > most_rows then return add("…", "there are more") end
            add(type(key) == "string" and utf8.len(key) and key or "[" .. text_of(key) .. "]", inner)
        end
    end)
end

--- Leaves out Lua's own, such as "(for state)".
---@param list DebuggerPairs
---@param visit fun(name: string, value: any)
local function each_variable(list, visit)
    local index = 1
    while list[index] do
        if list[index]:match("^[%a_]") and list[index] ~= "_ENV" then visit(list[index], list[index + 1]) end
        index = index + 2
    end
end

local debugger = {}

---@param locals DebuggerPairs
---@param upvalues DebuggerPairs
---@return table
function debugger.scopes(locals, upvalues)
    return {
        { name = "Locals", expensive = false, variablesReference = refer(function(add) each_variable(locals, add) end) },
        { name = "Upvalues", expensive = false, variablesReference = refer(function(add) each_variable(upvalues, add) end) },
        { name = "Globals", expensive = true, variablesReference = reference_to(_G) },
    }
end

---@param reference integer
---@return table
function debugger.variables(reference)
    local rows = {}
    assert(listers[reference], "that value is from an earlier stop")(function(name, value)
        rows[#rows + 1] = { name = name, value = text_of(value), type = type(value), variablesReference = reference_to(value) }
    end)
    return rows
end

---@param locals DebuggerPairs
---@param upvalues DebuggerPairs
---@param code string
---@return table
function debugger.evaluate(locals, upvalues, code)
    local boxes = {}
    for _, list in ipairs { upvalues, locals } do
        each_variable(list, function(name, value) boxes[name] = { value } end)
    end
    local sight = setmetatable({}, {
        __index = function(_, name)
            if boxes[name] then return boxes[name][1] end
            return _G[name]
        end,
        __newindex = function(_, name, value)
            if boxes[name] then error("a local cannot be assigned to from here, though its fields can", 0) end
            _G[name] = value
        end,
    })
    local run, fault = load("return " .. code, "=console", "t", sight)
    if not run then run, fault = load(code, "=console", "t", sight) end
    if not run then error(fault, 0) end
    local value = run()
    return { result = text_of(value), type = type(value), variablesReference = reference_to(value), truth = not not value }
end

return debugger
