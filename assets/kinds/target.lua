-- A Nerf target: a piezo, an OLED, and TCP to the device named "server"

local look = require "tower/target_look"

local HARD, SOFT = 900, 200
local FIRST_DART_S = 10 -- time for a newcomer to look around
local DART_EVERY_MS = { 2500, 6000 }

local verbs = {}

---Lands a dart. When this returns, the target has sampled it.
---@param target Device
---@param strength integer? what the ADC reads at the peak
function verbs.hit(target, strength)
  target.piezo:hit(strength or HARD)
  wait "15ms"
end

---Lets the computer shoot at it, or stops that.
---@param target Device
---@param shoots boolean
---@param first_s number? the time until it takes aim
function verbs.computer(target, shoots, first_s)
  local turn = shoots and {} or nil
  target.data.computer = turn
  target:mark("computer", shoots)
  if not shoots then
    return
  end
  spawn(function()
    wait((first_s or FIRST_DART_S) .. "s")
    while target.data.computer == turn do
      target:hit(math.random(SOFT, HARD + 200))
      wait(math.random(table.unpack(DART_EVERY_MS)) .. "ms")
    end
  end)
end

return {
  firmware = "../../firmware-shared/tower",
  board = "esp8266",
  parts = {
    piezo = piezo { pin = 0, hold = "80ms" },
    oled = oled {},
  },
  verbs = verbs,
  decode = require "tower/protocol",
  controls = {
    {
      key = "H",
      label = "Hit it hard",
      run = function(target)
        target:hit(HARD)
      end,
    },
    {
      key = "S",
      label = "Hit it softly",
      run = function(target)
        target:hit(SOFT)
      end,
    },
    {
      key = "C",
      label = "Computer on or off",
      run = function(target)
        target:computer(target.data.computer == nil, 1)
      end,
    },
  },
  hint = "Click the disc: hard in the middle, softly at the rim.",
  size = look.size,
  drawing = look.drawing,
  icon = look.icon,
}
