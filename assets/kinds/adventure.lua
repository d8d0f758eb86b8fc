-- Chill Adventure on a PC, steered over its serial port

local WIDTH, HEIGHT = 528, 568

---@param bytes string
---@return table?
local function decode(bytes)
  local hz = bytes:match "^3,(%d+)\n$"
  if hz then
    return { type = "tone", hz = tonumber(hz) }
  end
  local name = ({ ["1\n"] = "fine", ["2\n"] = "died" })[bytes]
  return name and { type = name }
end

---@param key string
---@param label string
---@param part string
---@return table
local function control(key, label, part)
  return {
    key = key,
    label = label,
    run = function(game)
      game[part]:click()
    end,
  }
end

return {
  firmware = "../../firmware-shared/chill/game",
  board = "pc",
  files = { "../sprites", "../levels" },
  parts = {
    screen = screen { width = WIDTH, height = HEIGHT },
    serial = uart {},
    restart = button { pin = 2 },
    menu = button { pin = 3 },
  },
  decode = decode,
  controls = { control("R", "Restart the level", "restart"), control("M", "Back to the menu", "menu") },
  hint = "Steer with the puck. R restarts the level, and M leads to the menu.",
  size = { WIDTH, HEIGHT },
  drawing = { draw.display { part = "screen", size = { WIDTH, HEIGHT } } },
  icon = {
    draw.rect { at = { -24, -18 }, size = { 48, 32 }, radius = 3, color = "#26386b", outline = "#929ab0", outline_width = 2 },
    draw.rect { at = { -22, 2 }, size = { 44, 10 }, color = "#e6f0fb" },
    draw.line { at = { -12, 19 }, to = { 12, 19 }, width = 3, color = "#929ab0" },
  },
}
