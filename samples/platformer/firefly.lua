local glints = require "glints"
local firefly = {}

function firefly:load()
    local options = { ease = "sine_in_out", yoyo = true, times = math.huge, delay = math.random() }
    game.tween(self.entity.sprite, { origin = { 0, 3 } }, 0.8, options)
end

---@param other Entity
function firefly:on_contact(other)
    if other ~= game.state.hero then return end
    game.state.fireflies = game.state.fireflies + 1
    sound.play("sound/firefly.wav", { pitch = 1 + game.state.fireflies % 4 / 16 })
    glints.burst(self.entity.transform.position, { 0.85, 1, 0.5 }, 10)
    self.entity:destroy()
end

return firefly
