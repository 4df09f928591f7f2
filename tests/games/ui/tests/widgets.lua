local screen = require "tests.helpers.screen"
local show, same, get, tap = screen.show, screen.same, screen.get, screen.tap

local on, volume, level, fruit, tab, clicks = false, 0.5, 1, 1, 1, 0
local fruits = {}
for i = 1, 200 do fruits[i] = "Fruit " .. i end

local function form()
    ui.panel({ width = 400 }, function()
        tab = ui.tabs(tab, { "One", "Two", "Three" })
        on = ui.toggle("On", on, { tooltip = "Switches it" })
        volume = ui.slider("Volume", volume, { step = 0.25 })
        level = ui.choice("Level", level, { "a", "b", "c" })
        fruit = ui.dropdown("Fruit", fruit, fruits)
        ui.row(function()
            if ui.button("Never", { disabled = true }) then clicks = 100 end
            ui.button("Other")
            if ui.button("Clicked " .. clicks) then clicks = clicks + 1 end
        end)
    end)
end

local function state() return ("%d %s %g %d %d %d"):format(tab, on, volume, level, fruit, clicks) end

return {
    ["one cancel closes one panel, first that with the focus"] = function()
        local open = { left = true, right = true }
        screen.show(function()
            for _, side in ipairs { "left", "right" } do
                open[side] = open[side] and not ui.panel({ anchor = side, closable = true }, function() ui.button(side) end)
            end
        end)
        test.click("left")
        screen.tap("escape")
        assert(open.right and not open.left)
        screen.tap("escape")
        assert(not open.right)
    end,

    ["words that are cut short become the tooltip"] = function()
        local long = "Einstellungen übernehmen"
        screen.show(function()
            ui.panel({ width = "8em" }, function()
                ui.button("OK")
                ui.button(long)
            end)
        end)
        test.wait(0.6)
        assert(not test.find("OK", 2))
        screen.tap("down")
        test.wait(0.6)
        screen.same(assert(test.find(long, 2)).kind, "label")
    end,

    ["a slider's values are whole or tidy, and a drop-down may have none"] = function()
        local count, share, index, names = 1, 0, 0, {}
        screen.show(function()
            ui.panel(function()
                count = ui.slider("Count", count, { min = 1, max = 10, step = 1 })
                share = ui.slider("Share", share, { step = 0.1 })
                index = ui.dropdown("World", index, names, { placeholder = "None" })
            end)
        end)
        screen.tap("right", "down", "right", "right", "right", "down", "enter")
        assert("x" .. count == "x2" and share == 0.3 and index == 0)
        names = { "Isle" }
        screen.tap("enter", "enter")
        screen.same(index, 1)
        names = {}
        test.wait()
        screen.same(index, 0)
    end,

    ["buttons whose numbers change in every step can be clicked"] = function()
        local pressed = ""
        screen.show(function()
            ui.panel(function()
                for i = 1, 2 do
                    if ui.button(("Wait %d%03d"):format(i, game.frame)) then pressed = pressed .. i end
                end
            end)
        end)
        local second = screen.get(("Wait 2%03d"):format(game.frame))
        test.point(second.point[1], second.point[2])
        screen.tap("mouse_left", "up", "enter")
        screen.same(pressed, "21")
    end,

    ["windows whose ids differ in a digit are two"] = function()
        local id = "chest1"
        screen.show(function()
            ui.panel({ id = id }, function() ui.button("First") ui.button("Second") end)
        end)
        screen.tap("down")
        assert(screen.get("Second").focused)
        id = "chest2"
        test.wait(0.1)
        assert(screen.get("First").focused)
    end,

    ["all work by mouse"] = function()
        show(form)
        volume = 0
        for _, label in ipairs { "Three", "On", "Volume", "Level", "Fruit", "Fruit 150", "Clicked 0", "Clicked 1" } do test.click(label) end
        same(state(), "3 true 0.5 2 150 2")
        screen.refuses("'Never' is disabled", function() test.click("Never") end)
        screen.refuses("did you mean 'Other'", function() test.click("Otherr") end)
    end,

    ["all work by keyboard"] = function()
        show(form)
        tap("left", "down", "space", "s", "right", "tab", "left", "down", "enter", "down", "down", "enter", "down", "right", "enter")
        same(state(), "3 true 0.75 3 3 1")
        tap("left_shift+tab", "left_shift+tab", "enter", "down", "escape")
        test.wait()
        assert(get("Fruit").focused and fruit == 3 and not test.find("Fruit 1"))
    end,

    ["all work by gamepad"] = function()
        show(form)
        tap("pad_down", "pad_a", "pad_right_shoulder", "pad_stick_down", "pad_left", "pad_down", "pad_a", "pad_down", "pad_a",
            "pad_down", "pad_a", "pad_down", "pad_right", "pad_a")
        same(state(), "2 true 0.25 2 2 1")
    end,

    ["a button that the mouse leaves before it comes up is not pressed"] = function()
        show(form)
        test.drag("Clicked 0", "Other")
        same(clicks, 0)
    end,

    ["a click beside an open drop-down only closes it"] = function()
        tab = 2
        show(form)
        test.click("Fruit")
        test.point(table.unpack(get("One").point))
        tap("mouse_left")
        assert(tab == 2 and not test.find("Fruit 1"))
    end,

    ["a tooltip shows after a rest of the pointer or the focus"] = function()
        show(form)
        test.point(table.unpack(get("On").point))
        test.wait(0.2)
        assert(not test.find("Switches it"))
        test.wait(0.3)
        assert(test.find("Switches it"))
        tap("down")
        assert(not test.find("Switches it"))
        tap("up")
        test.wait(0.5)
        assert(get("Switches it").y > get("On").y)
    end,

    ["a list of a million rows declares those in view, and reaches its end"] = function()
        local selected, opened, calls, most = 0, nil, 0, 0
        show(function()
            calls = 0
            ui.panel(function()
                local is_opened
                selected, is_opened = ui.list({ id = "list", count = 1000000, selected = selected }, function(i)
                    calls = calls + 1
                    ui.label("Row " .. i)
                end)
                opened = is_opened and selected or opened
                ui.button("Open")
            end)
            most = math.max(most, calls)
        end)
        for _ = 1, 20 do tap("down") end
        assert(selected == 21 and get("Row 21").reachable and not test.find("Row 1"))
        tap("end")
        test.click("Row 1000000")
        assert(selected == 1000000 and not opened)
        test.press("mouse_left")
        same(opened, 1000000)
        test.scroll(1000000)
        tap("right")
        assert(get("Row 1").reachable and get("Open").focused)
        selected = 777777
        test.wait()
        assert(get("Row 777777").reachable)
        local list = get("list")
        test.point(list.x + list.width - 5, list.y + list.height / 2)
        tap("mouse_left")
        assert(test.find("Row 500000"))
        assert(most < 40)
    end,

    ["what follows stays at its end until the player scrolls up"] = function()
        local count = 30
        show(function()
            ui.panel(function()
                ui.scroll({ height = 100, follow = true }, function() for i = 1, count do ui.label("Line " .. i) end end)
                ui.list({ count = count, rows = 3, follow = true }, function(i) ui.label("Row " .. i) end)
            end)
        end)
        count = 60
        test.wait()
        assert(get("Line 60").reachable and get("Row 60").reachable)
        test.point(table.unpack(get("Line 60").point))
        test.scroll(2)
        test.wait()
        count = 61
        test.wait()
        assert(get("Line 53").reachable and not get("Line 61").reachable and get("Row 61").reachable)
    end,

    ["the focus crosses between panels, and a dialog holds it"] = function()
        local is_asking, answer = false, nil
        show(function()
            ui.panel({ anchor = "left" }, function() ui.button("Left") end)
            ui.panel({ anchor = "right" }, function()
                is_asking = ui.button("Right") or is_asking
                if is_asking and ui.dialog({ title = "Sure?" }, function()
                        for _, word in ipairs { "No", "Yes" } do
                            if ui.button(word, { focus = word == "Yes" }) then answer, is_asking = word, false end
                        end
                    end) then
                    is_asking = false
                end
            end)
        end)
        assert(get("Left").focused and not get("Right").focused)
        tap("right", "enter", "left")
        assert(get("Yes").focused and not answer)
        screen.refuses("covered", function() test.click("Left") end)
        tap("enter")
        test.wait()
        assert(answer == "Yes" and get("Right").focused)
        for _, close in ipairs { function() tap("pad_b") end, function() test.click("×") end } do
            tap("enter")
            assert(is_asking)
            close()
            assert(not is_asking)
        end
    end,

    ["a menu that takes another's place does not get its press or its focus"] = function()
        local page = 1
        show(function()
            for number = 1, 3 do
                if page == number then
                    ui.menu({}, function()
                        ui.button("First")
                        if ui.button("Next") then page = page + 1 end
                    end)
                end
            end
        end)
        tap("down", "enter")
        assert(page == 2 and get("First").focused)
    end,
}
