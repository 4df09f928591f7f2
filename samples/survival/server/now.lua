-- What is true of each player only for now, such as being asleep: `now[player]` is a table that is not saved.
---@type table<Player, table>
return setmetatable({}, {
    __mode = "k",
    __index = function(now, player)
        now[player] = {}
        return now[player]
    end,
})
