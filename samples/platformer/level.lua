-- Makes the level from level.tmj. Each class of object in Tiled is a function here, or a file in prefabs/.
local glints = require "glints"
local level = {}
local state = game.state

local map = assets.tilemap("level.tmj")
local dusk, gloom, flame = { 0.8, 0.76, 0.92 }, { 0.3, 0.3, 0.48 }, { 1, 0.72, 0.36 }
local figures = {
    tile = { 24, 24 },
    animations = {
        idle = { frames = { 1, 2 }, fps = 2 },
        run = { frames = { 3, 4, 5, 6, 7, 8 }, fps = 14 },
        rise = { frames = { 9 } },
        fall = { frames = { 10 } },
        climb = { frames = { 11, 12 }, fps = 8 },
        crawl = { frames = { 13, 14 }, fps = 6 },
    },
}
local lift_tile, slat_tile = 1015, 1016

---@param animation string
---@return table
local function figure(animation)
    return { image = "art/figures.png", sheet = figures, animation = animation, origin = { 12, 23 }, filter = "nearest", z = 2 }
end

---@param entity Entity
---@param event string
---@param action fun()
local function on_hero(entity, event, action)
    entity:on(event, function(other)
        if other == state.hero then action() end
    end)
end

---@param ambient number[]
---@param seconds number
local function fade_light(ambient, seconds) game.tween(state.camera.camera2d, { ambient = ambient }, seconds) end

