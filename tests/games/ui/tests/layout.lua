local screen = require "tests.helpers.screen"
local show, same, box, get = screen.show, screen.same, screen.box, screen.get

local function block(id, options)
    options.id = id
    ui.custom(options, function() end)
end

return {
    ["a theme grows with a picture that is higher than it is meant for, and its tooltips only once"] = function()
        local heights = {}
        for _, changes in ipairs { { scale = 2 }, { grows_above = 180, scale = 1 }, { grows_above = 1000, scale = 2 } } do
            ui.theme = changes
            screen.show(function() ui.panel(function() ui.button("Go", { tooltip = "Hint" }) end) end)
            test.wait(0.5)
            heights[#heights + 1] = screen.box("Go") .. " " .. screen.box("Hint")
        end
        assert(heights[1] == heights[2] and heights[1] == heights[3], table.concat(heights, ", "))
    end,

    ["a row shares what is spare, and a column stretches"] = function()
        show(function()
            ui.hud({ anchor = "top_left", margin = 0, width = 400, padding = { 10, 20 }, gap = 5 }, function()
                ui.row({ gap = 10 }, function()
                    block("fixed", { width = 50, height = 40 })
                    block("quarter", { width = "25%", height = "1em" })
                    block("fill", { width = "fill", height = "fill" })
                    block("fill too", { width = "fill", height = 10 })
                end)
                block("wide", { height = 30 })
            end)
        end)
        same(box "fixed", "10 32 50 40")
        same(box "quarter", "70 44 87 16")
        same(box "fill", "167 20 106 64")
        same(box "fill too", "283 47 107 10")
        same(box "wide", "10 89 380 30")
    end,

    ["anchors pin windows to the screen and widgets to their groups, at any scale"] = function()
        show(function()
            ui.hud({ anchor = "bottom_right", margin = { 1, 2, 3, 4 } }, function() block("corner", { width = 20, height = 10 }) end)
            ui.hud({ width = 100, height = 100, offset = { 5, 0 } }, function()
                block("badge", { anchor = "top_right", width = 10, height = 10, offset = { 2, -2 } })
            end)
        end)
        same(box "corner", "617 346 20 10")
        same(box "badge", "367 128 10 10")
        ui.theme.scale = 2
        test.wait()
        same(box "corner", "594 332 40 20")
    end,

    ["a grid has its columns, or as many as fit, and justify spreads a row"] = function()
        show(function()
            ui.hud({ anchor = "top_left", margin = 0, width = 100, gap = 0 }, function()
                ui.grid({ gap = 2 }, function() for i = 1, 7 do block("a" .. i, { width = 30, height = 10 }) end end)
                ui.grid({ columns = 2, gap = 0 }, function() for i = 1, 3 do block("b" .. i, { height = 10 }) end end)
                ui.row({ justify = "between", gap = 0 }, function() for i = 1, 3 do block("c" .. i, { width = 20, height = 10 }) end end)
            end)
        end)
        same(box "a3", "64 0 30 10")
        same(box "a7", "0 24 30 10")
        same(box "b2", "50 34 50 10")
        same(box "b3", "0 44 50 10")
        same(box "c2", "40 54 20 10")
    end,

    ["a row with too much in it stays inside its box"] = function()
        show(function()
            ui.hud({ anchor = "top_left", margin = 0, width = 100, gap = 0 }, function()
                ui.row({ gap = 0 }, function() for i = 1, 10 do ui.button("Wide " .. i, { width = "fill", height = 10 }) end end)
                ui.row({ gap = 0 }, function() for i = 1, 4 do block("b" .. i, { width = 50, height = 10 }) end end)
            end)
        end)
        same(box "Wide 10", "90 0 10 10")
        same(box "b4", "75 10 25 10")
    end,

    ["a label wraps as draw.measure does, and a long word stays inside"] = function()
        local words = ("many words "):rep(12)
        show(function() ui.panel({ width = 232 }, function() ui.label(words) end) end)
        same(get(words).width, 200)
        same(get(words).height, select(2, draw.measure(words, { width = 200 })))
    end,

    ["a window that is too tall shrinks its list, and then scrolls to what has the focus"] = function()
        local buttons = 2
        show(function()
            ui.panel({ title = "Tall" }, function()
                ui.list({ id = "list", count = 100, rows = 50 }, function(i) ui.label(i) end)
                for i = 1, buttons do ui.button("Button " .. i) end
            end)
        end)
        assert(get("Button 2").reachable and get("Button 2").y < 330 and get("list").height > 150)
        buttons = 40
        test.wait()
        assert(not get("Button 40").reachable)
        screen.tap("down", "down", "up", "up", "up")
        assert(get("Button 40").focused and get("Button 40").reachable)
    end,

    ["any tree lays out inside the screen, with no two widgets of a group over each other"] = function()
        local function tree(depth, leaves)
            local kind, size = math.random(depth < 3 and 6 or 3), ({ nil, "fill", "30%" })[math.random(3)]
            if kind <= 3 then
                local id = "leaf" .. #leaves
                leaves[#leaves + 1] = id
                local words = ("word "):rep(math.random(12))
                return function() (kind == 1 and ui.label or ui.button)(words, { id = id, height = size == "fill" and size or nil }) end
            end
            local children = {}
            for i = 1, math.random(0, 3) do children[i] = tree(depth + 1, leaves) end
            return function()
                ({ ui.row, ui.column, ui.grid })[kind - 3]({ width = size }, function() for _, child in ipairs(children) do child() end end)
            end
        end
        for _ = 1, 40 do
            local leaves = {}
            local first, second = tree(0, leaves), tree(1, leaves)
            show(function() ui.panel({ width = "fill" }, function() first() second() end) end)
            for i, id in ipairs(leaves) do
                local a = get(id)
                assert(a.x >= 0 and a.x + a.width <= 640 and a.width >= 0 and a.height >= 0, box(id))
                for j = 1, i - 1 do
                    local b = get(leaves[j])
                    assert(a.x >= b.x + b.width or b.x >= a.x + a.width or a.y >= b.y + b.height or b.y >= a.y + a.height)
                end
            end
        end
    end,

    ["mistakes are explained"] = function()
        local function inside(body) return function() ui.panel(body) end end
        screen.refuses("ui.menu, ui.panel", function() ui.row(function() end) end)
        screen.refuses("'12 px' is not a length", inside(function() ui.button("a", { width = "12 px" }) end))
        screen.refuses("did you mean 'tooltip'", inside(function() ui.button("a", { tooltop = "b" }) end))
        screen.refuses("only a dialog", inside(inside(function() end)))
        screen.refuses("the body is missing", inside(function() ui.row({}) end))
        screen.refuses("no choice 3 among 2", inside(function() ui.tabs(3, { "a", "b" }) end))
        screen.refuses("belongs in a menu", inside(function() ui.custom({}, function() ui.label("a") end) end))
        screen.refuses("nested more than", inside(function()
            local function deeper() ui.column(deeper) end
            deeper()
        end))
        show(function() ui.menu({}, function() ui.label(("a_b"):gsub("_", " ") --[[@as any]]) end) end)
        assert(test.find("a b"))
    end,
}
