-- A game's words in the player's language, from the string tables in the folders `locale` of the game and its mods.
local plural_of = require "chamfer.plurals"

---@class chamfer.locale
---@field fallback string The language of what a table lacks; "en".
local locale = { fallback = "en" }

local forms = { zero = true, one = true, two = true, few = true, many = true, other = true }
---@type string?
local chosen
--- By language.
---@type table<string, table<string, any>>
local tables = {}

--- "pt-BR" for "pt_br.UTF-8".
---@param tag any
---@return string
local function tidy(tag)
    local bare = type(tag) == "string" and tag:match("^%a%a%a?%f[^%w][%w_-]*")
    if not bare then error(("'%s' is no language; give a tag such as \"de\" or \"pt-BR\""):format(tag), 0) end
    return (bare:lower():gsub("[_-](%w*)", function(part)
        return "-" .. (#part == 2 and part:upper() or #part == 4 and part:gsub("^%l", string.upper) or part)
    end))
end

---@param file string
---@return table<string, any>
local function read_table(file)
    local entries = assets.json(file)
    if type(entries) ~= "table" or entries[1] ~= nil then
        error(file .. ':1: a string table is an object, such as { "Play": "Spielen" }', 0)
    end
    for key, entry in pairs(entries) do
        if type(entry) ~= "string" and (type(entry) ~= "table" or entry.other == nil) then
            error(("%s: '%s' must be text, or plural forms of which one is \"other\""):format(file, key), 0)
        end
        for form, words in pairs(type(entry) == "table" and entry or {}) do
            if type(words) ~= "string" or not (forms[form] or tostring(form):find("^=%d+$")) then
                error(("%s: '%s', '%s': a form is text under zero, one, two, few, many, other, or a count such as =0")
                    :format(file, key, form), 0)
            end
        end
    end
    return entries
end

--- The files of each language, whichever way their names are spelt: the game's, and then those of its mods.
---@type table<string, string[]>?
local files
local mods_listed = 0
---@type table<string, string[]>
local chains = {}

---@return table<string, string[]>
local function list_files()
    if files and mods_listed == #game.mods then return files end
    files, tables, chains, mods_listed = {}, {}, {}, #game.mods
    for i = 0, #game.mods do
        local folder = i == 0 and "locale" or ("mods/%s/locale"):format(game.mods[i].name)
        for _, name in ipairs((assets.list(folder))) do
            local stem = name:lower():match("^(%a%a%a?%f[^%w][%w_-]*)%.json$")
            if stem then
                local language = tidy(stem)
                files[language] = files[language] or {}
                table.insert(files[language], folder .. "/" .. name)
            end
        end
    end
    return files
end

---@param language string
---@return table<string, any>
local function entries_of(language)
    local own = list_files()[language]
    if tables[language] then return tables[language] end
    local entries = {}
    for _, file in ipairs(own or {}) do
        for key, entry in pairs(read_table(file)) do entries[key] = entry ~= "" and entry or entries[key] end
    end
    tables[language] = entries
    return entries
end

--- The languages to look in, best first: "pt-BR", "pt", any other Portuguese, and then the fallback.
---@param wanted string
---@return string[]
local function chain_for(wanted)
    local key = wanted .. " " .. locale.fallback
    list_files()
    if chains[key] then return chains[key] end
    local chain = {}
    for _, tag in ipairs { wanted, tidy(locale.fallback) } do
        local base = tag:match("^%a+")
        if base == "zh" and not list_files()[tag] then
            chain[#chain + 1] = (tag:find("TW") or tag:find("HK") or tag:find("MO") or tag:find("Hant")) and "zh-Hant" or "zh-Hans"
        end
        repeat
            chain[#chain + 1] = tag
            tag = tag:match("^(.*)%-")
        until not tag
        for _, other in ipairs(locale.languages()) do chain[#chain + 1] = other:match("^%a+") == base and other or nil end
    end
    local found = {}
    for _, tag in ipairs(chain) do found[#found + 1] = list_files()[tag] and tag or nil end
    chains[key] = found
    return found
end

--- The languages that the game has tables for, in order.
---@return string[]
function locale.languages()
    local languages = {}
    for language in pairs(list_files()) do languages[#languages + 1] = language end
    table.sort(languages)
    return languages
end

--- Chooses the language, such as "de" or "pt-BR"; nil follows the player's desktop. It also reads the files afresh.
---@param language? string
function locale.set(language)
    chosen, files = language and tidy(language), nil
    for _, each in ipairs(chosen and chain_for(chosen) or {}) do entries_of(each) end
end

---@type string, string?
local desktop_given, desktop = "", nil

---@return string
local function wanted_language()
    if chosen then return chosen end
    if input.language() ~= desktop_given then
        desktop_given = input.language()
        local ok, tag = pcall(tidy, desktop_given)
        desktop = ok and tag or nil
    end
    return desktop or locale.fallback
end

--- The language in use: of those that the game has, the nearest to the one chosen.
---@return string
function locale.language() return chain_for(wanted_language())[1] or locale.fallback end

--- What a language's own table gives under "language", such as "Deutsch", or else its tag.
---@param language string
---@return string
function locale.name(language)
    local name = entries_of(tidy(language)).language
    return type(name) == "string" and name or language == "en" and "English" or language
end

---@param value any
---@return string
local function spelt(value) return math.type(value) == "float" and ("%.14g"):format(value) or tostring(value) end

--- The plural form that a count takes, by default in the language in use.
---@param count number
---@param language? string
---@return "zero"|"one"|"two"|"few"|"many"|"other"
function locale.plural(count, language) return plural_of(language and tidy(language) or locale.language(), spelt(count)) end

--- Whether it may hold Hebrew, Arabic or the like, or what changes the direction of text.
---@param text string
---@return boolean
local function has_right_to_left(text)
    return (text:find("[\xd6-\xdf]") or text:find("\xe2\x80[\x8f\xaa-\xae]") or text:find("\xe2\x81[\xa6-\xa9]")
        or text:find("\xef[\xac-\xbb]")) ~= nil
end

--- The words for a key, or the key itself if no table has it. Each {name} in them becomes that of the values, which is
--- never searched for more, and `count` picks among plural forms. If a value is a span, the result is a list for `ui`.
---@param key string
---@param values? table<string, any>
---@return any
function locale.text(key, values)
    if type(key) ~= "string" then error(("a key of a string table is text, not a %s"):format(type(key)), 2) end
    if values ~= nil and type(values) ~= "table" then error("give the values in a table, such as { count = 3 }", 2) end
    ---@type any
    local words = key
    for _, language in ipairs(chain_for(wanted_language())) do
        local entry = entries_of(language)[key]
        if type(entry) == "table" then
            local count = values and values.count
            count = spelt(type(count) == "table" and count.text or count)
            entry = entry["=" .. count] or entry[plural_of(language, count)] or entry.other
        end
        if entry and entry ~= "" then
            words = entry
            break
        end
    end
    if not values then return words end

    local parts, has_spans, from = {}, false, 1
    for first, name, after in words:gmatch("(){([%w_]+)}()") do
        local value = values[name]
        if value ~= nil then
            if type(value) == "table" then
                has_spans = true
            elseif type(value) == "string" and (has_right_to_left(value) or has_right_to_left(words)) then
                -- Isolated, so that a name cannot reorder the sentence round it.
                value = "\u{2068}" .. value:gsub("\xe2\x80[\xaa-\xae]", ""):gsub("\xe2\x81[\xa6-\xa9]", "") .. "\u{2069}"
            end
            parts[#parts + 1] = words:sub(from, first - 1)
            local pieces = type(value) ~= "table" and { spelt(value) } or value[1] and value or { value }
            table.move(pieces, 1, #pieces, #parts + 1, parts)
            from = after
        end
    end
    parts[#parts + 1] = words:sub(from)
    return has_spans and parts or table.concat(parts)
end

return locale
