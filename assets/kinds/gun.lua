-- A laser tag gun, with the player who carries it

local game = require "tag/game"
local legs = require "tag/legs"
local look = require "tag/gun_look"

local verbs = {}

---Pulls the trigger once. When this returns, the shot has arrived and a rifle can fire again.
---@param gun Device
function verbs.fire(gun)
  gun.trigger:click()
  wait "310ms"
end

---Presses the reload button, and waits until the magazine is in.
---@param gun Device
function verbs.reload(gun)
  game.press(gun.reloader)
  wait_until(function()
    return gun.probe.reloading ~= 1
  end)
end

---@param gun Device
---@param target Device
function verbs.aim(gun, target)
  gun:move { heading = math.deg(math.atan(target.at[2] - gun.at[2], target.at[1] - gun.at[1])) }
end

---Starts it anew, with options in its storage as if a programmer had set them.
---@param gun Device
---@param options table<string, integer|boolean>
function verbs.preset(gun, options)
  for _, order in ipairs(game.orders(options)) do
    gun:write_storage(2 * order.code, string.char(order.value, 255 - order.value))
  end
  gun:reboot()
end

---Gives the gun to the match's computer player, or takes it back.
---@param gun Device
---@param plays boolean
function verbs.computer(gun, plays)
  if plays ~= (gun.data.computer or false) then
    gun.data.computer = plays
    gun:mark("computer", plays)
    gun.trigger:release()
    legs.stop(gun)
  end
end

local controls = {}

---A person's key takes the gun from the computer.
---@param key string
---@param label string
---@param run fun(gun: Device)
---@param release? fun(gun: Device)
local function control(key, label, run, release)
  controls[#controls + 1] = {
    key = key,
    label = label,
    run = function(gun)
      gun:computer(false)
      run(gun)
    end,
    release = release,
  }
end

---Letting go takes a moment, so that the briefest tap does something.
---@param key string
---@param label string
---@param set fun(gun: Device, keys: table<string, number>) by the keys that are down, and since when
local function held_control(key, label, set)
  control(key, label, function(gun)
    gun.data.keys = gun.data.keys or {}
    gun.data.keys[key] = now()
    set(gun, gun.data.keys)
  end, function(gun)
    local keys = gun.data.keys or {}
    local since = keys[key]
    wait "20ms"
    if since and keys[key] == since then
      keys[key] = nil
      set(gun, keys)
    end
  end)
end

held_control("F", "Fire", function(gun, keys)
  gun.trigger[keys.F and "press" or "release"](gun.trigger)
end)
control("R", "Reload", function(gun)
  game.press(gun.reloader)
end)
control("G", "Throw the grenade", function(gun)
  if gun.data.grenade and gun.probe.health ~= 0 then
    gun.data.grenade:throw(gun)
  end
end)
for _, axis in ipairs {
  { "left", "Left", "Turn left", "Right", "Turn right" },
  { "ahead", "Up", "Walk forward", "Down", "Walk back" },
  { "north", "W", "Walk north", "S", "Walk south" },
  { "east", "D", "Walk east", "A", "Walk west" },
} do
  local part, more, more_label, less, less_label = table.unpack(axis)
  local function set(gun, keys)
    legs.go(gun, { [part] = (keys[more] and 1 or 0) - (keys[less] and 1 or 0) })
  end
  held_control(more, more_label, set)
  held_control(less, less_label, set)
end
controls[#controls + 1] = {
  key = "C",
  label = "Computer on or off",
  run = function(gun)
    gun:computer(not gun.data.computer)
  end,
}

---Walks and turns from now on; see Gait in tag/legs.lua.
verbs.go = legs.go

return {
  firmware = game.firmware("gun.c", "player.c", "options.c", "signals.c"),
  parts = {
    muzzle = ir_emitter { pin = game.pins.emitter, cone = 10, range = 12 },
    sensor = ir_receiver { pin = game.pins.receiver },
    trigger = button { pin = game.pins.button },
    reloader = button { pin = game.pins.button + 1 },
    lights = pixels { pin = game.pins.pixels, count = 16 },
    speaker = speaker { pin = game.pins.speaker },
  },
  verbs = verbs,
  decode = game.decode,
  controls = controls,
  hint = "Hold the keys, and watch the arena. They work there too.",
  size = look.size,
  drawing = look.drawing,
  icon = look.icon,
}
