-- Themes to name as "theme" in game.json, or to give to `ui.theme` or `ui.themed`.

---@class chamfer.themes
---@field slate table Dark stone with cut corners and amber, in Chamfer Sans. A new game starts with it.
---@field night table The one of a game that names none.
---@field paper table Ink on a light, warm ground.
---@field terminal table Green on black, with square corners and no shadows.
local themes = {
    slate = {
        font = "chamfer/sans.ttf", heading_font = "chamfer/sans-bold.ttf", corners = "cut", radius = 5, relief = 0.6, grows_above = 640,
        text = { 0.93, 0.93, 0.9 }, accent = { 1, 0.72, 0.25 }, row = { 0.62, 0.74, 0.95, 0.13 }, panel = { 0.15, 0.175, 0.225, 0.94 },
        title = { 0.02, 0.03, 0.06, 0.42 }, well = { 0.02, 0.03, 0.055, 0.68 }, border = { 0.7, 0.8, 1, 0.17 }, shadow = { 0.01, 0.015, 0.04, 0.5 },
    },
    night = {
        text = { 0.9, 0.92, 0.96 }, accent = { 1, 0.76, 0.24 }, row = { 1, 1, 1, 0.08 }, panel = { 0.06, 0.07, 0.12, 0.9 },
        well = { 0, 0, 0.02, 0.38 }, border = { 1, 1, 1, 0.11 }, shadow = { 0, 0, 0.02, 0.5 }, radius = 4,
        corners = "round", relief = 0, title = { 0, 0, 0, 0 },
    },
    paper = {
        text = { 0.2, 0.15, 0.11 }, accent = { 0.66, 0.25, 0.11 }, row = { 0.42, 0.29, 0.12, 0.11 }, panel = { 0.96, 0.92, 0.83 },
        well = { 1, 0.99, 0.95, 0.75 }, border = { 0.35, 0.23, 0.1, 0.3 }, shadow = { 0.12, 0.07, 0.02, 0.45 }, radius = 3,
        corners = "round", relief = 0.25, title = { 0.42, 0.29, 0.12, 0.13 },
    },
    terminal = {
        text = { 0.45, 0.85, 0.55 }, accent = { 0.8, 1, 0.6 }, row = { 0.3, 1, 0.5, 0.09 }, panel = { 0.01, 0.04, 0.02 },
        well = { 0, 0, 0 }, border = { 0.3, 1, 0.5, 0.45 }, shadow = { 0, 0, 0, 0 }, radius = 0,
        corners = "round", relief = 0, title = { 0, 0, 0, 0 },
    },
}

return themes
