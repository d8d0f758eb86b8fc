-- The wand's poses and spells. Numbers and order are those of pose.h and spell.h in its firmware.

---@class Pose
---@field name string
---@field pitch number
---@field roll number
---@field key string

---@class Element
---@field name string
---@field pose string the first of its spells' three poses
---@field opposite string
---@field color string

local TURN = "80ms"
local HOLD = "280ms" -- the turn, the 150 ms after which a pose counts, and two of the wand's passes

local spells = {
  ---@type Pose[]
  poses = {
    { name = "level", pitch = 0, roll = 0, key = "S" },
    { name = "left", pitch = 0, roll = -90, key = "Left" },
    { name = "right", pitch = 0, roll = 90, key = "Right" },
    { name = "up", pitch = 90, roll = 0, key = "Up" },
    { name = "half up", pitch = 45, roll = 0, key = "W" },
    { name = "down", pitch = -90, roll = 0, key = "Down" },
    { name = "half down", pitch = -45, roll = 0, key = "X" },
  },
  ---@type Element[]
  elements = {
    { name = "air", pose = "up", opposite = "earth", color = "#aaf0ff" },
    { name = "earth", pose = "down", opposite = "air", color = "#7bdc5a" },
    { name = "fire", pose = "right", opposite = "water", color = "#ff8a3d" },
    { name = "water", pose = "left", opposite = "fire", color = "#5a9bff" },
  },
  ---@type { name: string, pose: string }[]
  forms = { { name = "wall", pose = "half down" }, { name = "ball", pose = "half up" } },
}

---The entry of that name; a mistake is reported with the nearest one.
---@generic T
---@param list T[]
---@param name string
---@param what string
---@return T
function spells.find(list, name, what)
  local names = {}
  for number, entry in ipairs(list) do
    names[number] = entry.name
  end
  return list[one_of(name, names, what)]
end

---@param wand Device
---@param pose Pose
---@param length string? with the turn
function spells.hold(wand, pose, length)
  wand.imu:turn { pitch = pose.pitch, roll = pose.roll, over = TURN }
  wait(length or HOLD)
end

---@param element string
---@param form string
---@return string[]
function spells.sequence(element, form)
  return { spells.find(spells.elements, element, "element").pose, "level", spells.find(spells.forms, form, "form").pose }
end

---@param element integer
---@param form integer
---@return string
function spells.key(element, form)
  return tostring((form - 1) * #spells.elements + element)
end

return spells
