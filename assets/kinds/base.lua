-- A laser tag team's base, which brings its players back and heals them

local game = require "tag/game"
local paint = require "tag/paint"

local corners = {}
for corner = 1, 6 do
  corners[corner] = { 29 * math.cos(corner * math.pi / 3), 29 * math.sin(corner * math.pi / 3) }
end

local icon = {
  paint.by_team(function(color)
    return draw.polygon { points = corners, color = color .. "40", outline = color, outline_width = 3 }
  end),
  draw.pixel { part = "light", radius = 7 },
}
local title = paint.by_team(function(color, name)
  return draw.text { text = "Base of team {team}, " .. name, height = 18, bold = true, color = color }
end)

return {
  firmware = game.firmware("base.c", "beacon.c"),
  parts = {
    beacon = ir_emitter { pin = game.pins.emitter, cone = 360, range = 3 },
    button = button { pin = game.pins.button },
    light = pixels { pin = game.pins.pixels, count = 1 },
  },
  verbs = {
    ---@param base Device
    ---@param team integer
    serve = function(base, team)
      game.choose(base, "team", game.orders({ team = team })[1].value)
    end,
  },
  decode = game.decode,
  controls = {
    {
      key = "T",
      label = "Next team",
      run = function(base)
        game.press(base.button)
      end,
    },
  },
  size = { 440, 170 },
  drawing = paint.card(icon, title, { "Brings its team back in 3 s,", "and heals 10 a second." }, "T", "Next team"),
  icon = icon,
}
