local glints = {}

---@param position vec3
---@param particles table
local function emit(position, particles)
    particles.space, particles.rate, particles.drag = "world2d", 0, 4
    local entity = scene.spawn { transform = { position = position + vec3(0, 0, 101) }, particles = particles }
    game.sequence(function()
        game.wait(particles.lifetime)
        entity:destroy()
    end, entity)
end

---@param position vec3
---@param color number[]
---@param count integer
function glints.burst(position, color, count)
    emit(position, { burst = count, lifetime = 0.9, spread = 50 + count * 3, size = 4, end_size = 1, color = color, additive = true })
end

---@param position vec3
function glints.dust(position)
    emit(position, { burst = 6, lifetime = 0.35, spread = 30, velocity = vec3(0, -14, 0), size = 5, color = { 0.9, 0.85, 0.85, 0.5 } })
end

return glints
