-- A laser tag stun grenade

local game = require "tag/game"
local paint = require "tag/paint"

local FLIGHT_STEPS, STEP_M = 20, 0.35

---Lights the fuse, and lets it fly 7 m the way that the gun points, or up to a wall.
---While its fuse burns, or it has no power, it cannot be had.
---@param grenade Device
---@param gun Device
local function throw(grenade, gun)
  wait_until(function()
    return grenade.probe.fuse ~= nil
  end, "1s")
  if grenade.probe.fuse ~= 0 or grenade.data.flies then
    return
  end
  grenade.data.thrower, grenade.data.flies = gun, true
  grenade:move { at = gun.at }
  grenade.pin:click "600ms" -- longer than the last blast takes to fade
  local x, y = STEP_M * math.cos(math.rad(gun.heading)), STEP_M * math.sin(math.rad(gun.heading))
  for _ = 1, FLIGHT_STEPS do
    local at = grenade.at
    if not link.infrared:blocked(at, { at[1] + 2 * x, at[2] + 2 * y }) then
      grenade:move { at = { at[1] + x, at[2] + y } }
    end
    wait "30ms"
  end
  grenade.data.flies = false
end

local icon = {
  draw.glow { radius = 40, color = paint.VIOLET .. "90", when = { fuse = { 1, 3 } } },
  draw.rect { at = { -4, -18 }, size = { 8, 8 }, radius = 2, color = paint.DIM },
  draw.circle { radius = 12, color = "#4b3d66", outline = paint.VIOLET, outline_width = 1.5 },
  draw.pixel { part = "light", radius = 4.5 },
}
local title = draw.group {
  draw.text { text = "Safe", height = 18, bold = true, when = { fuse = 0 } },
  draw.text { text = "Goes off in {fuse} s", height = 18, bold = true, color = paint.RED, when = { fuse = { 1, 3 } } },
}

return {
  firmware = game.firmware "grenade.c",
  parts = {
    blast = ir_emitter { pin = game.pins.emitter, cone = 360, range = 4 },
    pin = button { pin = game.pins.button },
    light = pixels { pin = game.pins.pixels, count = 1 },
    speaker = speaker { pin = game.pins.speaker },
  },
  verbs = { throw = throw },
  decode = game.decode,
  controls = {
    {
      key = "G",
      label = "Light the fuse",
      run = function(grenade)
        game.press(grenade.pin)
      end,
    },
  },
  size = { 440, 170 },
  drawing = paint.card(icon, title, { "40 damage and a stun", "for all within 4 m." }, "G", "Light the fuse"),
  icon = icon,
}
