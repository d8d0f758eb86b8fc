-- Walking and turning, for keys and for computer players alike.

local legs = {}

local STEP, STEP_S = "50ms", 0.05
local WALK_M_S = 3
local TURN_DEG_S, FINE_TURN_DEG_S, FINE_STEPS = 200, 50, 3
local BODY_M = 0.45

---@class Gait each from -1 to 1
---@field east number
---@field north number
---@field ahead number
---@field left number turns
---@field facing number? a heading to turn to, instead
---@field walks boolean?

---@param degrees number
---@return number # from -180 to 180
function legs.wrap(degrees)
  return (degrees + 180) % 360 - 180
end

---@param at number[]
---@param x number
---@param y number
---@return boolean
local function is_free(at, x, y)
  local length = math.sqrt(x * x + y * y)
  local reach = 1 + BODY_M / length
  return length > 1e-3 and not link.infrared:blocked(at, { at[1] + x * reach, at[2] + y * reach })
end

---Where a step leads. Against a wall it slides along, or stays.
---@param at number[]
---@param east number
---@param north number
---@return number[]
local function stride(at, east, north)
  local scale = WALK_M_S * STEP_S / math.max(math.sqrt(east * east + north * north), 1)
  local x, y = east * scale, north * scale
  if is_free(at, x, y) then
    return { at[1] + x, at[2] + y }
  elseif is_free(at, x, 0) then
    return { at[1] + x, at[2] }
  elseif is_free(at, 0, y) then
    return { at[1], at[2] + y }
  end
  return at
end

---@param device Device
---@param gait Gait
local function walk(device, gait)
  local turned_steps = 0
  while gait.east ~= 0 or gait.north ~= 0 or gait.ahead ~= 0 or gait.left ~= 0 or gait.facing do
    local heading = device.heading
    -- A turn by key starts slowly, so that a tap aims finely.
    turned_steps = gait.left ~= 0 and turned_steps + 1 or 0
    local turn = gait.left * STEP_S * (turned_steps > FINE_STEPS and TURN_DEG_S or FINE_TURN_DEG_S)
    if gait.facing then
      local wanted = legs.wrap(gait.facing - heading)
      turn = math.max(-TURN_DEG_S * STEP_S, math.min(wanted, TURN_DEG_S * STEP_S))
      gait.facing = turn ~= wanted and gait.facing or nil
    end
    local east = gait.east + gait.ahead * math.cos(math.rad(heading))
    local north = gait.north + gait.ahead * math.sin(math.rad(heading))
    device:move { at = stride(device.at, east, north), heading = legs.wrap(heading + turn) }
    wait(STEP)
  end
  gait.walks = false
end

---@param device Device
---@return Gait
function legs.gait(device)
  device.data.gait = device.data.gait or { east = 0, north = 0, ahead = 0, left = 0 }
  return device.data.gait
end

---Changes those parts of the gait, which then goes on by itself.
---@param device Device
---@param changes table<string, number>
function legs.go(device, changes)
  local gait = legs.gait(device)
  gait.east, gait.north = changes.east or gait.east, changes.north or gait.north
  gait.ahead, gait.left = changes.ahead or gait.ahead, changes.left or gait.left
  gait.facing = changes.facing
  if not gait.walks then
    gait.walks = true
    spawn(walk, device, gait)
  end
end

---@param device Device
function legs.stop(device)
  legs.go(device, { east = 0, north = 0, ahead = 0, left = 0 })
end

return legs
