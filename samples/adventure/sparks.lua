-- Particles and glowing things.
local sparks = {}

---@param at vec3
---@param color number[]
---@param glows boolean
function sparks.burst(at, color, glows)
    local particles = { rate = 0, burst = 30, lifetime = 0.9, spread = 3.5, size = 0.22, color = color }
    particles.velocity, particles.gravity, particles.additive = vec3(0, 2, 0), vec3(0, -7, 0), glows
    local puff = scene.spawn({ transform = { position = at }, particles = particles })
    game.after(1, function() puff:destroy() end)
end

--- A ball of fire, which lights what is round it.
---@param at vec3
---@param size number
---@return Entity
function sparks.flame(at, size)
    local flame = scene.spawn({
        transform = { position = at },
        light = { color = { 1, 0.6, 0.25 }, range = 20 * size, intensity = 30 * size * size, shadows = false },
        particles = {
            rate = 30, lifetime = 1.2, prewarm = true, velocity = vec3(0, 2 * size, 0), spread = size, size = 0.7 * size,
            end_size = 0.1 * size, color = { 1, 0.6, 0.15 }, end_color = { 1, 0.2, 0.05, 0 }, additive = true, glow = 3,
        },
    })
    scene.spawn({
        parent = flame,
        transform = { scale = vec3(size) },
        mesh = { shape = "sphere", color = { 0, 0, 0 }, emissive = { 1, 0.62, 0.05 }, emissive_strength = 1.6, casts_shadow = false },
    })
    return flame
end

--- A shaft of light through its parent.
---@param parent Entity
---@param size vec3
function sparks.shaft(parent, size)
    local look = { shape = "sphere", color = { 1, 0.85, 0.5, 0.3 }, unlit = true, alpha = "blend", casts_shadow = false }
    scene.spawn({ parent = parent, transform = { scale = size }, mesh = look })
end

return sparks
