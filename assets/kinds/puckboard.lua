-- Chill Adventure's controller: a puck on a wooden board, tracked by two sonars

local look = require "puckboard/look"
local player = require "puckboard/player"

local NEAREST_MM, SPAN_MM = 10, 140
local NUDGE_MM = 14 -- a tile of the game

local verbs = { choose = player.choose, play_level = player.play_level }

---Puts the puck down; 0 and 1 are the ends of its range.
---@param board Device
---@param x number
---@param y number
function verbs.put(board, x, y)
  if type(x) ~= "number" or type(y) ~= "number" or x < 0 or x > 1 or y < 0 or y > 1 then
    mistake "put takes two numbers from 0 to 1"
  end
  board.across:set(NEAREST_MM + x * SPAN_MM)
  board.down:set(NEAREST_MM + y * SPAN_MM)
end

---@param key string
---@param part string
---@param way integer
---@return table
local function nudge(key, part, way)
  return {
    key = key,
    label = "Nudge the puck " .. key:lower(),
    run = function(board)
      local mm = board[part].distance + way * NUDGE_MM
      board[part]:set(math.max(NEAREST_MM, math.min(NEAREST_MM + SPAN_MM, mm)))
    end,
  }
end

---@param bytes string
---@return table?
local function decode(bytes)
  local x, y = bytes:match "^(%d%.%d%d),(%d%.%d%d)\r\n$"
  if x then
    return { type = "position", x = tonumber(x), y = tonumber(y) }
  end
  local name = ({ ["0,0\r\n"] = "greeting", ["-1,-1\r\n"] = "refusal" })[bytes]
  return name and { type = name }
end

return {
  firmware = "../../firmware-shared/chill",
  board = "uno",
  parts = {
    across = sonar { trigger = 4, echo = 3, distance = 80 },
    down = sonar { trigger = 5, echo = 6, distance = 80 },
    servo = servo { pin = 9 },
    speaker = speaker { pin = 11 },
    led = led { pin = 13 },
    serial = uart {},
  },
  verbs = verbs,
  decode = decode,
  controls = { nudge("Left", "across", -1), nudge("Right", "across", 1), nudge("Up", "down", -1), nudge("Down", "down", 1) },
  hint = "Drag the puck, or nudge it with the arrow keys.",
  size = look.size,
  drawing = look.drawing,
  icon = look.icon,
}
