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

--- A tween or a sequence.
---@class Task
---@field done boolean
---@field cancel fun(self: Task)

---@class Tween: Task
---@field finish fun(self: Tween)

---@class TweenOptions
---@field ease? string|fun(share: number): number
---@field delay? number
---@field times? number
---@field yoyo? boolean
---@field while_paused? boolean

---@class Timer
---@field cancel fun(self: Timer)

--- Someone who plays on a server. On a player's machine it has only a name, an entity and `is_operator`.
---@class Player
---@field name string
---@field entity Entity? # Theirs to move, and an anchor. Read in game.join, it is the one that they left with.
---@field data table # Saved with the world.
---@field is_operator boolean
---@field is_here boolean
---@field ping number # The round trip, in seconds.
---@field kick fun(self: Player, reason?: string)
---@field can_reach fun(self: Player, x: any, y: any, z: any, reach?: number): boolean
---@field saw fun(self: Player, entity: Entity): vec3
---@field as_seen fun(self: Player, action: function, ...: any): ...
---@field [string] any

--- A player that a test has joined.
---@class TestPlayer
---@field name string
---@field run fun(self: TestPlayer, code: string, ...: any): ...
---@field hold fun(self: TestPlayer, action: string, value?: number)
---@field release fun(self: TestPlayer, action: string)
---@field press fun(self: TestPlayer, action: string)
---@field click fun(self: TestPlayer, label: string, options?: table)
---@field drag fun(self: TestPlayer, from: string, to: string)
---@field fill fun(self: TestPlayer, label: string, text: string)
---@field type fun(self: TestPlayer, text: string)
---@field paste fun(self: TestPlayer, text: string)
---@field corrections fun(self: TestPlayer): integer, number
---@field parting fun(self: TestPlayer): string?
---@field leave fun(self: TestPlayer)
---@field cut fun(self: TestPlayer)
