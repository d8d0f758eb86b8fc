-- What the drawings of laser tag's devices share.

local game = require "game"

local paint = {
  WELL = "#0d0f15",
  PANEL = "#1b1e29",
  RAISED = "#272c3b",
  EDGE = "#323950",
  STEEL = "#4a5270",
  TEXT = "#e6e9f0",
  DIM = "#929ab0",
  RED = "#ff5470",
  GOLD = "#ffc857",
  GREEN = "#5fd68b",
  VIOLET = "#c792ea",
}
local KEY_SIGNS = { Up = "↑", Down = "↓", Left = "←", Right = "→", Return = "↵" }

---A key with its label, which can be clicked.
---@param x number
---@param y number
---@param width number
---@param key string
---@param label string
---@return Shape
function paint.key(x, y, width, key, label)
  return draw.group {
    at = { x, y },
    draw.rect { size = { width, 28 }, radius = 7, color = paint.PANEL, key = key },
    draw.rect { at = { 6, 5 }, size = { 18, 18 }, radius = 4, color = "#3a425c" },
    draw.text { at = { 15, 14 }, text = KEY_SIGNS[key] or key, height = 11, bold = true, align = "center" },
    draw.text { at = { 31, 14 }, text = label, height = 12 },
  }
end

---What `make` draws for the team that the `team` probe names. Colours repeat after four teams.
---@param make fun(color: string, name: string): Shape
---@return Shape
function paint.by_team(make)
  local shapes = {}
  for number = 0, 15 do
    local team = game.teams[number % 4]
    shapes[#shapes + 1] = draw.group { when = { team = number }, make(team.color, team.name) }
  end
  return draw.group(shapes)
end

---The drawing of a small device: its icon, large, beside three lines and one key.
---@param icon Shape[]
---@param title Shape drawn at its place
---@param lines string[]
---@param key string
---@param label string
---@return Shape[]
function paint.card(icon, title, lines, key, label)
  local card = {
    draw.rect { size = { 440, 170 }, radius = 10, color = paint.WELL },
    draw.group { at = { 95, 85 }, scale = 2.1, table.unpack(icon) },
    draw.group { at = { 195, 36 }, title },
    paint.key(195, 122, 170, key, label),
  }
  for number, line in ipairs(lines) do
    card[#card + 1] = draw.text { at = { 195, 48 + 20 * number }, text = line, color = paint.DIM }
  end
  return card
end

return paint
