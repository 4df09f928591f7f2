local locale = require "chamfer.locale"
local screen = require "tests.helpers.screen"
local same = screen.same

local function apples(count) return locale.text("apples", { count = count }) end

return {
    ["the nearest table gives the words, then the fallback's, then the key"] = function()
        same(apples(0) .. ", " .. apples(1) .. ", " .. apples(1.0) .. ", " .. apples("1.0"), "No apples, 1 apple, 1 apple, 1.0 apples")
        locale.set("de_AT.UTF-8")
        same(locale.language() .. " " .. apples(2), "de 2 Äpfel")
        same(locale.text("joined", { name = "Ada", place = "Rom" }), "Ada has joined Rom")
        same(locale.text("Hello, {name} {other}", { name = "Ada" }), "Hello, Ada {other}")
        locale.set("ru")
        same(apples(21) .. ", " .. apples(12) .. ", " .. apples(3), "21 яблоко, 12 яблок, 3 яблока")
        same(table.concat(locale.languages(), " "), "de en ru-RU")
        screen.refuses("is no language", function() locale.set("../main") end)
    end,

    ["a value stays text, and keeps its direction to itself"] = function()
        same(locale.text("joined", { name = "{place} %1 %s", place = "us" }), "{place} %1 %s has joined us")
        same(locale.text("joined", { name = "\u{202e}Eve\u{2069}", place = "us" }), "\u{2068}Eve\u{2069} has joined us")
        local words = locale.text("joined", { name = { text = "שרה", color = { 1, 0, 0 } }, place = 5 })
        screen.show(function() ui.hud(function() ui.label { locale.text("({a})", { a = words }), "!" } end) end)
        assert(test.find("(שרה has joined 5)!"))
    end,

    ["a mod's tables add to the game's, and replace its words"] = function()
        locale.set("de")
        same(locale.text "Honey" .. " " .. locale.text "Options" .. " " .. locale.text "Done", "Honig Optionen Erledigt")
    end,

    -- The samples of each form are those of CLDR's chart.
    ["plurals follow CLDR"] = function()
        for language, samples in pairs {
            ar = "zero 0 one 1 two 2 few 3 110 1003 many 11 26 111 other 100 102 0.1",
            cs = "one 1 few 2 4 many 0.5 1.5 other 0 5 100",
            cy = "zero 0 one 1 two 2 few 3 many 6 other 4 7 100",
            fr = "one 0 1 1.5 many 1000000 other 2 17 2.5",
            he = "one 1 0.5 two 2 other 0 3 20",
            hi = "one 0 1 0.5 other 2 1.1",
            ja = "other 0 1 2",
            lt = "one 1 21 few 2 9 22 many 0.1 1.7 other 0 10 11 19",
            lv = "zero 0 10 19 one 1 21 0.1 other 2 22 0.2",
            pl = "one 1 few 2 24 102 many 0 5 12 21 100 other 1.5",
            pt = "one 0 1 other 2", ["pt-PT"] = "one 1 other 0 2",
            ro = "one 1 few 0 2 19 101 1.5 other 20 100",
            sl = "one 1 101 two 2 102 few 3 4 1.5 other 0 5",
            tr = "one 1 other 0 2 1.5",
            uk = "one 1 21 101 few 2 34 many 0 5 11 14 other 1.5",
        } do
            local form
            for word in samples:gmatch("%S+") do
                local count = tonumber(word)
                if count then same(language .. word .. locale.plural(count, language), language .. word .. form) else form = word end
            end
        end
    end,
}
