-- The island: a letter for each 32-pixel tile, doubled in size. Change it and save while the game runs.
local rows = {
    "~~~~~~~~~~~~~~~~~~~~~~~~~~",
    "~~ssssssssssss~~~~ssssss~~",
    "~sggkkkkkkkkkgs~~sggffggs~",
    "~sgk##o##>#o#kgssgkkkkkgs~",
    "~sk#o#######o#kggk#o###kgs",
    "~sk##kkkkkk###kkkk###o#kgs",
    "~sk##kgffggk#o###o#kk##kgs",
    "~sk#okgs~~sgk#####kgk#okgs",
    "~sk##kgs~~~sgkkkkkgfk##kgs",
    "~sko#kfs~~~~ssggffggk##kgs",
    "~sk##kggs~~~~~sgggfgko#kgs",
    "~sk==kgfgssssssgkkkk###kgs",
    "~sk##kkkkkkkkkkk##o##>kgs~",
    "~sk#o###o##>##o######kgs~~",
    "~sgk############kkkkkgs~~~",
    "~~sgkkkkkkkkkkkkggfggs~~~~",
    "~~~ssssssssssssssssss~~~~~",
}
local legend = { g = 1, f = 2, s = 3, ["#"] = 4, o = 4, k = 5, ["="] = 6, [">"] = 7, ["~"] = 8 }

local doubled, rings = {}, {}
for row, letters in ipairs(rows) do
    doubled[2 * row - 1] = letters:gsub(".", "%0%0")
    doubled[2 * row] = doubled[2 * row - 1]
    for column in letters:gmatch("()o") do rings[#rings + 1] = { x = 64 * column - 32, y = 64 * row - 32 } end
end

return {
    map = assets.tilemap({
        sheet = draw.sheet(assets.image("art/land.png"), { tile = { 32, 32 } }),
        rows = doubled,
        legend = legend,
        animations = { { frames = { 8, 9 }, fps = 2 } },
    }),
    rings = rings,
    start = { x = 256, y = 790 },
    top_speeds = { 110, 110, 90, 260, 200, 260, 520, 60 }, -- by tile
}
