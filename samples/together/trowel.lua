-- Digging and building. An edit shows at once, as a guess, and the server is asked to make it too.
local rules = require "rules"

local trowel = {}
local state = game.state

---@param edit Edit
function trowel.make(edit)
    if rules.apply(edit) then net.send("edit", edit) end
end

function trowel.load()
    state.material, state.shape = 1, 1
    state.outline = scene.spawn { mesh = { color = { 0.05, 0.05, 0.05 }, unlit = true, casts_shadow = false, visible = false } }
end

local function choose()
    local step = (input.pressed("next") and 1 or 0) - (input.pressed("previous") and 1 or 0)
    state.material = (state.material + step - 1) % #rules.materials + 1
    for number = 1, #rules.materials do
        if input.pressed(tostring(number)) then state.material = number end
    end
    if input.pressed("shape") then state.shape = state.shape % #rules.shapes + 1 end
end

---@param hit? CellHit
local function outline(hit)
    state.outline.mesh.visible = hit ~= nil
    local aim = hit and table.concat({ hit.x, hit.y, hit.z, hit.half, world.get_code(hit.x, hit.y, hit.z) }, " ")
    if not hit or aim == state.aim then return end
    state.aim = aim
    state.outline.mesh.source = world.outline(hit.x, hit.y, hit.z, hit.half) --[[@as any]]
    state.outline.transform.position = vec3(hit.x, hit.y, hit.z)
    state.outline.transform:snap()
end

---@param me Entity
function trowel.update(me)
    choose()
    local eye, head = state.camera.transform, me.transform.position + vec3(0, 1.6, 0)
    local hit = world.raycast(eye.position, eye:forward(), rules.reach + eye.position:distance(head))
    if hit and hit.position:distance(head) > rules.reach then hit = nil end
    outline(hit)
    if not hit then return end
    if input.pressed("fire") then trowel.make { at = vec3(hit.x, hit.y, hit.z) } end
    if not input.pressed("use") then return end
    local place = world.material_named(hit.material).solid and hit.place or hit
    trowel.make { at = vec3(place.x, place.y, place.z), material = state.material, shape = state.shape, facing = eye:forward() }
end

return trowel
