-- What the tests build with.
local course = {}

local legend = { ["#"] = 1, ["/"] = 2, ["`"] = 2, a = 3, b = 4, A = 3, B = 4, ["-"] = 5, H = 6, ["!"] = 10, s = 11 }
local mirrored = { ["`"] = true, A = true, B = true }

--- A level from rows of letters, whose first cell is at 0, 0 or at the column given.
---@param rows string[]
---@param first_column? integer
---@return Entity, TileMap
function course.level(rows, first_column)
    local map = assets.tilemap("level.tmx"):copy()
    for y, row in ipairs(rows) do
        for x = 1, #row do
            local letter = row:sub(x, x)
            map:set((first_column or 0) + x - 1, y - 1, legend[letter], "Ground", { flip_x = mirrored[letter] or false })
        end
    end
    return scene.spawn { tilemap = { map = map }, body2d = {} }, map
end

--- A character after its first step.
---@param x number
---@param y number
---@param fields? table
---@return Character2d, Transform, Entity
function course.hero(x, y, fields)
    local hero = scene.spawn { transform = { position = vec3(x, y, 0) }, character2d = fields or {} }
    test.wait()
    return hero.character2d, hero.transform, hero
end

---@param x number
---@param y number
---@param fields? table
---@return Entity
function course.body(x, y, fields) return scene.spawn { transform = { position = vec3(x, y, 0) }, body2d = fields or {} } end

---@param got number|vec3
---@param wanted number|vec3
---@param within? number
function course.near(got, wanted, within)
    local gap = got - wanted
    if not ((type(gap) == "number" and math.abs(gap) or gap:length()) <= (within or 1e-4)) then
        error(("%s is not within %g of %s, in update %d"):format(got, within or 1e-4, wanted, game.frame), 2)
    end
end

---@param part string
---@param action fun()
function course.refused(part, action)
    local ok, fault = pcall(action)
    if ok or not tostring(fault):find(part, 1, true) then error(("expected '%s', but got: %s"):format(part, fault), 2) end
end

--- The events of these names that an entity hears, as a list that grows.
---@param entity Entity
---@param ... string
---@return { name: string, other: Entity?, contact: table? }[]
function course.heard(entity, ...)
    local events = {}
    for _, name in ipairs({ ... }) do
        entity:on(name, function(other, contact) events[#events + 1] = { name = name, other = other, contact = contact } end)
    end
    return events
end

return course
