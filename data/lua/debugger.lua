-- Values as the Debug Adapter Protocol shows them. It is loaded anew at each stop, and holds them until the game goes on.

local most_rows, longest_text, most_previewed = 1000, 500, 4

---@type string[]
local component_names = ...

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
    local function escaped(byte) return ("\\x%02x"):format(byte:byte()) end
    if not utf8.len(text) then text = text:gsub("[\128-\255]", escaped) end
    text = text:gsub("%c", escaped)
    return type(value) == "string" and '"' .. text .. '"' or text
end

--- A table with its first few entries.
---@param value any
---@return string
local function preview_of(value)
    if type(value) ~= "table" or not text_of(value):find("^table: ") then return text_of(value) end
    local parts = {}
    for key, inner in next, value do
        if #parts == most_previewed then
            parts[#parts + 1] = "…"
            break
        end
        local name = key == #parts + 1 and "" or text_of(key):gsub('^"(.*)"$', "%1") .. " = "
        parts[#parts + 1] = name .. (type(inner) == "table" and "{…}" or text_of(inner))
    end
    return "{" .. table.concat(parts, ", ") .. "}"
end

---@param value any
---@return integer reference 0 if it has nothing in it to list
local function reference_to(value)
    if type(value) ~= "table" and type(value) ~= "userdata" then return 0 end
    if type(value) == "userdata" and text_of(value):find("^entity%(") then
        return value.alive and refer(function(add)
            for _, name in ipairs { "id", "name", "parent", table.unpack(component_names) } do
                if value[name] ~= nil then add(name, value[name]) end
            end
        end) or 0
    end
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
        rows[#rows + 1] = { name = name, value = preview_of(value), type = type(value), variablesReference = reference_to(value) }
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
    local results = table.pack(run())
    local value, texts = results[1], {}
    for index = 1, math.max(results.n, 1) do texts[index] = preview_of(results[index]) end
    return { result = table.concat(texts, ", "), type = type(value), variablesReference = reference_to(value), truth = not not value }
end

return debugger
