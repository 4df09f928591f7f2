-- Shows a colour table as what it does to hues and greys: the plain colours above, the graded ones below.

local columns, rows = 96, 24

---@param hue number
---@param lightness number
---@return number[]
local function colour(hue, lightness)
  local chroma = math.min(lightness, 1 - lightness)
  local channels = {}
  for i, shift in ipairs({ 0, 8, 4 }) do
    local k = (shift + hue * 12) % 12
    channels[i] = lightness - chroma * math.max(-1, math.min(k - 3, 9 - k, 1))
  end
  return channels
end

---@param top number
local function chart(top)
  local width, height = draw.size()
  local w, h = width / columns, height / 2 / (rows + 4)
  for column = 0, columns - 1 do
    local x, share = math.floor(column * w), column / (columns - 1)
    for row = 0, rows - 1 do
      local swatch = colour(share, 1 - (row + 0.5) / rows)
      draw.rectangle(x, top + math.floor(row * h), math.ceil(w), math.ceil(h), { color = swatch })
    end
    draw.rectangle(x, top + math.floor(rows * h), math.ceil(w), math.ceil(4 * h), { color = { share, share, share } })
  end
end

function game.load()
  graphics.post = { { pass = "grade", lut = game.file } }
end

function game.draw()
  local _, height = draw.size()
  chart(height // 2)
  draw.hud(function()
    chart(0)
  end)
end
