-- The script of the entity called "hero": it turns input into walking, and remembers where the player was.
local hero = {}

function hero:load()
    self.rig = assert(scene.find("camera")).camera_rig
    local left = save.read("hero")
    if left then self.entity.transform.position, self.rig.yaw, self.rig.pitch = left.position, left.yaw, left.pitch end

    function game.close()
        save.write("hero", { position = self.entity.transform.position, yaw = self.rig.yaw, pitch = self.rig.pitch })
    end
end

function hero:update()
    ---@type Entity
    local entity = self.entity
    local character = entity.character
    local way = self.rig:heading(input.axis("move_x"), -input.axis("move_y"))
    if character.swimming and input.down("jump") then way = way + vec3(0, 1, 0) end
    character:walk(way, input.down("sprint"))
    if input.pressed("jump") then character:jump() end
    if input.pressed("view") then self.rig.mode = self.rig.mode == "follow" and "first_person" or "follow" end
end

return hero
