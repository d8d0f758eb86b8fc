-- What laser tag's kinds share. The numbers are those of message.h, options.c and kit.h in the firmware.

local game = {}

game.option_names = {
  "id",
  "ammo_capacity",
  "health_capacity",
  "auto_reload",
  "auto_respawn",
  "gun_type",
  "team",
  "mode",
  "starting_health",
  "starting_ammo",
}
local OPTION_CODES = { 0x00, 0x01, 0x02, 0x03, 0x04, 0x05, 0x06, 0x07, 0x10, 0x11 }
local OPTION_MOSTS = { 31, 255, 255, 1, 1, 255, 15, 1, 255, 255 }

game.gun_types = { [0] = "rifle", "stunner", "cannon" }
game.pack_types = { [0] = "health", "ammo" }
game.teams = {
  [0] = { name = "red", color = "#ff5470" },
  { name = "blue", color = "#4d9dff" },
  { name = "yellow", color = "#ffd23f" },
  { name = "green", color = "#4fdc85" },
}
game.pins = { receiver = 2, emitter = 3, button = 4, pixels = 6, speaker = 9 }

---@param ... string files of the firmware, beside those that all devices have
---@return string[]
function game.firmware(...)
  local paths = { ... }
  table.move({ "kit.c", "message.c" }, 1, 2, #paths + 1, paths)
  for number, name in ipairs(paths) do
    paths[number] = "../../firmware-shared/tag/" .. name
  end
  return paths
end

---Checks a table such as { team = 1, auto_reload = true }, and lists it in the programmer's order.
---@param options table<string, integer|boolean>
---@return { place: integer, code: integer, value: integer }[]
function game.orders(options)
  if type(options) ~= "table" then
    mistake "options are a table, such as { team = 1 }"
  end
  local orders = {}
  for name, given in pairs(options) do
    local place = one_of(name, game.option_names, "option")
    local value = given == true and 1 or given == false and 0 or given
    if math.type(value) ~= "integer" or value < 0 or value > OPTION_MOSTS[place] then
      mistake(("%s is a whole number from 0 to %d"):format(name, OPTION_MOSTS[place]))
    end
    orders[#orders + 1] = { place = place, code = OPTION_CODES[place], value = value }
  end
  table.sort(orders, function(a, b)
    return a.place < b.place
  end)
  return orders
end

---@param code integer
---@return integer? place in `option_names`
function game.option_place(code)
  for place, each in ipairs(OPTION_CODES) do
    if each == code then
      return place
    end
  end
end

---Waits until the firmware has started.
---@param device Device
---@param probe string
function game.await(device, probe)
  within("1s", function()
    return device.probe[probe] ~= nil
  end)
end

---Presses a beacon's button until the probe has that value.
---@param beacon Device
---@param probe string
---@param wanted integer
function game.choose(beacon, probe, wanted)
  game.await(beacon, probe)
  for _ = 1, 16 do
    if beacon.probe[probe] ~= wanted then
      game.press(beacon.button)
    end
  end
  expect(beacon.probe[probe], wanted, probe)
end

---Holds a button for longer than the frame that its device may be busy sending.
---@param part Part
function game.press(part)
  part:click "120ms"
  wait "170ms"
end

---@param sender integer
---@return string
local function name_of(sender)
  if sender >= 0xE0 then
    return "gun" .. sender - 0xE0
  end
  local sort = ({ "base", "pack", "grenade" })[sender >> 4]
  return sender == 0 and "programmer" or sort and sort .. (sender & 15) or ("0x%02x"):format(sender)
end

---@param bytes string four, or five with the CRC, which is for the guns to check
---@return table?
function game.decode(bytes)
  if #bytes ~= 4 and #bytes ~= 5 then
    return nil
  end
  local sender, command, first, second = bytes:byte(1, 4)
  local by = name_of(sender)
  if command == 0x00 then
    return { type = "set", by = by, option = game.option_names[game.option_place(first)] or first, value = second }
  elseif command == 0x10 then
    return { type = "shot", by = by, damage = first, gun = game.gun_types[second] or second }
  elseif command == 0x11 then
    return { type = "respawn", by = by, delay = first }
  elseif command == 0x12 then
    return { type = "pack", by = by, gives = game.pack_types[first] or first, amount = second }
  end
end

return game
