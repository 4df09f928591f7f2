---@type table<string, any>
local globals = _G
for name in ("items inventory crafting tools"):gmatch("%a+") do globals[name] = require("chamfer." .. name) end
