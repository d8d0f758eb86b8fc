-- How a target is drawn. It does not know its team, so its paint is the mark "paint": 1 red, 2 blue.

local colors = require "colors"

local WIDTH, HEIGHT = 440, 514
local CENTRE, RADIUS = { 220, 178 }, 138
local PAINTS = { [0] = "#8a93ad", colors.red, colors.blue }

---@param radius number
---@return Shape
local function rings(radius)
  local all = {}
  for paint = 0, #PAINTS do
    local disc = { when = { paint = paint } }
    for ring = 0, 4 do
      local color = ring % 2 == 0 and PAINTS[paint] or "#f1ede4"
      disc[#disc + 1] = draw.circle { radius = radius * (1 - ring / 5), color = color }
    end
    all[#all + 1] = draw.group(disc)
  end
  return draw.group(all)
end

---@param x number
---@param key string
---@param label string
---@return Shape
local function key_button(x, key, label)
  return draw.group {
    at = { x, HEIGHT - 32 },
    draw.rect { size = { 142, 32 }, radius = 7, color = colors.panel, key = key },
    draw.rect { at = { 9, 7 }, size = { 18, 18 }, radius = 4, color = "#3a425c" },
    draw.text { at = { 18, 16 }, text = key, height = 11, bold = true, align = "center" },
    draw.text { at = { 36, 16 }, text = label },
  }
end

local dart = draw.group {
  angle = 32,
  after = "piezo",
  lasting = "450ms",
  draw.line { at = { 4, 5 }, to = { 74, 22 }, width = 15, color = "#00000040" },
  draw.line { at = { 12, 0 }, to = { 84, 0 }, width = 16, color = "#223a8f" },
  draw.line { at = { 14, -4 }, to = { 82, -4 }, width = 2.5, color = "#ffffff40" },
  draw.line { at = { 0, 0 }, to = { 12, 0 }, width = 17, color = "#ff8a1f" },
}

local drawing = {
  draw.rect { size = { WIDTH, HEIGHT - 40 }, radius = 10, color = colors.well },
  draw.rect { at = { 208, 300 }, size = { 24, 50 }, color = "#6b4529" },
  draw.group {
    at = CENTRE,
    draw.glow { radius = RADIUS + 70, color = colors.gold, after = "hits", lasting = "450ms", when = { locked = 1 } },
    draw.circle { radius = RADIUS + 7, color = "#6b4529", outline = "#a9764a" },
    rings(RADIUS),
    draw.circle { radius = RADIUS, color = "#0d0f1560", when = { locked = 1 } },
    draw.circle { radius = RADIUS, grip = "piezo" },
    dart,
  },
  draw.text { at = { 16, 24 }, text = "{hits}", height = 24, bold = true },
  draw.text { at = { 16, 47 }, text = "hits", color = colors.dim },
  draw.text { at = { 424, 24 }, text = "{piezo}", height = 24, bold = true, align = "right" },
  draw.text { at = { 424, 47 }, text = "last dart", color = colors.dim, align = "right" },
  draw.text { at = { 16, 324 }, text = "locked out", color = colors.gold, when = { locked = 1 } },
  draw.text { at = { 424, 324 }, text = "the computer shoots", color = colors.gold, align = "right", when = { computer = 1 } },
  draw.rect { at = { 50, 344 }, size = { 340, 116 }, radius = 8, color = "#16382e", outline = "#2c6653" },
  draw.display { part = "oled", at = { 82, 356 }, size = { 276, 92 } },
  draw.circle { at = { 374, 402 }, radius = 4, color = colors.raised },
  draw.group {
    at = { 374, 402 },
    when = { online = 1 },
    draw.glow { radius = 16, color = colors.green },
    draw.circle { radius = 4, color = colors.green },
  },
  key_button(0, "H", "Hit hard"),
  key_button(149, "S", "Hit softly"),
  key_button(298, "C", "Computer"),
}

local icon = {
  draw.glow { radius = 40, color = colors.gold, when = { locked = 1 } },
  rings(21),
}

return { size = { WIDTH, HEIGHT }, drawing = drawing, icon = icon }
