-- How the server is drawn: both towers, what it says, and its terminal.

local colors = require "colors"

local WIDTH, SCENE_HEIGHT, HEIGHT = 540, 236, 514
local MIDDLE = WIDTH / 2
local STONE, MORTAR = "#39415a", "#2a3044"
local LAMPS = { { "red", colors.red }, { "amber", colors.gold }, { "green", colors.green } }

---@param team string
---@return Shape
local function traffic_light(team)
  local light = { at = { 0, 128 }, draw.rect { at = { -15, -16 }, size = { 30, 80 }, radius = 8, color = "#10131b" } }
  for place, lamp in ipairs(LAMPS) do
    local at = { 0, 24 * (place - 1) }
    light[#light + 1] = draw.circle { at = at, radius = 9, color = colors.raised }
    light[#light + 1] = draw.group {
      at = at,
      when = { [team .. "_" .. lamp[1]] = 1 },
      draw.glow { radius = 30, color = lamp[2] },
      draw.circle { radius = 9, color = lamp[2] },
    }
  end
  return draw.group(light)
end

---@param team string
---@param number integer as the probe "fallen" has it
---@param x number
---@param inwards integer 1 or -1
---@return Shape
local function tower(team, number, x, inwards)
  local color = colors[team]
  local flag = { { 0, 0 }, { inwards * 34, 10 }, { 0, 20 } }
  local shapes = {
    at = { x, 0 },
    draw.line { at = { 0, 18 }, to = { 0, 76 }, width = 2.5, color = colors.dim },
    draw.polygon { at = { 0, 18 }, points = flag, color = color, when = { [team .. "_left"] = { 1, 100 } } },
    draw.polygon { at = { 0, 42 }, points = flag, color = colors.text, when = { fallen = number } },
    draw.polygon { points = { { -34, 96 }, { 34, 96 }, { 42, 216 }, { -42, 216 } }, color = STONE },
    draw.rect { at = { -44, 76 }, size = { 88, 20 }, radius = 2, color = STONE },
    draw.rect { at = { -44, 94 }, size = { 88, 5 }, radius = 2, color = color },
  }
  for merlon = 0, 3 do
    shapes[#shapes + 1] = draw.rect { at = { -44 + merlon * 24, 64 }, size = { 16, 16 }, radius = 2, color = STONE }
  end
  for y = 118, 200, 20 do
    local half = 33 + (y - 96) / 15
    shapes[#shapes + 1] = draw.line { at = { -half, y }, to = { half, y }, color = MORTAR }
  end
  shapes[#shapes + 1] = traffic_light(team)
  shapes[#shapes + 1] = draw.group {
    at = { inwards * 62 - 7, 210 },
    angle = 90,
    draw.bar { size = { 120, 14 }, radius = 4, color = color, probe = team .. "_left", full = 100 },
  }
  local align = inwards > 0 and "left" or "right"
  local x_text = inwards * 78
  shapes[#shapes + 1] = draw.text { at = { x_text, 156 }, text = team .. " base", color = color, bold = true, align = align }
  shapes[#shapes + 1] = draw.text { at = { x_text, 179 }, text = "{" .. team .. "_left} %", height = 22, bold = true, align = align }
  shapes[#shapes + 1] = draw.text { at = { x_text, 201 }, text = "damage {" .. team .. "}", color = colors.dim, align = align }
  shapes[#shapes + 1] = draw.confetti { at = { -66, 4 }, size = { 132, 208 }, when = { [team .. "_confetti"] = 1 } }
  return draw.group(shapes)
end

---@param text string
---@param color string
---@param when table
---@return Shape
local function banner(text, color, when)
  return draw.text { at = { MIDDLE, 92 }, text = text, height = 28, bold = true, color = color, align = "center", when = when }
end

local drawing = {
  draw.rect { size = { WIDTH, SCENE_HEIGHT }, radius = 10, color = colors.well },
  draw.rect { at = { 14, 216 }, size = { WIDTH - 28, 4 }, radius = 2, color = colors.raised },
  tower("red", 1, 72, 1),
  tower("blue", 2, WIDTH - 72, -1),
  draw.text { at = { MIDDLE, 36 }, text = "{voice}", height = 16, color = colors.gold, align = "center" },
  banner("Goal {goal}", colors.dim, { fallen = 0, paused = 0 }),
  banner("Paused", colors.gold, { fallen = 0, paused = 1 }),
  banner("Blue wins", colors.blue, { fallen = 1 }),
  banner("Red wins", colors.red, { fallen = 2 }),
  draw.text { at = { MIDDLE, 120 }, text = "N starts a new game", color = colors.dim, align = "center", when = { fallen = { 1, 2 } } },
  draw.display { part = "terminal", at = { 0, SCENE_HEIGHT + 8 }, size = { WIDTH, HEIGHT - SCENE_HEIGHT - 8 } },
}

local icon = {
  draw.rect { at = { -20, -16 }, size = { 40, 27 }, radius = 3, color = "#07080c", outline = colors.dim },
  draw.rect { at = { -9, 14 }, size = { 18, 3 }, radius = 1, color = colors.dim },
  draw.bar { at = { -15, -10 }, size = { 30, 6 }, color = colors.red, probe = "red_left", full = 100 },
  draw.bar { at = { -15, -1 }, size = { 30, 6 }, color = colors.blue, probe = "blue_left", full = 100 },
}

return { size = { WIDTH, HEIGHT }, drawing = drawing, icon = icon }
