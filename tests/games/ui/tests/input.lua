local screen = require "tests.helpers.screen"
local show, same, get, tap = screen.show, screen.same, screen.get, screen.tap

local heard = {}
function game.update()
    for _, name in ipairs { "jump", "up", "fire", "pause", "e", "f5" } do
        if input.pressed(name) then heard[#heard + 1] = name end
        if input.released(name) then heard[#heard + 1] = "/" .. name end
    end
    if input.wheel() ~= 0 then heard[#heard + 1] = "wheel" end
    if input.motion() ~= 0 then heard[#heard + 1] = "motion" end
    if input.text() ~= "" then heard[#heard + 1] = "text" end
end

local function take_heard()
    local all = table.concat(heard, " ")
    heard = {}
    return all
end

return {
    ["a panel takes what works it, and leaves the rest"] = function()
        show(function() ui.panel(function() ui.button("Go") end) end)
        test.click("Go")
        test.scroll(1)
        tap("space", "w", "pad_a", "e", "escape")
        same(take_heard(), "e /e pause /pause")
        test.point(5, 5)
        tap("mouse_left")
        same(take_heard(), "fire /fire")
    end,

    ["a menu leaves all to the game, and a HUD all but clicks on its controls"] = function()
        local clicks = 0
        show(function() ui.menu({}, function() ui.button("Go") end) end)
        test.click("Go")
        tap("space")
        same(take_heard(), "fire /fire jump /jump")
        show(function()
            ui.hud(function()
                ui.label("Score")
                if ui.button("Go") then clicks = clicks + 1 end
            end)
        end)
        test.click("Go")
        tap("space")
        test.click("Score")
        same(take_heard(), "jump /jump fire /fire")
        input.capture()
        test.click("Go")
        same(take_heard() .. clicks, "fire /fire1")
    end,

    ["a dialog takes all, ends what was held, and keeps the press that closes it"] = function()
        local is_open, toggles = false, 0
        show(function()
            if ui.pressed("e") then toggles = toggles + 10 end
            if is_open and ui.dialog(function()
                    if ui.pressed("e") then toggles = toggles + 1 end
                    if ui.button("Close") then is_open = false end
                end) then
                is_open = false
            end
        end)
        test.hold("w")
        test.wait()
        is_open = true
        test.wait(0.1)
        assert(not input.down("up") and input.axis("move_y") == 0)
        test.release("w")
        test.look(5, 0)
        tap("e", "mouse_left")
        test.hold("space")
        test.wait(0.1)
        assert(not is_open and not input.down("jump"))
        test.release("space")
        test.wait()
        is_open = true
        test.wait()
        tap("escape", "space")
        same(take_heard() .. " " .. toggles, "up /up jump /jump 1")
    end,

    ["a panel stops a captured mouse from turning the camera or firing"] = function()
        input.capture()
        show(function() ui.panel({ anchor = "right" }, function() ui.button("Go") end) end)
        test.look(5, 0)
        tap("mouse_left")
        show(function() end)
        test.look(5, 0)
        test.wait()
        same(take_heard(), "motion")
    end,

    ["typing reaches only the field"] = function()
        local text, uses = "", 0
        show(function()
            ui.hud(function() text = ui.field("Say", text, { focus = true }) end)
            if ui.pressed("e") or ui.pressed("cancel") then uses = uses + 1 end
        end)
        test.type("we ")
        tap("w", "e", "space", "f5", "escape")
        same(take_heard(), "f5 /f5")
        assert(get("Say").value == "we " and uses == 0 and not ui.typing())
        tap("e")
        same(take_heard(), "e /e")
    end,
}
