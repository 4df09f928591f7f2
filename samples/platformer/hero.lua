-- The lamplighter's controls and looks.
local glints = require "glints"
local hero = { fields = { speed = 105, climb_speed = 70 } }
local state = game.state

function hero:load() self.home = self.entity.transform.position end

--- Back to the last lantern.
function hero:fall()
    if self.is_down then return end
    local entity = self.entity
    self.is_down, state.falls = true, state.falls + 1
    sound.play("sound/hurt.wav")
    glints.burst(entity.transform.position - vec3(0, 8, 0), { 1, 0.4, 0.3 }, 24)
    state.camera.camera2d:shake(4)
    entity.character2d:launch(0, -200)
    game.sequence(function()
        game.wait(game.tween(state, { dark = 1 }, 0.35))
        entity.transform.position = self.home
        state.camera.camera2d:snap()
        game.wait(0.1)
        self.is_down = false
        game.tween(state, { dark = 0 }, 0.35)
    end, entity)
end

function hero:steer()
    local body = self.entity.character2d
    if self.is_down or state.screen ~= "playing" then return body:move(0) end
    body:move(input.axis("move_x") * self.speed, input.axis("move_y") * self.climb_speed)
    if input.pressed("jump") then
        if input.axis("move_y") > 0.5 and not body.climbing then body:drop() else body:jump() end
    end
    if not input.down("jump") then body:cut_jump() end
end

function hero:update()
    local body, sprite = self.entity.character2d, self.entity.sprite
    self:steer()
    if body.crushed then self:fall() end
    if body.jumped then sound.play("sound/jump.wav") end
    if body.landed and (self.fall_speed or 0) > 150 then
        sound.play("sound/land.wav")
        glints.dust(self.entity.transform.position)
        sprite.scale = { 1.25, 0.8 }
        game.tween(sprite, { scale = 1 }, 0.15)
    end
    self.fall_speed = body.velocity.y

    local is_moving = math.abs(body.velocity.x) > 5
    if is_moving then sprite.flip_x = body.velocity.x < 0 end
    sprite.time = body.climbing and self.entity.transform.position.y / 60 or nil
    sprite.animation = body.climbing and "climb"
        or body.grounded and (is_moving and "run" or "idle")
        or body.velocity.y < 0 and "rise" or "fall"
    state.camera.camera2d.offset = { sprite.flip_x and -14 or 14, -22 }
end

return hero
