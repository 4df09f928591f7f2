local screen = require "tests.helpers.screen"
local same, get, tap = screen.same, screen.get, screen.tap

local is_open = true
local function open()
    package.loaded["chamfer.options"] = nil
    local options = require "chamfer.options"
    options.setup {
        values = { hints = true },
        tabs = { { name = "Game", draw = function(values) values.hints = ui.toggle("Hints", values.hints) end } },
    }
    screen.show(function() is_open = is_open and not options.draw() end)
    return options
end

local function controls(action) return table.concat(input.bindings()[action], " ") end

return {
    ["what the player has not changed follows the game's later defaults"] = function()
        local options = require "chamfer.options"
        options.setup { values = { hints = true, fov = 70 } }
        options.values.hints = false
        options.save()
        options.setup { values = { hints = true, fov = 90 } }
        assert(options.values.hints == false and options.values.fov == 90)
    end,

    ["what is chosen takes effect, is saved, and comes back"] = function()
        local camera = scene.spawn { camera = {}, camera_rig = { mouse_turn = 0.25 } }
        local jump = input.bindings().jump
        open()
        for _, label in ipairs { "Hints", "Picture", "Full screen", "Quality", "Low", "Shadows", "Sound", "Music", "Controls", "jump key" } do
            test.click(label)
        end
        tap("j")
        test.click("Look speed")
        test.click("Done")
        local speed = camera.camera_rig.mouse_turn
        assert(not is_open and speed > 0.35)
        local function state()
            return ("%s %s %s %g %s"):format(game.fullscreen, graphics.settings.preset, graphics.settings.shadow_cascades,
                sound.volume("music"), controls "jump")
        end
        same(state(), "true low 0 0.5 j pad_a")

        game.fullscreen, graphics.settings = false, {}
        sound.volume("music", 1)
        input.bind("jump", jump)
        assert(not open().values.hints)
        same(state(), "true low 0 0.5 j pad_a")
        assert(save.read("options").chosen.volumes.master == nil)
    end,

    ["the effects that a game asks for can be switched off, and no others on"] = function()
        save.write("options", { version = 1, chosen = { eye_adaptation = true } })
        graphics.settings = { light_shafts = true }
        open()
        assert(not graphics.settings.eye_adaptation)
        for _, label in ipairs { "Picture", "Light shafts", "Done" } do test.click(label) end
        assert(not graphics.settings.light_shafts)
        graphics.settings.light_shafts = true
        open()
        assert(not graphics.settings.light_shafts)
    end,

    ["an axis is rebound by its ends, and a control that is taken changes places"] = function()
        open()
        test.click("Controls")
        test.click("-move_x key")
        tap("q")
        same(controls "move_x", "d -q right pad_right -pad_left pad_stick_right -pad_stick_left")
        test.click("-look_y pad")
        tap("pad2_look_down")
        same(controls "look_y", "pad_look_up -pad_look_down")
        test.click("jump key")
        tap("left_shift")
        same(controls "jump" .. ", " .. controls "sprint", "left_shift pad_a, space pad_left_stick")
        test.click("Reset controls")
        test.click("Reset")
        same(controls "look_y" .. " " .. controls "jump", "pad_look_down -pad_look_up space pad_a")
        assert(not save.read("options").chosen.bindings)
    end,

    ["listening is left by Escape or by time, and takes the keys that work menus"] = function()
        open()
        test.click("Controls")
        test.click("fire key")
        tap("escape")
        test.click("fire key")
        test.wait(5.1)
        tap("x")
        assert(is_open and controls "fire" == "mouse_left left_ctrl pad_right_trigger")
        test.click("fire key")
        tap("enter")
        test.click("fire pad")
        tap("pad_b")
        same(controls "fire", "enter pad_b")
        test.wait()
        assert(is_open and get("fire pad").focused)
        test.click("use key")
        tap("delete")
        same(controls "use", "pad_left_trigger")
    end,

    ["a gamepad alone changes a volume and leaves"] = function()
        open()
        tap("pad_right_shoulder", "pad_right_shoulder", "pad_down", "pad_left", "pad_b")
        assert(not is_open and math.abs(save.read("options").chosen.volumes.master - 0.95) < 1e-6)
    end,

    ["the size of the interface changes once its slider is let go of, and the screen still fits"] = function()
        open()
        test.click("Picture")
        test.click("Interface size")
        local slider = get("Interface size")
        test.point(slider.point[1], slider.point[2])
        test.hold("mouse_left")
        test.wait()
        test.point(640, 0)
        test.wait(0.1)
        assert(ui.theme.scale < 2)
        test.release("mouse_left")
        test.wait(0.1)
        assert(ui.theme.scale == 2 and save.read("options").chosen.scale == 2 and get("Done").reachable)
    end,

    ["the language is chosen by its own name"] = function()
        open()
        for _, label in ipairs { "Picture", "language", "Deutsch" } do test.click(label) end
        assert(test.find("Optionen") and save.read("options").chosen.language == "de")
    end,

    ["saved nonsense is passed over, and a later version's is left alone"] = function()
        save.write("options", { version = 1, values = { hints = 5 }, chosen = { scale = 99, bindings = { jump = { "nope" } }, preset = "low" } })
        assert(open().values.hints == true and ui.theme.scale == 1 and controls "jump" == "space pad_a")
        same(graphics.settings.preset, "low")
        save.write("options", { version = 2, future = true })
        open()
        test.click("Hints")
        assert(save.read("options").future)
    end,
}
