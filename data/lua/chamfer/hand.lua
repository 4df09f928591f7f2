-- What the player holds, as seen in the first person.
local items = require "chamfer.items"

---@class chamfer.hand
---@field entity? Entity The child of the camera that carries what is held, such as a torch's light.
---@field place vec3 Where that rests, from the eye; a negative x makes it a left hand.
---@field bare? table The components of an empty hand, a metre long along -Z; by default a plain arm.
local hand = {}
hand.place = vec3(0.5, -0.42, -0.8)
hand.bare = { transform = { scale = vec3(0.24, 0.24, 1) }, mesh = { color = { 0.87, 0.64, 0.5 } } }

local swing_steps, change_steps, stride_m = 15, 6, 2.8
--- A larger icon is taken at this many pixels a side.
local finest_icon = 48

--- How each kind of look lies in the hand.
local grips = {
    block = { position = vec3(0.03, -0.04, -0.05), rotation = vec3(8, 40, 0), scale = vec3(0.32) },
    icon = { position = vec3(0.03, 0.1, -0.02), rotation = vec3(0, 110, 22), scale = vec3(0.56) },
    model = { position = vec3(0, 0.04, 0), rotation = vec3(0, 195, 0), scale = vec3(0.5) },
    bare = { position = vec3(0.06, -0.08, 0.12), rotation = vec3(32, 14, -12), scale = vec3(0.7) },
}

---@type table<string, Mesh>
local slabs = {}

--- A slab with a side wherever an opaque pixel meets a clear one.
---@param image Image
---@return Mesh
local function slab_of(image)
    local side = math.max(image.width, image.height)
    local step = math.max(side / finest_icon, 1)
    local width, height, unit = math.max(image.width // step, 1), math.max(image.height // step, 1), step / side
    local vertices, depth = {}, 1 / 32

    local function is_opaque(x, y)
        return x >= 0 and y >= 0 and x < width and y < height
            and image:pixel(math.floor((x + 0.5) * image.width / width), math.floor((y + 0.5) * image.height / height))[4] >= 0.5
    end
    local function corner(x, y, z, u, v)
        return { position = vec3((x - width / 2) * unit, (height / 2 - y) * unit, z), uv = { (u or x) / width, (v or y) / height } }
    end
    local function quad(a, b, c, d) table.move({ a, b, c, a, c, d }, 1, 6, #vertices + 1, vertices) end

    quad(corner(0, 0, depth), corner(0, height, depth), corner(width, height, depth), corner(width, 0, depth))
    quad(corner(0, 0, -depth), corner(width, 0, -depth), corner(width, height, -depth), corner(0, height, -depth))
    for y = 0, height - 1 do
        for x = 0, width - 1 do
            for _, way in ipairs(is_opaque(x, y) and { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } or {}) do
                local u, v, dx, dy = x + 0.5, y + 0.5, way[1] / 2, way[2] / 2
                if not is_opaque(x + way[1], y + way[2]) then
                    local x0, y0, x1, y1 = u + dx + dy, v + dy - dx, u + dx - dy, v + dy + dx
                    quad(corner(x0, y0, depth, u, v), corner(x1, y1, depth, u, v), corner(x1, y1, -depth, u, v), corner(x0, y0, -depth, u, v))
                end
            end
        end
    end
    return assets.mesh { vertices = vertices }
end

---@param path string
---@return table
local function fitted_model(path)
    local probe = scene.spawn { model = { source = path } }
    local low, high = probe.model:bounds()
    probe:destroy()
    local size = high - low
    local scale = 1 / math.max(size.x, size.y, size.z, 1e-6)
    return { source = path, scale = math.max(scale, 1e-6), offset = (low + high) * (-scale / 2) }
end

--- The components that show an item a metre across, round the origin: its model, its icon as a slab, or its block.
---@param stack Stack.Input
---@return table components
---@return "model"|"icon"|"block" kind
function hand.look(stack)
    local item = items.get(items.stack(stack).item)
    if item.model then return { model = fitted_model(item.model) }, "model" end
    if item.icon then
        local image = assets.image(item.icon)
        slabs[item.icon] = slabs[item.icon] or slab_of(image)
        if image.width <= 32 then image = assets.image(item.icon, { filter = "nearest" }) end
        return { mesh = { source = slabs[item.icon], texture = image, alpha = "cutout" } }, "icon"
    end
    if item.material then return { block = { a = item.material, b = item.material } }, "block" end
    return { mesh = { shape = "sphere", color = { 0.8, 0.75, 0.6 } } }, "block"
end

---@type Entity?, string|false|nil, vec3
local grip, shown, last_place = nil, nil, vec3()
local lowered, swung, walked, pace, last_frame = 0, swing_steps, 0.0, 0.0, -1

---@param name string|false
local function take_up(name)
    local look, kind = hand.bare, "bare"
    if name then look, kind = hand.look { item = name } end
    if grip and grip.alive then grip:destroy() end
    grip, shown = scene.spawn { parent = hand.entity, transform = grips[kind] }, name
    if look then scene.spawn(look).parent = grip end
end

---@param camera Entity
---@param name string|false
local function advance(camera, name)
    local place = camera:world_position()
    local way = place - last_place
    local gone = math.min(vec3(way.x, 0, way.z):length(), 0.15)
    last_place, walked, pace = place, (walked + gone / stride_m) % 1, pace + (math.min(gone * 15, 1) - pace) * 0.15
    swung = math.min(swung + 1, swing_steps)
    lowered = math.max(0, math.min(lowered + (name == shown and -1 or 1), change_steps))
    if name ~= shown and lowered == change_steps then take_up(name) end
end

--- Call it in each update. A change of item lowers the hand and raises it again, and it sways as the camera walks.
---@param camera? Entity With none, the hand is put away.
---@param stack? Stack.Input With none, it is bare.
function hand.hold(camera, stack)
    local name, entity = stack and items.stack(stack).item or false, hand.entity
    if entity and not (entity.alive and entity.parent == camera) then
        if entity.alive then entity:destroy() end
        entity, hand.entity = nil, nil
    end
    if not camera then return end
    if not entity then
        entity = scene.spawn { parent = camera, held = {} }
        hand.entity, last_place, lowered, swung, pace = entity, camera:world_position(), 0, swing_steps, 0
        take_up(name)
    elseif last_frame ~= game.frame and not scene.paused then
        advance(camera, name)
    end
    last_frame = game.frame

    local share, turn, side = swung / swing_steps, walked * 2 * math.pi, hand.place.x < 0 and -1 or 1
    local strike, lift = math.sin(math.sqrt(share) * math.pi), math.sin(math.sqrt(share) * 2 * math.pi)
    local sway = vec3(math.sin(turn) * 0.025, -math.abs(math.cos(turn)) * 0.03, 0) * pace
    entity.transform.position = hand.place + sway
        + vec3(-0.24 * side * strike, 0.07 * lift - 0.1 * strike - 0.55 * (lowered / change_steps) ^ 2, -0.16 * strike)
    entity.transform.rotation = vec3(-48 * strike, 16 * side * strike, 12 * side * strike)
end

--- Strikes, for a quarter of a second. A swing that is under way is finished first, so it can be called in each update.
function hand.swing()
    if swung == swing_steps then swung = 0 end
end

return hand
