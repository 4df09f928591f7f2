-- A landscape's `script` that runs several in turn, for the game and its mods. Not for games.
---@type table<string, function>
local loaded = {}

return function(box)
    local given = box.params
    box.params = given.params
    for _, file in ipairs(given.scripts) do
        loaded[file] = loaded[file] or dofile(file)
        if type(loaded[file]) ~= "function" then error(file .. ":1: this pass does not return a function", 0) end
        loaded[file](box)
        -- It may have written into the box.
        box.empty = false
    end
end
