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
