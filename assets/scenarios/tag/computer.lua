-- A computer player. It knows its own gun and whom it can see, and uses a person's legs and buttons.

local crowd = require "crowd"

local THINKS_EVERY_MS = { 180, 320 }
local SIGHT_M, CLOSE_M, ELBOW_M = 10.5, 5, 1.6
local AIM_ERROR_DEG, ON_TARGET_DEG = 6, 9
local FRIEND_MARGIN = math.tan(math.rad(8))
local NOTICES, THROWS = 0.55, 0.01
local LOW_HEALTH, LOW_AMMO = 30, 10
-- For red; they lead through the middle and along both sides into the other half.
local HAUNTS = { { 0, 0 }, { -3, 6 }, { -4, -4 }, { 0, -8 }, { 2, 7 }, { 4, -7 }, { 3, 4 }, { 7, 0 }, { 8, -9 }, { 8, 9 } }

---@param from number[]
---@param to number[]
---@return number metres, number degrees
local function way(from, to)
  local x, y = to[1] - from[1], to[2] - from[2]
  return math.sqrt(x * x + y * y), math.deg(math.atan(y, x))
end

---@param a number
---@param b number
---@return number
local function angle_between(a, b)
  return math.abs((a - b + 180) % 360 - 180)
end

---@param match Match
---@param me Entrant
---@return Entrant?
local function nearest_foe(match, me)
  local foe, least = nil, math.huge
  local function consider(other, _, _, square)
    if square < least and other.team ~= me.team and other.health > 0 and not link.infrared:blocked(me.at, other.at) then
      foe, least = other, square
    end
  end
  crowd.visit(match.cells, me.at, CLOSE_M / 2, consider)
  if not foe then
    crowd.visit(match.cells, me.at, SIGHT_M, consider)
  end
  return foe
end

---@param match Match
---@param me Entrant
---@param heading number
---@return boolean
local function would_hit_a_friend(match, me, heading)
  local east, north = math.cos(math.rad(heading)), math.sin(math.rad(heading))
  local middle = { me.at[1] + east * SIGHT_M / 2, me.at[2] + north * SIGHT_M / 2 }
  return crowd.visit(match.cells, middle, SIGHT_M / 2, function(other)
    if other.team == me.team and other ~= me and other.health > 0 then
      local x, y = other.at[1] - me.at[1], other.at[2] - me.at[2]
      return math.abs(x * north - y * east) < FRIEND_MARGIN * (x * east + y * north) and not link.infrared:blocked(me.at, other.at)
    end
  end)
end

---Walks that way, but gives the others some room.
---@param match Match
---@param me Entrant
---@param course number degrees
---@param pace number from 0 to 1
---@param facing number?
local function steer(match, me, course, pace, facing)
  local east, north = pace * math.cos(math.rad(course)), pace * math.sin(math.rad(course))
  crowd.visit(match.cells, me.at, ELBOW_M, function(_, x, y, square)
    local push = 0.7 * (1 / math.sqrt(square) - 1 / ELBOW_M)
    east, north = east - x * push, north - y * push
  end)
  me.gun:go { east = east, north = north, facing = facing }
end

---@param match Match
---@param me Entrant
---@param goal number[]
---@param near_m number
---@return boolean has_arrived
local function walk_to(match, me, goal, near_m)
  if way(me.at, goal) < near_m and not link.infrared:blocked(me.at, goal) then
    steer(match, me, 0, 0)
    return true
  end
  local _, degrees = way(me.at, match.field:next_stop(me.at, goal))
  steer(match, me, degrees + 30 * (math.random() - 0.5), 0.8, degrees)
  return false
end

---Closes in or steps aside, aims, and fires when it may.
---@param match Match
---@param me Entrant
---@param foe Entrant
local function fight(match, me, foe)
  local gun = me.gun
  local metres, degrees = way(me.at, foe.at)
  local is_on_target = angle_between(degrees, gun.heading) < ON_TARGET_DEG
  local is_clear = is_on_target and not would_hit_a_friend(match, me, gun.heading)
  me.side = (me.side and math.random() < 0.85) and me.side or ({ -90, 90 })[math.random(2)]
  local course = degrees + me.side * (metres > CLOSE_M and 0.5 or metres < CLOSE_M / 2 and 1.6 or 1)
  steer(match, me, course, is_clear and 0.25 or 0.5, degrees + AIM_ERROR_DEG * (2 * math.random() - 1))
  if is_clear and gun.data.grenade and metres > CLOSE_M and math.random() < THROWS then
    spawn(gun.data.grenade.throw, gun.data.grenade, gun)
  elseif is_clear then
    gun.trigger:click()
  end
end

---@param match Match
---@param me Entrant
local function roam(match, me)
  local gun = me.gun
  if gun.probe.ammo < LOW_AMMO and way(me.at, match.packs.ammo[me.team % 2].at) < SIGHT_M then
    walk_to(match, me, match.packs.ammo[me.team % 2].at, 1)
    return
  elseif gun.probe.ammo < LOW_AMMO then
    gun.reloader:click "120ms"
  end
  me.haunt = me.haunt or match.field:place(me.team % 2, HAUNTS[math.random(#HAUNTS)])
  me.haunt = not walk_to(match, me, me.haunt, 1.5) and me.haunt or nil
end

---@param match Match
---@param me Entrant
local function think(match, me)
  local gun = me.gun
  local base, pack = match.bases[me.team % 2].at, match.packs.health[me.team % 2].at
  me.at = gun.at
  if gun.probe.health == 0 then
    me.haunt = nil
    walk_to(match, me, base, 2.5)
    return
  elseif gun.probe.ammo == 0 then
    gun.reloader:click "120ms"
  end
  local foe = nearest_foe(match, me)
  me.is_alert = foe and (me.is_alert or math.random() < NOTICES)
  if me.is_alert then
    fight(match, me, foe)
  elseif gun.probe.health <= LOW_HEALTH then
    walk_to(match, me, way(me.at, pack) < way(me.at, base) and pack or base, 1.2)
  else
    roam(match, me)
  end
end

---Plays for as long as the run lasts, whenever the gun is the computer's.
---@param match Match
---@param me Entrant
return function(match, me)
  while true do
    wait(math.random(table.unpack(THINKS_EVERY_MS)) .. "ms")
    if me.gun.data.computer and match.is_on and me.gun.probe.health then
      think(match, me)
    elseif me.gun.data.computer then
      me.gun:go { east = 0, north = 0 }
    end
  end
end
