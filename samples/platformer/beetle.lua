-- Walks to and fro. It hurts, unless it is jumped on.
local glints = require "glints"
local beetle = { fields = { reach = 32, speed = 24 } }

function beetle:load() self.home, self.way = self.entity.transform.position.x, -1 end

function beetle:update()
    local body, gone = self.entity.character2d, self.entity.transform.position.x - self.home
    if body.wall == self.way or gone * self.way > self.reach then self.way = -self.way end
    body:move(self.way * self.speed)
    self.entity.sprite.flip_x = self.way < 0
end

---@param other Entity
function beetle:on_contact(other)
    if other ~= game.state.hero then return end
    if other.character2d.grounded or other.character2d.velocity.y <= 0 then return other.script:fall() end
    other.character2d:launch(0, -220)
    sound.play("sound/snap.wav")
    glints.burst(self.entity.transform.position, { 0.5, 0.8, 1 }, 16)
    self.entity:destroy()
end

return beetle
