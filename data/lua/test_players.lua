-- The players that a test joins to its game's server. runtime/test_players.cpp steps them.

---@class (exact) TestPlayerHelpers
---@field join fun(name: string, options?: table): integer
---@field has_loaded fun(player: integer): boolean
---@field parting fun(player: integer): string?
---@field run fun(player: integer, code: string, arguments: table): table
---@field run_on_server fun(code: string, arguments: table): table
---@field corrections fun(player: integer): integer, number
---@field leave fun(player: integer, is_cut: boolean)
local native = ...

---@type table<string, any>
local api = test

-- What takes several steps runs as a coroutine on the player's side.
local START = [[local action, given = ..., table.pack(select(2, ...))
    package.loaded["chamfer.test"] = coroutine.wrap(function() test[action](table.unpack(given, 1, given.n)) return true end)]]
local PROCEED = 'package.loaded["chamfer.test"]()'

---@param results { n: integer }
local function unpacked(results) return table.unpack(results, 1, results.n) end

---@param code string
function api.server(code, ...) return unpacked(native.run_on_server(code, table.pack(...))) end

---@param name string
---@param options? table
function api.join(name, options)
    ---@type integer, table<string, any>
    local index, player = native.join(name, options), { name = name }
    function player.run(_, code, ...) return unpacked(native.run(index, code, table.pack(...))) end
    function player.hold(_, action, value) player:run("test.hold(...)", action, value) end
    function player.release(_, action) player:run("test.release(...)", action) end
    function player.press(_, action)
        player:hold(action)
        test.wait()
        player:release(action)
    end
    for _, action in ipairs { "click", "drag", "fill", "type", "paste" } do
        player[action] = function(_, ...)
            player:run(START, action, ...)
            while not player:run(PROCEED) do test.wait() end
        end
    end
    function player.corrections() return native.corrections(index) end
    function player.parting() return native.parting(index) end
    function player.leave() native.leave(index, false) end
    function player.cut() native.leave(index, true) end
    test.wait_until(function() return native.has_loaded(index) or native.parting(index) end, 60)
    return player
end
