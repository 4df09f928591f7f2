-- What `chamfer join` shows until the game is there, and for a while after it has ended badly.
local online = require "chamfer.online"

function game.draw()
    draw.clear { 0.06, 0.07, 0.1 }
    local problem = net.status().problem
    if online.progress() or problem == "" then return end
    local closed = ui.dialog({ title = "The visit is over", width = "26em" }, function()
        ui.label { { text = problem } }
        ui.row({ justify = "end" }, function()
            if ui.button("Close", { primary = true }) then game.quit() end
        end)
    end)
    if closed or game.time > 8 then game.quit() end
end
