-- A wand with its maker's own firmware, poses and spells. It has no duel.

local spells = require "spells"
local look = require "look"

local MOST_KEYS = 9

---@class OwnSpell
---@field name string
---@field poses Pose[]
---@field key string?

---@param map table<string, any>
---@param what string
---@return string[]
local function sorted_names(map, what)
  if type(map) ~= "table" then
    mistake(what .. " must be a table")
  end
  local names = {}
  for name, value in pairs(map) do
    if type(name) ~= "string" or type(value) ~= "table" then
      mistake("each of the " .. what .. " needs a name and a table, as in { name = { ... } }")
    end
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

---The usual poses, with the maker's laid over them.
---@param given table<string, { pitch: number?, roll: number? }>
---@return Pose[]
local function read_poses(given)
  local poses, places = {}, {}
  for number, pose in ipairs(spells.poses) do
    poses[number], places[pose.name] = pose, number
  end
  for _, name in ipairs(sorted_names(given, "poses")) do
    for key, angle in pairs(given[name]) do
      one_of(key, { "pitch", "roll" }, "key of a pose")
      if type(angle) ~= "number" then
        mistake("the " .. key .. " of the pose " .. name .. " must be a number of degrees")
      end
    end
    local place = places[name] or #poses + 1
    poses[place] = { name = name, pitch = given[name].pitch or 0, roll = given[name].roll or 0, key = (poses[place] or {}).key }
  end
  return poses
end

---@param given table<string, string[]>
---@param poses Pose[]
---@return OwnSpell[]
local function read_book(given, poses)
  local book = {}
  for number, name in ipairs(sorted_names(given, "spells")) do
    book[number] = { name = name, poses = {}, key = number <= MOST_KEYS and tostring(number) or nil }
    for step, pose in ipairs(given[name]) do
      book[number].poses[step] = spells.find(poses, pose, "pose")
    end
  end
  return book
end

---The strip and the sensor are always there. Any other part must be named, or it could sit on a pin
---that the firmware uses for something else.
---@param options table
---@param usual table<string, Part>
---@return table<string, Part>
local function read_parts(options, usual)
  local parts = { imu = usual.imu, lights = pixels { pin = 6, count = options.pixels or 12 } }
  for name in pairs(type(options.pins) == "table" and options.pins or {}) do
    parts[name] = parts[name] or usual[name]
  end
  return parts
end

---@param options table what device {} was given
---@param wand table the duelling wand's kind
---@return table
return function(options, wand)
  local poses = read_poses(options.poses or {})
  local book = read_book(options.spells or {}, poses)
  local verbs, controls = {}, {}

  ---@param device Device
  ---@param name string
  function verbs.pose(device, name)
    spells.hold(device, spells.find(poses, name, "pose"), options.hold)
  end

  ---@param device Device
  ---@param name string a spell; or with no spells given, an element of the duel
  ---@param form string?
  function verbs.cast(device, name, form)
    if not options.spells then
      return wand.verbs.cast(device, name, form)
    end
    for _, pose in ipairs(spells.find(book, name, "spell").poses) do
      device:pose(pose.name)
    end
  end

  for _, set in ipairs { { "cast", "Cast ", book }, { "pose", "Pose: ", poses } } do
    local verb, label, entries = table.unpack(set)
    for _, entry in ipairs(entries) do
      controls[#controls + 1] = entry.key
        and {
          key = entry.key,
          label = label .. entry.name,
          run = function(device)
            device[verb](device, entry.name)
          end,
        }
    end
  end
  local parts = read_parts(options, wand.parts)
  if parts.button then
    controls[#controls + 1] = {
      key = "B",
      label = "The button",
      run = function(device)
        device.button:press()
      end,
      release = function(device)
        device.button:release()
      end,
    }
  end
  local own = look.own(poses, book, options.pixels or 12, parts.button ~= nil)
  return {
    board = wand.board,
    parts = parts,
    verbs = verbs,
    decode = not options.spells and wand.decode or nil,
    controls = controls,
    hint = "Make the poses with the keys, or drag the wand.",
    size = own.size,
    drawing = own.drawing,
    icon = wand.icon,
  }
end