---@param lamp Entity
---@param radius number
local function kindle(lamp, radius)
    lamp.body2d, lamp.sprite.tile = nil, lamp.sprite.tile + 1
    game.tween(lamp.light2d, { radius = radius }, 0.7, { ease = "back_out" })
    sound.play("sound/lantern.wav", { position = lamp.transform.position })
    glints.burst(lamp.transform.position - vec3(0, 13, 0), flame, radius // 5)
end

---@param object MapObject
local function hang_bridge(object)
    local count, last = object.width // 16 + 1, nil
    local length = (object.width + 1) / count
    for i = 1, count do
        last = scene.spawn {
            transform = { position = vec3(object.x + (i - 0.5) * length, object.y + 2.5, 0) },
            sprite = { map = map, tile = slat_tile, centered = true, scale = { length / 16, 1 } },
            body2d = { mass = 4, damping = 2, one_way = true, motion = "dynamic", ignores = { "default" } },
            joint = { kind = "hinge", to = last, anchor = vec3(-length / 2, 0, 0) },
        }
    end
    -- Its far end is pulled in a little, so that it sags.
    local post = vec3(object.x + object.width, object.y + 2.5, 0)
    scene.spawn { joint = { kind = "hinge", body = last, anchor = vec3(length / 2, 0, 0), to_anchor = post } }
end

---@param object MapObject
local function hang_swing(object)
    local seat = scene.spawn {
        name = "swing",
        transform = { position = vec3(object.x, object.y, 0) },
        sprite = { map = map, tile = lift_tile, centered = true },
        body2d = { mass = 20, one_way = true, motion = "dynamic", upright = true, damping = 0, velocity = vec3(30, 0, 0) },
    }
    for _, x in ipairs({ -15, 15 }) do
        scene.spawn { joint = { kind = "rope", body = seat, anchor = vec3(x, 0, 0), to_anchor = vec3(object.x + x, object.y - 96, 0) } }
    end
end

local trigger = { trigger = true }

--- What each class's entities are made of.
local classes = {
    hero = {
        character2d = { width = 10, height = 16, jump_speed = 270, acceleration = 1100, air_acceleration = 800, max_fall_speed = 380 },
        sprite = figure("idle"),
        light2d = { color = flame, radius = 84, offset = { 0, -8 }, flicker = 0.05, glow = 0.07, shadows = true },
        script = { source = "hero.lua" },
    },
    beetle = { character2d = { width = 12, height = 9 }, sprite = figure("crawl"), script = { source = "beetle.lua" } },
    lantern = {
        body2d = { trigger = true, size = { 12, 120 } },
        light2d = { color = flame, radius = 0, offset = { 0, -13 }, flicker = 0.06, glow = 0.3, shadows = true },
    },
    great_lamp = { body2d = trigger, light2d = { color = flame, radius = 0, glow = 0.28, flicker = 0.04 } },
    mushroom = { body2d = { trigger = true, size = { 18, 12 } } },
    crate = function(object)
        local hook = vec3(object.x + 8, object.y - 38, 0)
        local rope = { kind = "rope", anchor = vec3(0, -8, 0), to_anchor = hook, break_force = 8000 }
        return { body2d = { mass = 4, friction = 0.3, upright = true }, joint = rope }
    end,
    hint = { body2d = trigger },
    cave = { body2d = trigger },
    deep = { body2d = trigger },
    bridge = hang_bridge,
    swing = hang_swing,
}

--- What they then do.
---@type table<string, fun(entity: Entity, object: MapObject)>
local habits = {}

function habits.lantern(lantern)
    on_hero(lantern, "contact", function()
        state.lanterns, state.hero.script.home = state.lanterns + 1, lantern.transform.position + vec3(0, 20, 0)
        kindle(lantern, 100)
    end)
end

function habits.great_lamp(lamp)
    on_hero(lamp, "contact", function()
        state.screen = "ending"
        game.sequence(function()
            state.camera.camera2d.target, state.camera.camera2d.smoothing = lamp, 0.5
            game.wait(0.8)
            kindle(lamp, 190)
            state.camera.camera2d:shake(3, 0.8)
            fade_light({ 1, 0.96, 0.92 }, 2)
            game.wait(2.2)
            level.on_finish()
        end, lamp)
    end)
end

function habits.mushroom(mushroom)
    on_hero(mushroom, "contact", function()
        state.hero.character2d:launch(0, -460)
        sound.play("sound/spring.wav")
        mushroom.sprite.scale = { 1.3, 0.6 }
        game.tween(mushroom.sprite, { scale = 1 }, 0.6, { ease = "elastic_out" })
    end)
end

function habits.crate(crate)
    local start = crate.transform.position
    crate:on("break", function() sound.play("sound/snap.wav", { position = start }) end)
    -- The way on needs it, so one that is pushed into the river comes back.
    game.sequence(function()
        while true do
            game.wait(function() return crate.transform.position.y > start.y + 200 end)
            crate.transform.position, crate.body2d.velocity = start, vec3()
        end
    end, crate)
end

function habits.hint(zone, object)
    on_hero(zone, "contact", function() state.hint = object.properties.text end)
    on_hero(zone, "contact_end", function() state.hint = nil end)
end

function habits.cave(zone)
    on_hero(zone, "contact", function() fade_light(gloom, 0.8) end)
    on_hero(zone, "contact_end", function() fade_light(dusk, 0.8) end)
end

function habits.deep(zone)
    on_hero(zone, "contact", function() state.hero.script:fall() end)
end

level.lanterns, level.fireflies = #map:objects("lantern"), #map:objects("firefly")

function level.on_finish() end

function level.begin()
    scene.clear()
    state.lanterns, state.fireflies, state.falls, state.steps, state.dark, state.hint = 0, 0, 0, 0, 0, nil
    local ground = scene.spawn { tilemap = { map = map }, body2d = {} }
    local thorns = scene.spawn { tilemap = { map = map, layers = { "Thorns" } }, body2d = { trigger = true, tile_layers = { "Thorns" } } }
    on_hero(thorns, "contact", function() state.hero.script:fall() end)

    local entities, objects = ground.tilemap:spawn_objects(classes)
    state.hero = scene.find("hero")
    state.camera = scene.spawn {
        camera2d = {
            target = state.hero, zoom = 2, limits = ground, dead_zone = { 12, 28 }, offset = { 14, -22 }, smoothing = 0.16,
            pixel_snap = true, ambient = dusk,
        },
    }
    for i, entity in ipairs(entities) do
        if habits[objects[i].type] then habits[objects[i].type](entity, objects[i]) end
    end
end

function level.draw_ropes()
    for entity, joint in scene.each("joint") do
        if joint.kind == "rope" and not joint.broken then
            local from, to = (joint.body or entity):to_world(joint.anchor), assert(joint.to_anchor)
            draw.line(from.x, from.y, to.x, to.y, { color = { 0.85, 0.7, 0.5 }, z = -0.5 })
        end
    end
end

return level
