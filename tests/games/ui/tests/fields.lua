local screen = require "tests.helpers.screen"
local show, same, get, tap = screen.show, screen.same, screen.get, screen.tap

local name, code, story, entered = "", "", "", 0
local function form()
    ui.panel({ width = 500 }, function()
        local is_entered
        name, is_entered = ui.field("", name, { placeholder = "Name" })
        entered = entered + (is_entered and 1 or 0)
        code = ui.field("Code", code, { secret = true, only = "0123456789", max_length = 4 })
        story = ui.field("", story, { id = "story", lines = 3, width = 120 })
    end)
end

--- Points at so many pixels from where a field's text starts.
local function point_into(label, x)
    local field = get(label)
    test.point(field.x + (x >= 0 and 8 + x or field.width - 8 + x), field.y + 12)
end

return {
    ["undo passes the game's filter, but not a text that the game has put there, nor a secret"] = function()
        local secret = ""
        name = "Ann"
        screen.show(function()
            ui.panel(function()
                name = ui.field("Name", name):gsub("%d", "")
                secret = ui.field("Password", secret, { secret = true })
            end)
        end)
        test.click("Name")
        tap("end")
        test.type(" 1b")
        tap("left_ctrl+z")
        same(name, "Ann")
        test.type("e")
        test.wait()
        name = "Bob"
        test.wait()
        tap("left_ctrl+z")
        same(name, "Bob")
        test.fill("Password", "hunter2")
        tap("left_ctrl+backspace", "left_ctrl+z")
        same(secret, "")
    end,

    ["numbered rows keep their typing as others come and go"] = function()
        local rows, texts = { 1, 2, 3 }, {}
        screen.show(function()
            ui.panel(function()
                for _, row in ipairs(rows) do texts[row] = ui.field("Player " .. row, texts[row]) end
            end)
        end)
        test.fill("Player 2", "a")
        rows = { 2, 3 }
        test.type("b")
        rows = { 7, 2, 3 }
        test.type("c")
        test.type("d")
        same(texts[2] .. "," .. texts[3] .. "," .. texts[7], "abcd,,")
    end,

    ["it selects, cuts, pastes and undoes"] = function()
        show(form)
        test.fill("Name", "one two three")
        tap("left_ctrl+left_shift+left", "left_ctrl+x", "home", "left_ctrl+v")
        same(name, "threeone two ")
        tap("left_ctrl+z", "left_ctrl+z")
        same(name, "one two three")
        tap("left_ctrl+y", "backspace", "home", "delete")
        test.paste("[b]%s{x}\n")
        same(name, "[b]%s{x}ne two")
        tap("enter")
        assert(entered == 1 and not ui.typing())
    end,

    ["the mouse places the caret, drags a selection, and picks a word"] = function()
        name = "one two three"
        show(form)
        point_into("Name", (draw.measure("one")))
        test.hold("mouse_left")
        test.wait()
        point_into("Name", (draw.measure("one two")))
        test.wait()
        test.release("mouse_left")
        test.type("!")
        same(name, "one! three")
        point_into("Name", (draw.measure("one! th")))
        tap("mouse_left", "mouse_left")
        test.type("3")
        same(name, "one! 3")
    end,

    ["right-to-left text starts at the right, where Left goes forward"] = function()
        name = "שלום"
        show(form)
        point_into("Name", -draw.measure("ש"))
        tap("mouse_left")
        test.type("1")
        same(name, "ש1לום")
        tap("left", "backspace")
        same(name, "ש1ום")
    end,

    ["a secret is limited, and cannot be copied"] = function()
        show(form)
        test.fill("Code", "1a2345")
        tap("left_ctrl+a", "left_ctrl+c", "left_shift+tab", "left_ctrl+v")
        same(code .. "|" .. name, "1234|")
    end,

    ["Tab and the arrows go from field to field, and through lines"] = function()
        show(form)
        tap("enter")
        test.type("a")
        tap("down")
        test.type("1")
        tap("tab")
        test.type("aaaa bbbb cccc")
        tap("enter")
        test.type("d")
        tap("up", "home")
        test.type("<")
        tap("up", "end")
        test.type(">")
        same(name .. code .. story, "a1aaaa bbbb> <cccc\nd")
    end,

    ["a gamepad types on a keyboard on the screen"] = function()
        show(form)
        tap("pad_a", "pad_a", "pad_right", "pad_a", "pad_y", "pad_left_stick", "pad_a", "pad_a", "pad_x", "pad_start")
        assert(entered == 1 and not test.find("⌫"))
        same(name, "qw W")
    end,

    ["the game may change the text as it is typed"] = function()
        show(function() ui.panel(function() name = ui.field("Name", name):upper() end) end)
        test.fill("Name", "ac")
        tap("left")
        test.type("b")
        test.type("b")
        same(name, "ABBC")
    end,
}
