-- The clock and the weather.
local now = require "server.now"
local quest = require "server.quest"

local day = { DAWN = 5.8, DUSK = 18.6 }

local DAY_HOUR_SECONDS, NIGHT_HOUR_SECONDS, SLEEP_HOUR_SECONDS = 56, 15, 0.5

--- Sets the sky to an hour, with mist round dawn. Each player's machine decides whether the shower falls as rain or as snow.
---@param hour number
---@param shower number From 0 to 1.
function day.show(hour, shower)
    local sky = scene.environment
    sky.time_of_day, sky.clouds, sky.haze, game.state.shower = hour, 0.34, 0.0005, shower
    sky.mist, sky.mist_height = math.max(0.45 - math.abs(hour - 6) / 6, 0.012), world.state.marks.start.y - 2
end

net.show("shower", function() return game.state.shower end)

---@return boolean
local function all_sleep()
    for _, player in ipairs(net.players()) do
        if not now[player].is_asleep then return false end
    end
    return true
end

---@param dt number
function day.update(dt)
    local state = world.state
    local pace = not state.is_night and DAY_HOUR_SECONDS or all_sleep() and SLEEP_HOUR_SECONDS or NIGHT_HOUR_SECONDS
    state.hour = (state.hour + dt / pace) % 24
    local is_night = state.hour < day.DAWN or state.hour > day.DUSK
    if state.is_night and not is_night then
        state.day, state.shower_at = state.day + 1, math.random() < 0.5 and math.random(9, 16) or nil
        for _, player in ipairs(net.players()) do now[player].is_asleep = nil end
        quest.note("dawn")
    end
    state.is_night = is_night
    local shower = state.shower_at and math.min(math.max(2.5 - 2 * math.abs(state.hour - state.shower_at), 0), 0.8) or 0
    if game.frame % 3 == 0 then day.show(state.hour, shower) end
end

return day
