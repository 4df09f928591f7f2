local state = game.state

---@param ... string
local function tap(...)
    for _, action in ipairs({ ... }) do
        test.press(action)
        test.wait()
    end
end

return {
    ["the pause menu changes an option and saves"] = function()
        tap("confirm", "pause", "down", "confirm", "left", "cancel")
        assert(state.screen == "paused" and math.abs(save.read("options").music - 0.55) < 1e-6)
        tap("up", "confirm")
        assert(state.screen == "title" and save.read("journey").seconds > 0)
    end,

    ["a gamepad jumps, and its pause holds the hero in the air"] = function()
        tap("pad_a", "pad_stick_up", "pad_a")
        test.wait(0.2)
        tap("pad_start")
        local place, hand = state.hero.transform.position, state.hero.model:joint_position("hand.L")
        test.wait(2)
        assert(not state.hero.character.grounded and state.hero.transform.position == place)
        assert(state.hero.model:joint_position("hand.L") == hand)
        tap("pad_start")
        test.wait_until(function() return state.hero.character.grounded end, 2)
    end,

    ["a journey that was saved with five embers keeps its route"] = function()
        local places = { table.unpack(state.journey.places, 1, 6) }
        require("quest").begin({ places = places, embers = 2, blocks = 3, hearts = 4, hour = 17, seconds = 90 })
        tap("confirm")
        assert(#state.journey.route == 5 and require("quest").goal().name == "The pillar")
        require("quest").begin()
        assert(#state.journey.route == 8 and #state.journey.places == 9)
    end,

    ["a new journey starts again from the beacon"] = function()
        local start = state.hero.transform.position
        tap("confirm")
        test.hold("up")
        test.wait(1)
        test.release("up")
        tap("dig", "pause", "up", "confirm", "down", "confirm")
        assert(state.screen == "playing" and state.journey.blocks == 0 and state.hero.transform.position:distance(start) < 1)
    end,
}
