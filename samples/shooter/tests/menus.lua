local state = game.state

---@param ... string
local function tap(...)
    for _, control in ipairs({ ... }) do
        test.press(control)
        test.wait()
    end
end

return {
    ["a gamepad flies, fires, pauses and changes an option"] = function()
        tap("pad_a", "pad_stick_right", "pad_a", "pad_start")
        local shot = state.shots[1]
        local x = shot.x
        test.wait(0.5)
        assert(state.screen == "paused" and scene.paused and state.ship.x > 120 and shot.x == x)
        tap("pad_down", "pad_a", "pad_left", "pad_b", "pad_start")
        assert(math.abs(save.read("progress").music - 0.55) < 1e-6)
        assert(state.screen == "playing" and not scene.paused and shot.x > x)
    end,

    ["firing on does not dismiss the last screen"] = function()
        tap("confirm")
        state.lives = 0
        tap("space", "space", "space")
        test.wait(1.5)
        assert(state.screen == "lost")
    end,
}
