-- Windfall: your balloon has come down in a far country. Live off the land, mend it, and fly home.
-- This file and the folder `server` decide all that happens. main.lua and the folder `client` show it.
require "chamfer.chat"
require "server.content"
require "server.farm"
require "server.works"
local day = require "server.day"
local players = require "server.players"
local quest = require "server.quest"
local uses = require "server.uses"
local worlds = require "server.worlds"

local MOST_PLAYERS = 8

function game.load()
    uses.check()
    worlds.show_title()
end

function game.join(player)
    if #net.players() > MOST_PLAYERS then player:kick("eight are playing here already") end
end

function game.update(dt)
    worlds.update()
    if not worlds.is_running() then return end
    players.update(dt)
    day.update(dt)
    quest.update(dt)
end
