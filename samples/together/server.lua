-- The server: it makes the land, gives each player a character, and decides what is dug and built.
local chat = require "chamfer.chat"
local land = require "server.land"
local rules = require "rules"

function game.load()
    game.state.start = land.open()
    scene.environment.time_of_day, scene.environment.haze = 15.8, 0.0006
end

function game.join(player)
    player.data.built = player.data.built or 0
    net.show("built", function() return player.data.built end, player)
    if player.entity then return end -- They are back, where they left off.
    chat.announce(("Welcome, %s. The pavilion's roof wants finishing."):format(player.name), player)
    player.entity = scene.spawn {
        transform = { position = game.state.start + vec3(0, 0, 2):rotated(75 * #net.players()) },
        character = { jump_speed = 5.2, max_slope = 56 },
        model = { source = "art/hero.glb" },
        animator = { feet = { "foot.L", "foot.R" } },
        anchor = { radius = 96 },
    }
    scene.spawn {
        name = "bobble",
        parent = player.entity,
        transform = { scale = vec3(0.2) },
        attachment = { joint = "head", position = vec3(0, 0.5, 0) },
        mesh = { shape = "sphere", color = rules.color_of(player.name) },
    }
end

--- Everyone near sees and hears it.
---@param middle vec3
---@param is_built boolean
local function celebrate(middle, is_built)
    sound.play(is_built and "sound/build.wav" or "sound/dig.wav", { position = middle })
    if is_built then return end
    local dust = scene.spawn {
        transform = { position = middle },
        particles = { emitting = false, lifetime = 0.5, area = vec3(0.7), spread = 1.6, gravity = vec3(0, -9, 0), size = 0.12,
            color = { 0.55, 0.47, 0.38 }, lit = true },
    }
    dust.particles:emit(16)
    game.after(1, function() dust:destroy() end)
end

net.on("edit", function(edit, player)
    -- A little further than the player's machine allows, since they may have walked on.
    if not player:can_reach(edit.at.x, edit.at.y, edit.at.z, rules.reach + 2) or not rules.apply(edit) then return end
    if edit.material then player.data.built = player.data.built + 1 end
    celebrate(edit.at + vec3(0.5), edit.material ~= nil)
end)
