-- Goes to and fro. Its fields are the properties of its object in Tiled.
local lift = { fields = { right = 0, down = 0, seconds = 2 } }

function lift:load()
    local at = self.entity.transform
    local ends = { at.position + vec3(self.right, self.down, 0), at.position }
    game.sequence(function()
        while true do
            for _, place in ipairs(ends) do
                game.wait(0.7)
                game.wait(game.tween(at, { position = place }, self.seconds, { ease = "sine_in_out" }))
            end
        end
    end, self.entity)
end

return lift
