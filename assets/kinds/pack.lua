-- A laser tag pack, which gives health or ammunition to anyone near it

local game = require "tag/game"
local paint = require "tag/paint"

local HEALTH, AMMO = { type = 0 }, { type = 1 }

local icon = {
  draw.rect { at = { -19, -19 }, size = { 38, 38 }, radius = 8, color = paint.RAISED, outline = paint.STEEL, outline_width = 1.5 },
  draw.rect { at = { -12, -4 }, size = { 24, 8 }, radius = 2, color = paint.GREEN, when = HEALTH },
  draw.rect { at = { -4, -12 }, size = { 8, 24 }, radius = 2, color = paint.GREEN, when = HEALTH },
}
for x = -9, 9, 9 do
  icon[#icon + 1] = draw.line { at = { x, 8 }, to = { x, -9 }, width = 6, end_width = 4, color = paint.GOLD, when = AMMO }
end
local title = draw.group {
  draw.text { text = "25 health", height = 18, bold = true, color = paint.GREEN, when = HEALTH },
  draw.text { text = "15 rounds", height = 18, bold = true, color = paint.GOLD, when = AMMO },
}

return {
  firmware = game.firmware("pack.c", "beacon.c"),
  parts = {
    beacon = ir_emitter { pin = game.pins.emitter, cone = 360, range = 1.5 },
    button = button { pin = game.pins.button },
    light = pixels { pin = game.pins.pixels, count = 1 },
  },
  verbs = {
    ---@param pack Device
    ---@param what "health"|"ammo"
    fill = function(pack, what)
      game.choose(pack, "type", one_of(what, { "health", "ammo" }, "pack type") - 1)
    end,
  },
  decode = game.decode,
  controls = {
    {
      key = "T",
      label = "The other type",
      run = function(pack)
        game.press(pack.button)
      end,
    },
  },
  size = { 440, 170 },
  drawing = paint.card(icon, title, { "For any gun that comes near,", "once in 5 s." }, "T", "The other type"),
  icon = icon,
}
