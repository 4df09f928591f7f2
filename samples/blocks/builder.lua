-- Digging and building: what the player points at, what a click would put there, and the ghost that shows it.
local builder = {
    materials = { "planks", "masonry", "plaster", "roof", "log", "glass", "lamp", "grass", "stone", "sand", "water", "wheat" },
}
local state = game.state
local REACH = 7
local CRACK_STAGES = 2 -- What is hard takes one more blow than this.

-- Where the solid half can lie, for someone who faces -Z: four ramps, four cut corners and four overhangs.
local TURNS = {}
for _, first in ipairs { vec3(0, -1, -1), vec3(1, 0, -1), vec3(0, 1, -1) } do
    for quarter = 0, 3 do TURNS[#TURNS + 1] = first:rotated(-90 * quarter) end
end

---@alias Plan { x: integer, y: integer, z: integer, rotation: integer, halves: ("a"|"b")[] }

---@type table<string, Mesh>
local ghost_meshes = {}

---@param plan Plan
---@return Mesh
local function ghost_mesh(plan)
    local key = plan.rotation .. plan.halves[1]
    if not ghost_meshes[key] then
        local vertices = {}
        for i, corner in ipairs(world.triangles(plan.rotation, plan.halves[1])) do
            vertices[i] = { position = corner - vec3(0.5) }
        end
        ghost_meshes[key] = assets.mesh { vertices = vertices }
    end
    return ghost_meshes[key]
end

--- A click on a cut fills the other half of that cell; anywhere else it adds the shape in hand.
---@param hit CellHit
---@param toward? vec3 Where a prism's solid half should lie; nil for a cube.
---@return Plan
local function plan_for(hit, toward)
    local at = hit.place
    local there = world.get(at.x, at.y, at.z)
    local plan = { x = at.x, y = at.y, z = at.z, rotation = 0, halves = { "a", "b" } }
    if there and there.a ~= there.b then
        plan.rotation, plan.halves = there.rotation, { at.half }
    elseif toward then
        local facing = math.floor(assert(scene.find("camera")).camera_rig.yaw / 90 + 0.5) * 90
        plan.rotation, plan.halves = world.rotation(toward:rotated(facing)), { "a" }
    end
    return plan
end

---@param plan Plan
local function build(plan)
    local hero = assert(scene.find("hero"))
    local apart = hero.transform.position + vec3(0, 0.9, 0) - vec3(plan.x + 0.5, plan.y + 0.5, plan.z + 0.5)
    if math.abs(apart.x) < 0.75 and math.abs(apart.z) < 0.75 and math.abs(apart.y) < 1.3 and #plan.halves == 2 then return end
    for _, half in ipairs(plan.halves) do
        world.set_half(plan.x, plan.y, plan.z, half, builder.materials[state.material], plan.rotation)
    end
end

---@param hit CellHit
local function crack(hit)
    local cracks = state.cracks
    cracks.mesh.source = world.skin(hit.x, hit.y, hit.z, hit.half) --[[@as any]]
    cracks.mesh.uv_offset, cracks.mesh.visible = { 0, state.blows / CRACK_STAGES }, true
    cracks.transform.position = vec3(hit.x, hit.y, hit.z)
    cracks.transform:snap()
    state.blows = state.blows + 1
end

--- With a prism in hand, or in a cell of two materials, only the half that was hit goes.
---@param hit CellHit
local function dig(hit)
    local cell, material = assert(world.get(hit.x, hit.y, hit.z)), assert(world.material_named(hit.material))
    if material.data and material.data.hard and state.blows < CRACK_STAGES then return crack(hit) end
    local is_model = material.model ~= ""
    if cell.a ~= cell.b or (state.prism and not is_model) then
        world.set_half(hit.x, hit.y, hit.z, hit.half, nil)
    else
        world.set(hit.x, hit.y, hit.z, nil)
    end
end

--- What a click would dig has a line round it. Its mesh is made anew only when the aim or that cell changes.
---@param hit? CellHit
local function outline(hit)
    state.outline.mesh.visible = hit ~= nil
    local aim = hit and table.concat({ hit.x, hit.y, hit.z, hit.half, world.get_code(hit.x, hit.y, hit.z) }, " ")
    if aim == state.aim then return end
    state.aim, state.blows, state.cracks.mesh.visible = aim, 0, false
    if not hit then return end
    state.outline.mesh.source = world.outline(hit.x, hit.y, hit.z, hit.half) --[[@as any]]
    state.outline.transform.position = vec3(hit.x, hit.y, hit.z)
    state.outline.transform:snap()
end

local function choose()
    local step = (input.pressed("next") and 1 or 0) - (input.pressed("previous") and 1 or 0)
    state.material = (state.material + step - 1) % #builder.materials + 1
    for number = 1, 9 do
        if input.pressed(tostring(number)) then state.material = number end
    end
    if input.pressed("shape") then state.prism, state.turn = not state.prism, 1 end
    if input.pressed("turn") then state.prism, state.turn = true, state.turn % #TURNS + 1 end
end

function builder.load()
    state.material, state.prism, state.turn = 1, false, 1
    state.ghost = scene.spawn {
        name = "ghost",
        transform = { scale = vec3(0.995) },
        mesh = { color = { 1, 1, 1, 0.4 }, emissive = { 0.35, 0.4, 0.45 }, alpha = "blend", casts_shadow = false, visible = false },
    }
    state.cracks = scene.spawn {
        name = "cracks",
        transform = {},
        mesh = { texture = assets.image("art/cracks.png", { filter = "nearest" }), uv_scale = { 1, 1 / CRACK_STAGES },
                 alpha = "blend", casts_shadow = false, visible = false },
    }
    state.outline = scene.spawn {
        name = "outline",
        transform = {},
        mesh = { color = { 0.05, 0.05, 0.05 }, unlit = true, casts_shadow = false, visible = false },
    }
end

function builder.update()
    choose()
    local eye = assert(scene.find("camera")).transform
    local behind = eye.position:distance(assert(scene.find("hero")).transform.position + vec3(0, 1.6, 0))
    local hit = world.raycast(eye.position, eye:forward(), REACH + behind)
    state.ghost.mesh.visible = hit ~= nil
    outline(hit)
    if not hit then return end

    local plan = plan_for(hit, state.prism and TURNS[state.turn] or nil)
    state.ghost.mesh.source = #plan.halves == 1 and ghost_mesh(plan) or nil --[[@as any]]
    state.ghost.transform.position = vec3(plan.x + 0.5, plan.y + 0.5, plan.z + 0.5)
    state.ghost.transform:snap()

    if input.pressed("fire") then dig(hit) end
    if input.pressed("use") then build(plan) end
    if input.pressed("ramp") then build(plan_for(hit, TURNS[1])) end
end

return builder
