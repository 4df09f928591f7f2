-- The plural rules of Unicode's CLDR, for counting numbers. chamfer.locale uses them; they are not for games.
--
-- Each rule gets the number n, its whole part i, how many digits v it shows after the point, and those digits f.

---@alias PluralRule fun(n: number, i: integer, v: integer, f: integer): string|false|nil

---@type table<string, PluralRule>
local rules = {}

---@param languages string
---@param rule PluralRule
local function define(languages, rule)
    for language in languages:gmatch("%S+") do rules[language] = rule end
end

---@return boolean
local function within(n, low, high) return n >= low and n <= high and n % 1 == 0 end

---@return string|false
local function millions(i, v) return v == 0 and i ~= 0 and i % 1000000 == 0 and "many" end

define("bm bo dz hnj id ig ii in ja jbo jv jw kde kea km ko lkt lo ms my nqo osa sah ses sg su th to tpi vi wo yo yue zh",
    function() end)
define("am as bn doi fa gu hi kn kok pcm zu", function(n, i) return (i == 0 or n == 1) and "one" end)
define("ff hy kab", function(_, i) return i <= 1 and "one" end)
define("ast de en et fi fy gl ia ie io ji lij nl sc sv sw ur yi", function(_, i, v) return i == 1 and v == 0 and "one" end)
define("si", function(n, i, _, f) return (n == 0 or n == 1 or i == 0 and f == 1) and "one" end)
define("ak bho csw guw ln mg nso pa ti wa", function(n) return within(n, 0, 1) and "one" end)
define("tzm", function(n) return (within(n, 0, 1) or within(n, 11, 99)) and "one" end)
define("da", function(n, i, _, f) return (n == 1 or f ~= 0 and i <= 1) and "one" end)
define("is", function(_, i, _, f)
    return (f == 0 and i % 10 == 1 and i % 100 ~= 11 or f % 10 == 1 and f % 100 ~= 11) and "one"
end)
define("mk", function(_, i, v, f)
    return (v == 0 and i % 10 == 1 and i % 100 ~= 11 or f % 10 == 1 and f % 100 ~= 11) and "one"
end)
define("ceb fil tl", function(_, i, v, f)
    local last = (v == 0 and i or f) % 10
    return last ~= 4 and last ~= 6 and last ~= 9 and "one"
end)
define("lv prg", function(n, _, v, f)
    if n % 10 == 0 or within(n % 100, 11, 19) or v == 2 and within(f % 100, 11, 19) then return "zero" end
    return (n % 10 == 1 and n % 100 ~= 11 or f % 10 == 1 and (v ~= 2 or f % 100 ~= 11)) and "one"
end)
define("lag", function(n, i) return n == 0 and "zero" or i <= 1 and "one" end)
define("blo cv ksh", function(n) return n == 0 and "zero" or n == 1 and "one" end)
define("he iw", function(_, i, v) return (i == 1 and v == 0 or i == 0 and v ~= 0) and "one" or i == 2 and v == 0 and "two" end)
define("iu naq sat se sma smi smj smn sms", function(n) return n == 1 and "one" or n == 2 and "two" end)
define("shi", function(n, i) return (i == 0 or n == 1) and "one" or within(n, 2, 10) and "few" end)
define("mo ro", function(n, i, v)
    return i == 1 and v == 0 and "one" or (v ~= 0 or n == 0 or within(n % 100, 1, 19)) and "few"
end)
define("bs hr sh sr", function(_, i, v, f)
    local part = v == 0 and i or f
    return part % 10 == 1 and part % 100 ~= 11 and "one" or within(part % 10, 2, 4) and not within(part % 100, 12, 14) and "few"
end)
define("fr pt", function(_, i, v) return i <= 1 and "one" or millions(i, v) end)
define("ca it lld pt-PT scn vec", function(_, i, v) return i == 1 and v == 0 and "one" or millions(i, v) end)
define("es", function(n, i, v) return n == 1 and "one" or millions(i, v) end)
define("gd", function(n)
    return (n == 1 or n == 11) and "one" or (n == 2 or n == 12) and "two" or within(n, 3, 19) and "few"
end)
define("sl", function(_, i, v)
    return v ~= 0 and "few" or i % 100 == 1 and "one" or i % 100 == 2 and "two" or within(i % 100, 3, 4) and "few"
end)
define("dsb hsb", function(_, i, v, f)
    local part = (v == 0 and i or f) % 100
    return part == 1 and "one" or part == 2 and "two" or within(part, 3, 4) and "few"
end)
define("cs sk", function(_, i, v) return v ~= 0 and "many" or i == 1 and "one" or within(i, 2, 4) and "few" end)
define("pl", function(_, i, v)
    return v == 0 and (i == 1 and "one" or within(i % 10, 2, 4) and not within(i % 100, 12, 14) and "few" or "many")
end)
define("be ru uk", function(_, i, v)
    if v ~= 0 then return nil end
    return i % 10 == 1 and i % 100 ~= 11 and "one" or within(i % 10, 2, 4) and not within(i % 100, 12, 14) and "few" or "many"
end)
define("lt", function(n, _, _, f)
    return f ~= 0 and "many" or not within(n % 100, 11, 19) and (n % 10 == 1 and "one" or within(n % 10, 2, 9) and "few")
end)
define("br", function(n)
    local last, tens = n % 10, n % 100 // 10
    if tens == 1 or tens == 7 or tens == 9 then return nil end
    return last == 1 and "one" or last == 2 and "two" or (last == 3 or last == 4 or last == 9) and "few"
        or n ~= 0 and n % 1000000 == 0 and "many"
end)
define("mt", function(n)
    return n == 1 and "one" or n == 2 and "two" or (n == 0 or within(n % 100, 3, 10)) and "few"
        or within(n % 100, 11, 19) and "many"
end)
define("ga", function(n) return n == 1 and "one" or n == 2 and "two" or within(n, 3, 6) and "few" or within(n, 7, 10) and "many" end)
define("gv", function(_, i, v)
    return v ~= 0 and "many" or i % 10 == 1 and "one" or i % 10 == 2 and "two" or i % 20 == 0 and "few"
end)
define("ar ars", function(n)
    return n == 0 and "zero" or n == 1 and "one" or n == 2 and "two" or within(n % 100, 3, 10) and "few"
        or within(n % 100, 11, 99) and "many"
end)
define("kw", function(n)
    if n == 0 or n == 1 then return n == 0 and "zero" or "one" end
    local thousands = n % 100000 / 1000
    local is_round = within(thousands, 1, 20) or thousands > 0 and thousands % 20 == 0 or n % 1000000 == 100000
    return (n % 20 == 2 or is_round) and "two" or n % 20 == 3 and "few" or n % 20 == 1 and "many"
end)
define("cy", function(n) return ({ [0] = "zero", "one", "two", "few", [6] = "many" })[n] end)

---@param language string
---@param digits string A count as it is shown.
---@return "zero"|"one"|"two"|"few"|"many"|"other"
return function(language, digits)
    local whole, fraction = digits:match("^%-?(%d+)%.?(%d*)$")
    local i = whole and math.tointeger(tonumber(whole))
    if not i then return "other" end
    local n = fraction == "" and i or math.abs(tonumber(digits) --[[@as number]])
    local rule = rules[language] or rules[language:match("^%a*")]
    if not rule then return n == 1 and "one" or "other" end
    return rule(n, i, #fraction, math.tointeger(tonumber(fraction)) or 0) or "other"
end
