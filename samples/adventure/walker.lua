-- Takes a creature along a path. A creature is a table with an `entity`, and this adds its `path` and the `step` that it is on.
local walker = {}

--- Sets out for a place, or as near to it as there is a way.
---@param creature table
---@param place vec3
function walker.head_for(creature, place)
    local height = math.ceil(creature.entity.character.height)
    creature.path = world.path(creature.entity.transform.position, place, { height = height, nearest = true, effort = 1500 })
    creature.step = 2
end

--- Whether there is farther to go.
---@param creature table
---@return boolean
function walker.walk(creature)
    local character, step = creature.entity.character, (creature.path or {})[creature.step]
    if not step then
        character:walk(vec3(0))
        return false
    end
    local gap = step.position - creature.entity.transform.position
    local way = gap * vec3(1, 0, 1)
    if character.grounded and way:length() < 0.25 and math.abs(gap.y) < 0.5 then
        creature.step = creature.step + 1
        return walker.walk(creature)
    end
    if step.jump and character.grounded then character:jump() end
    character:walk(way * 2)
    return true
end

--- True once in so many updates, and not in the same one for every creature.
---@param creature table
---@param updates integer
---@return boolean
function walker.is_due(creature, updates) return (math.floor(scene.time * 60 + 0.5) + 7 * creature.entity.id) % updates == 0 end

return walker
