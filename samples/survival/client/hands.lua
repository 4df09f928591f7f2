-- What the player aims at, and what their two buttons do with it. `state.aim` tells the HUD.
local beings = require "beings"
local building = require "building"
local hand, inventory, items, tools = require "chamfer.hand", require "chamfer.inventory", require "chamfer.items", require "chamfer.tools"
local senses = require "client.senses"

local hands = {}
local state = game.state

hands.SHAPES = {
    { name = "Block" }, { name = "Slope", piece = "ramp" }, { name = "Hip", piece = "outer_corner" },
    { name = "Valley", piece = "inner_corner" }, { name = "Slab", piece = "slab" }, { name = "Stair", piece = "stair" },
}

local REACH, SWING_STEPS, UP = 5.5, 20, vec3(0, 1, 0)
local ALLOWED, REFUSED, ROOF = { 1, 1, 1, 0.13 }, { 1, 0.25, 0.2, 0.2 }, { 1, 0.88, 0.55, 0.42 }

function hands.load()
    local function overlay(mesh)
        mesh.casts_shadow, mesh.visible = false, false
        return scene.spawn { mesh = mesh }
    end
    state.outline = overlay { color = { 0.1, 0.08, 0.06 }, unlit = true }
    state.cracks = overlay { texture = "art/blocks/cracks.png", uv_scale = { 1, 1 / 4 }, alpha = "blend" }
    state.ghost = overlay { alpha = "blend", emissive = { 0.3, 0.28, 0.2 } }
    state.next_swing = 0
    hand.place, hand.bare = vec3(0.72, -0.56, -1.05), { model = { source = "art/arm.glb" } }
end

--- Shows an overlay at a cell. Its mesh is made only when the key changes.
local function show(overlay, key, at, make)
    overlay.mesh.visible = key ~= nil
    if not key or overlay.name == key then return end
    overlay.name, overlay.mesh.source, overlay.transform.position = key, make(), at
    overlay.transform:snap()
end

