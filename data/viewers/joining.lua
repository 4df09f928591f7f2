-- What `chamfer join` shows until the game is there.
local online = require "chamfer.online"
ui.theme = require("chamfer.themes").slate

function game.draw()
    draw.clear { 0.06, 0.07, 0.1 }
    online.progress()
end
