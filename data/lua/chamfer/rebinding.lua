-- An action's controls as rows that a player can change. chamfer.options shows them; this is not for games.
local rebinding = {}

--- One direction of an action, on the keyboard and mouse or on a gamepad.
---@alias BindingSide { action: string, sign: ""|"-", on_pad: boolean }

---@param binding string
---@param side BindingSide
---@return string? control if it belongs to that side
local function control_on(binding, side)
    local sign, control = binding:match("^(%-?)(.*)$")
    return sign == side.sign and (control:find("^pad") ~= nil) == side.on_pad and control or nil
end

---@param bindings table<string, string[]>
---@param side BindingSide
---@return string[]
function rebinding.controls(bindings, side)
    local controls = {}
    for _, binding in ipairs(bindings[side.action] or {}) do controls[#controls + 1] = control_on(binding, side) end
    return controls
end

--- Gives a side these controls in place of its own, leaving the action's others in their order.
---@param side BindingSide
---@param controls string[]
local function replace(side, controls)
    local list, is_placed = {}, false
    local function place()
        for _, control in ipairs(is_placed and {} or controls) do list[#list + 1] = side.sign .. control end
        is_placed = true
    end
    for _, binding in ipairs(input.bindings()[side.action] or {}) do
        if control_on(binding, side) then place() else list[#list + 1] = binding end
    end
    place()
    input.bind(side.action, list)
end

--- Binds a control to a side alone, or with nil clears it. Any of the other `sides` that had the control gets the one that
--- this had, unless the game itself gave it to both.
---@param side BindingSide
---@param control? string
---@param sides BindingSide[]
---@param defaults table<string, string[]>
function rebinding.assign(side, control, sides, defaults)
    control = control and control:gsub("^pad%d_", "pad_")
    local former = rebinding.controls(input.bindings(), side)[1]
    local function had_it(one)
        for _, each in ipairs(rebinding.controls(defaults, one)) do
            if each == control then return true end
        end
    end
    for _, other in ipairs(control and sides or {}) do
        local kept, has_lost = {}, false
        for _, each in ipairs(rebinding.controls(input.bindings(), other)) do
            if each == control and not (had_it(other) and had_it(side)) then has_lost = true else kept[#kept + 1] = each end
        end
        if has_lost and (other.action ~= side.action or other.sign ~= side.sign) then
            replace(other, kept[1] and kept or { former ~= control and former or nil })
        end
    end
    replace(side, { control })
end

return rebinding
