-- A duelling wand: poses make spells, and spells go over the radio

local spells = require "wand/spells"
local computer = require "wand/computer"
local look = require "wand/look"
local own = require "wand/own"

local verbs = {}

---Turns the wand to a pose, and holds it until it counts.
---@param wand Device
---@param name string
function verbs.pose(wand, name)
  spells.hold(wand, spells.find(spells.poses, name, "pose"))
end

---Moves the wand through a spell's poses. When this returns, the spell has just been cast.
---@param wand Device
---@param element string
---@param form string
function verbs.cast(wand, element, form)
  for _, pose in ipairs(spells.sequence(element, form)) do
    wand:pose(pose)
  end
  wand.imu:turn { pitch = 0, roll = 0, over = "300ms" }
end

---Gives the wand to the computer, or takes it back.
---@param wand Device
---@param plays boolean
function verbs.computer(wand, plays)
  if plays == (wand.data.computer ~= nil) then
    return
  end
  local turn = plays and {} or nil
  wand.data.computer = turn
  wand:mark("computer", plays)
  if plays then
    spawn(computer, wand, function()
      return wand.data.computer == turn
    end)
  end
end

local controls = {}

---A person's key takes the wand from the computer.
---@param key string
---@param label string
---@param action fun(wand: Device)
local function control(key, label, action)
  controls[#controls + 1] = {
    key = key,
    label = label,
    run = function(wand)
      wand:computer(false)
      action(wand)
    end,
  }
end

for column, form in ipairs(spells.forms) do
  for number, element in ipairs(spells.elements) do
    control(spells.key(number, column), "Cast " .. element.name .. " " .. form.name, function(wand)
      wand:cast(element.name, form.name)
    end)
  end
end
for _, pose in ipairs(spells.poses) do
  control(pose.key, "Pose: " .. pose.name, function(wand)
    wand:pose(pose.name)
  end)
end
control("R", "Rematch", function(wand)
  wand.button:click()
end)
controls[#controls + 1] = {
  key = "C",
  label = "Computer on or off",
  run = function(wand)
    wand:computer(wand.data.computer == nil)
  end,
}

---The layout is that of message.c in the firmware.
---@param bytes string
---@return table?
local function decode(bytes)
  if #bytes ~= 16 or bytes:sub(1, 1) ~= "W" then
    return nil
  end
  local flags, opponent, round, hp, _, attack, attacks_made = string.unpack("<BI4I2BBBI2", bytes, 2)
  local element = spells.elements[attack]
  if element then
    return { type = "attack", element = element.name, number = attacks_made, round = round }
  elseif flags & 1 == 0 then
    return { type = "hello", opponent = opponent }
  end
  return { type = flags & 2 == 0 and "status" or "rematch", hp = hp, round = round }
end

local kind = {
  firmware = "../../firmware-shared/wand",
  board = "esp32",
  parts = {
    imu = imu {},
    button = button { pin = 2 },
    lights = pixels { pin = 6, count = 12 },
    speaker = speaker { pin = 9 },
  },
  verbs = verbs,
  decode = decode,
  controls = controls,
  hint = "Keys 1 to 8 cast. Or make the poses: keys, or drag the wand.",
  size = look.size,
  drawing = look.drawing,
  icon = look.icon,
  options = { "spells", "poses", "hold", "pixels" },
}

---@param options table
---@param is_sketch boolean
---@return table?
function kind.vary(options, is_sketch)
  if is_sketch or options.spells or options.poses or options.hold or options.pixels then
    return own(options, kind)
  end
end

return kind
