-- A third-person character on stairs, ramps, a moving platform and in water. To try your own model, change `source`
-- and name its clips in the animator's `clips`.
local course = require("course")
local state = game.state

function game.load()
    course.build()
    scene.environment.time_of_day = 10
    scene.environment.sun_heading = -25
    state.hero = scene.spawn {
        name = "hero",
        transform = { position = vec3(0, 0, 4), rotation = vec3(0, -150, 0) },
        character = { walk_speed = 4.5 },
        model = { source = "hero.glb" },
        animator = { feet = { "foot.L", "foot.R" } },
    }
    state.camera = scene.spawn { camera = { fov = 60 }, camera_rig = { target = state.hero, pitch = -12 } }
    input.capture()
end

---@param rig CameraRig
local function throw_ball(rig)
    local ahead = rig:heading(0, 1)
    local ball = scene.spawn {
        transform = { position = state.hero.transform.position + vec3(0, 1.4, 0) + ahead * 0.6, scale = vec3(0.4, 0.4, 0.4) },
        mesh = { shape = "sphere", color = { 0.9, 0.25, 0.2 }, roughness = 0.35 },
        body = { shape = "sphere", mass = 4, bounce = 0.6, velocity = ahead * 13 + vec3(0, 2.5, 0) },
    }
    game.after(10, function() ball:destroy() end)
end

function game.update()
    local hero, rig = state.hero, state.camera.camera_rig
    local direction = rig:heading(input.axis("move_x"), -input.axis("move_y"))
    if input.down("stroll") then direction = direction / 3 end
    if hero.character.swimming and input.down("fire") then direction = direction + vec3(0, -1, 0) end
    hero.character:walk(direction, input.down("sprint"))
    if input.pressed("jump") then hero.character:jump() end
    if input.pressed("wave") then hero.animator:layer("greeting", { clip = "wave", loop = false, mask = { "arm.R" } }) end
    hero.animator:layer("water", hero.character.swimming and { clip = "swim" } or nil)
    if input.pressed("throw") then throw_ball(rig) end
    if input.pressed("view") then rig.mode = rig.mode == "follow" and "first_person" or "follow" end
    if input.pressed("shapes") then physics.debug = not physics.debug end
    if input.pressed("pause") then input.capture(not input.captured()) end
    if hero.transform.position.y < -30 then hero.transform.position = vec3(0, 3, 4) end
    course.update()
end

function game.draw()
    local gems = 0
    for entity in scene.each("body") do
        if entity.name == "gem" then gems = gems + 1 end
    end
    draw.hud(function()
        local width, height = draw.size()
        draw.rectangle(0, height - 28, width, 28, { color = { 0, 0, 0, 0.4 } })
        draw.text("Space jump   Shift sprint   F throw   E wave   V view   Tab shapes", 10, height - 24)
        draw.text(gems > 0 and ("Gems left: %d"):format(gems) or "All gems found!", width - 10, height - 24, { align = "right" })
    end)
end
