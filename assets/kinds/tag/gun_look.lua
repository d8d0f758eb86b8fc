-- How a gun is drawn: from the side in its window, and with its player from above in the arena.

local game = require "game"
local paint = require "paint"

local ALIVE, OUT = { health = { 1, 255 } }, { health = 0 }

---@return Shape
local function body()
  local gun = {
    at = { 205, 112 },
    draw.polygon { points = { { -165, -16 }, { -105, -20 }, { -105, 14 }, { -165, 34 } }, color = paint.RAISED, outline = paint.STEEL },
    draw.polygon { points = { { -82, 16 }, { -48, 16 }, { -62, 76 }, { -96, 76 } }, color = "#20242f", outline = paint.STEEL },
    draw.rect { at = { 18, 16 }, size = { 34, 52 }, radius = 5, color = "#20242f", outline = paint.STEEL, key = "R" },
    draw.rect { at = { -50, 10 }, size = { 48, 36 }, radius = 12, outline = paint.STEEL, outline_width = 3, grip = "trigger" },
    draw.line { at = { -30, 20 }, to = { -24, 36 }, width = 6, end_width = 3, color = paint.DIM, when = { trigger = 0 } },
    draw.line { at = { -32, 20 }, to = { -38, 36 }, width = 6, end_width = 3, color = paint.GOLD, when = { trigger = 1 } },
    draw.rect { at = { 80, -17 }, size = { 82, 22 }, radius = 4, color = "#20242f", outline = paint.STEEL },
    draw.rect { at = { 156, -22 }, size = { 16, 32 }, radius = 5, color = paint.RAISED, outline = paint.STEEL },
    draw.rect { at = { -58, -44 }, size = { 44, 20 }, radius = 9, color = "#1a1020", outline = paint.STEEL },
    draw.rect { at = { -112, -30 }, size = { 204, 52 }, radius = 12, color = "#343a50", outline = paint.STEEL },
    paint.by_team(function(color)
      return draw.group {
        draw.line { at = { 100, -6 }, to = { 146, -6 }, width = 4, color = color },
        draw.line { at = { -154, 0 }, to = { -122, -4 }, width = 4, color = color },
      }
    end),
    draw.rect { at = { -100, -23 }, size = { 146, 38 }, radius = 7, color = paint.WELL },
    draw.pixel { part = "lights", number = 15, at = { 68, -4 }, radius = 8 },
    draw.pixel { part = "lights", number = 16, at = { 176, -6 }, radius = 7 },
    draw.glow { at = { 184, -6 }, radius = 48, color = "#ff6a4dc0", after = "ammo", lasting = "90ms", when = { trigger = 1 } },
  }
  for number = 1, 14 do
    local at = number <= 8 and { -104 + 17 * number, -13 } or { -104 + 17 * (number - 8), 5 }
    gun[#gun + 1] = draw.pixel { part = "lights", number = number, at = at, radius = 4.5 }
  end
  return draw.group(gun)
end

---@param text string
---@param color string
---@param when table
---@return Shape
local function status(text, color, when)
  return draw.text { at = { 424, 176 }, text = text, height = 16, bold = true, color = color, align = "right", when = when }
end

---@return Shape
local function scene()
  local shapes = {
    draw.rect { size = { 440, 204 }, radius = 10, color = paint.WELL },
    draw.rect { size = { 440, 204 }, radius = 10, color = paint.RED .. "38", after = "hits", lasting = "200ms", when = { hits = { 1, 65535 } } },
    body(),
    paint.by_team(function(color, name)
      return draw.text { at = { 16, 22 }, text = "Team " .. name .. ", ID {id}", bold = true, color = color }
    end),
    draw.text { at = { 16, 42 }, text = "the computer plays", height = 12, color = paint.GOLD, when = { computer = 1 } },
    status("Stunned", paint.VIOLET, { stunned = 1 }),
    status("Reloading", paint.GOLD, { reloading = 1, stunned = 0 }),
    status("Empty: reload", paint.GOLD, { ammo = 0, reloading = 0, stunned = 0, health = { 1, 255 } }),
  }
  for number, name in pairs(game.gun_types) do
    shapes[#shapes + 1] = draw.text { at = { 424, 22 }, text = name, color = paint.DIM, align = "right", when = { gun_type = number } }
  end
  shapes[#shapes + 1] = draw.group {
    at = { 220, 108 },
    when = OUT,
    draw.rect { at = { -116, -42 }, size = { 232, 84 }, radius = 12, color = paint.PANEL .. "f2", outline = paint.EDGE },
    draw.text { at = { 0, -13 }, text = "Tagged out", height = 26, bold = true, color = paint.RED, align = "center" },
    draw.text { at = { 0, 21 }, text = "Walk to your base", color = paint.DIM, align = "center", when = { respawn = 0 } },
    draw.text { at = { 0, 21 }, text = "Back in {respawn} s", align = "center", when = { respawn = { 1, 255 } } },
  }
  return draw.group(shapes)
end

---@param x number
---@param label string
---@param probe string
---@param usual integer
---@param color string
---@return Shape
local function gauge(x, label, probe, usual, color)
  return draw.group {
    at = { x, 212 },
    draw.rect { size = { 217, 62 }, radius = 8, color = paint.PANEL },
    draw.text { at = { 14, 24 }, text = label, color = paint.DIM },
    draw.text { at = { 203, 23 }, text = "{" .. probe .. "}", height = 26, bold = true, color = color, align = "right" },
    draw.bar { at = { 14, 44 }, size = { 189, 7 }, radius = 3.5, probe = probe, full = usual, color = color },
  }
end

---@return Shape
local function keys()
  local rows = {
    { "F", "Fire", "R", "Reload", "G", "Grenade", "C", "Computer" },
    { "Left", "Turn left", "Right", "Turn right", "Up", "Forward", "Down", "Back" },
    { "A", "West", "D", "East", "W", "North", "S", "South" },
  }
  local shapes = {}
  for row, line in ipairs(rows) do
    for column = 1, 4 do
      shapes[#shapes + 1] = paint.key((column - 1) * 111.5, 250 + row * 32, 105.5, line[2 * column - 1], line[2 * column])
    end
  end
  return draw.group(shapes)
end

local icon = {
  draw.glow { radius = 52, color = "#ffffffd0", after = "hits", lasting = "150ms", when = { hits = { 1, 65535 } } },
  draw.line { at = { 8, 0 }, to = { 29, 0 }, width = 7, color = paint.TEXT, when = ALIVE },
  paint.by_team(function(color)
    return draw.group {
      draw.circle { radius = 16, color = color, when = ALIVE },
      draw.circle { radius = 13, outline = color .. "90", outline_width = 3, when = OUT },
    }
  end),
  draw.circle { radius = 9, color = paint.WELL, when = { health = { 1, 30 } } },
  draw.circle { radius = 5, color = paint.WELL, when = { health = { 31, 65 } } },
  draw.circle { radius = 22, outline = paint.VIOLET, outline_width = 4, when = { stunned = 1 } },
  draw.circle { radius = 27, outline = "#ffffff", outline_width = 2.5, when = { yours = 1 } },
}

return {
  size = { 440, 374 },
  drawing = { scene(), gauge(0, "Health", "health", 100, paint.GREEN), gauge(223, "Ammunition", "ammo", 30, paint.GOLD), keys() },
  icon = icon,
}