---@param pieces { at: vec3, cell: table }[]
---@return Mesh
local function mesh_of(pieces)
    local vertices = {}
    for _, piece in ipairs(pieces) do
        for _, half in ipairs { "a", "b" } do
            for _, corner in ipairs(piece.cell[half] and world.triangles(piece.cell.rotation or 0, half, piece.cell.shape) or {}) do
                vertices[#vertices + 1] = { position = piece.at - pieces[1].at + vec3(0.5) + (corner - vec3(0.5)) * 0.99 }
            end
        end
    end
    return assets.mesh { vertices = vertices }
end

--- Of the beings that a ray passes through, the one whose middle it passes nearest to.
---@return Entity?
local function being_along(from, way, reach)
    local best, least = nil, 1
    for _, entity in ipairs(scene.near(from, reach + 2)) do
        local being = beings[entity.name]
        local to = being and entity.transform.position + UP * being.radius * 0.8 - from
        local miss = to and to:dot(way) > 0 and to:dot(way) < reach + being.radius and to:cross(way):length() / being.radius
        if miss and miss < least then best, least = entity, miss end
    end
    return best
end

--- The shape in hand. Roofing has no blocks: in their place it makes whole roofs, and slopes where there is no house.
---@param material string
function hands.shape_of(material)
    local traits = building.traits[material]
    if traits.is_model or traits.stands then return nil end
    return traits.roofing and state.shape == 1 and { name = "Whole roof", piece = "ramp", is_roof = true } or hands.SHAPES[state.shape]
end

local last_roof = {}

--- The roof that a click on a wall would lay. It is worked out when the aim moves, and twice a second.
local function roof_at(at, material)
    if last_roof.at ~= at or game.frame > last_roof.frame + 30 then
        last_roof = { at = at, frame = game.frame, pieces = building.roof(at, material) }
    end
    return last_roof.pieces
end

--- Where a click would put a material, and as what. A slope rises away from the player, or up to the wall that they aim at.
---@param hit CellHit
---@param material string
---@param way vec3
local function plan_for(hit, material, way)
    local traits, shape = building.traits[material], hands.shape_of(material)
    local at = building.cell(tools.yields(hit.material) and hit or hit.place)
    local roof = shape and shape.is_roof and building.traits[hit.material].is_solid and hit.material ~= "grass" and roof_at(building.cell(hit), material)
    if roof and roof[1] then return { pieces = roof, is_roof = true } end
    local is_wall = math.abs(hit.normal.y) < 0.1 and building.traits[hit.material].is_solid
    local facing = is_wall and not traits.stands and -hit.normal or way * vec3(1, 0, 1)
    ---@type any
    local cell = { a = material, b = material, rotation = 0 }
    if shape and shape.piece then
        local is_corner = shape.piece:find("corner")
        cell = world.piece(shape.piece, material, is_corner and way * vec3(1, 0, 1) or facing, hit.normal.y < -0.9)
    elseif not shape then
        cell.rotation = math.floor(math.deg(math.atan(-facing.x, -facing.z)) / 90 + 0.5) % 4
        -- What stands is put on the floor by the wall that is aimed at.
        for _ = 1, traits.stands and is_wall and 3 or 0 do
            if not building.is_supported(material, at) then at = at - UP end
        end
    end
    local objection = building.objection(material, at) or not tools.fits(at, material, cell) and "There is no room" or nil
    return { pieces = { { at = at, cell = cell } }, objection = objection }
end

--- What is aimed at, with the words and the action of the second button.
---@param me Entity
---@param item? Item
local function take_aim(me, item)
    local eye, data = state.camera.transform, item and item.data or {}
    local way = eye:forward()
    local from = eye.position + way * math.max((me.transform.position + UP * 1.6 - eye.position):dot(way), 0)
    local hit = world.raycast(from, way, REACH, { liquids = data.aims_at_water == true })
    local traits = hit and building.traits[hit.material] or {}
    local aim = { hit = hit, being = being_along(from, way, hit and hit.distance or REACH) }
    local at = hit and building.cell(hit)
    if aim.being then
        aim.hit, aim.use = nil, beings[aim.being.name].use
        function aim.act()
            if aim.being.name == "balloon" then state.screen = "balloon" else net.send("use_being", { id = aim.being.id, slot = state.slot }) end
        end
    elseif hit and at and traits.use then
        aim.use = traits.use
        function aim.act()
            if not inventory.is_container(hit.material) then return net.send("use_block", { at = at }) end
            inventory.open(at:unpack())
            state.screen = "bag"
        end
    elseif data.use then
        aim.use, aim.repeats = data.use, item and item.tool ~= nil
        function aim.act() net.send("use_item", { slot = state.slot, at = at, place = hit and building.cell(hit.place) }) end
    elseif hit and item and item.material then
        local plan = plan_for(hit, item.material, way)
        aim.plan, aim.repeats = plan, not plan.is_roof and not building.traits[item.material].use
        function aim.act()
            if plan.objection then return input.pressed("use") and senses.notice(plan.objection) end
            if plan.is_roof then return net.send("roof", { at = at, slot = state.slot }) end
            tools.build(plan.pieces[1].at, state.slot, plan.pieces[1].cell --[[@as any]])
        end
    end
    return aim
end

local function choose()
    local slot = (state.slot + (input.pressed("next") and 1 or 0) - (input.pressed("previous") and 1 or 0) - 1) % 9 + 1
    for number = 1, 9 do
        if input.pressed(tostring(number)) then slot = number end
    end
    if slot ~= state.slot or game.time == state.since then net.send("hold", { slot = slot }) end
    state.slot = slot
    if input.pressed("shape") then state.shape = state.shape % #hands.SHAPES + 1 end
end

---@param aim table
---@param stack? Stack
---@return number progress
local function dig(aim, stack)
    local hit = aim.hit
    local is_too_hard = hit and not tools.can_harvest(hit.material, stack)
    if game.frame >= state.next_swing then
        state.next_swing = game.frame + SWING_STEPS
        hand.swing()
        net.send(aim.being and "strike" or "swing", { id = aim.being and aim.being.id, slot = state.slot })
        if hit then senses.knock(hit.material, hit.position) else sound.play("sound/swing.ogg", { volume = 0.3 }) end
        local tool = stack and items.get(stack.item).tool
        if is_too_hard then senses.notice(tool and tool.kind == "pick" and "This needs a better pick" or "This needs a pick") end
    end
    if not hit or game.frame < (state.rest_until or 0) then return 0 end
    local progress = tools.work(hit, state.slot)
    if progress == 1 then state.rest_until = game.frame + 10 end
    return progress % 1
end

---@param aim table
---@param progress number
local function show_aim(aim, progress)
    local hit, pieces = aim.hit, aim.plan and aim.plan.pieces
    local at = hit and building.cell(hit)
    local key = hit and hit.material ~= "water" and ("%s %s %d"):format(at, hit.half, world.get_code(hit.x, hit.y, hit.z)) or nil
    show(state.outline, key, at, function() return world.outline(hit.x, hit.y, hit.z, hit.half, 0.008) end)
    show(state.cracks, progress > 0 and key or nil, at, function() return world.skin(hit.x, hit.y, hit.z, hit.half) end)
    state.cracks.mesh.uv_offset = { 0, progress * 4 // 1 / 4 }
    local first = progress == 0 and pieces and pieces[1]
    show(state.ghost, first and ("%s %d %d"):format(first.at, #pieces, world.code(first.cell)) or nil, first and first.at, function() return mesh_of(pieces) end)
    state.ghost.mesh.color = aim.plan and (aim.plan.objection and REFUSED or aim.plan.is_roof and ROOF) or ALLOWED
end

function hands.update()
    local me, bag = net.player.entity, inventory.shown("bag")
    if state.is_free then choose() end
    local stack, progress = bag and bag.slots[state.slot], 0
    local is_first_person = state.mode == "play" and state.camera.camera_rig.mode == "first_person"
    hand.hold(is_first_person and state.camera or nil, stack)
    for _, child in ipairs(me and me:children() or {}) do
        local look = child.model or child.block
        if look then look.visible = not is_first_person end
    end
    state.aim = me and state.is_free and take_aim(me, stack and items.get(stack.item)) or {}
    if state.is_free and input.down("fire") then progress = dig(state.aim, stack) end
    if state.aim.act and (input.pressed("use") or state.aim.repeats and input.down("use") and game.frame >= state.next_swing) then
        state.next_swing = game.frame + SWING_STEPS
        hand.swing()
        state.aim.act()
    end
    show_aim(input.down("use") and {} or state.aim, progress)
end

return hands
