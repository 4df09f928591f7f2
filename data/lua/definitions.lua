---@meta
-- Chamfer's Lua API, for the Lua language server. `chamfer api` prints this.

--- Three numbers. It never changes: operators and methods give new ones.
---@class vec3
---@field x number
---@field y number
---@field z number
---@field length fun(self: vec3): number
---@field distance fun(self: vec3, other: vec3): number
---@field normalized fun(self: vec3): vec3
---@field dot fun(self: vec3, other: vec3): number
---@field cross fun(self: vec3, other: vec3): vec3
---@field lerp fun(self: vec3, other: vec3, share: number): vec3
---@field floor fun(self: vec3): vec3
---@field rotated fun(self: vec3, degrees: number|vec3): vec3
---@field unpack fun(self: vec3): number, number, number
---@operator add(vec3): vec3
---@operator sub(vec3): vec3
---@operator mul(number|vec3): vec3
---@operator div(number|vec3): vec3
---@operator unm: vec3

--- With one number, all three are that; with none, zero.
---@param x? number
---@param y? number
---@param z? number
---@return vec3
function vec3(x, y, z) end

---@class Timer
---@field cancel fun(self: Timer)
