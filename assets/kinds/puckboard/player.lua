-- A player who watches the game's screen, and does nothing but move the puck.

local room = require "room"

local PLAY = 1
local WAITING, WALKING, OUT = 0, 1, 4
local BUTTONS = { ["Play"] = 0.25, ["Play again"] = 0.25, ["New land"] = 0.75, ["Menu"] = 0.75 }
local GLANCE = "80ms"
local COIN_GLANCES = 250 -- in a room, after which it leaves the rest lying
local COIN_DEATHS = 2 -- in a level, the same
local MOST_GLANCES = 7500

local player = {}

---Rests the puck on a button until the screen changes.
---@param board Device
---@param game Device
---@param label string|integer a button's text, or a level's number
function player.choose(board, game, label)
  within("10s", function()
    return game.probe.link == 2
  end)
  local x, y = BUTTONS[label], 0.7
  if math.type(label) == "integer" then
    local _, levels = game.screen.text:gsub("\n%d%f[\n\0]", "")
    x, y = 0.5 + (label - (levels + 1) / 2) * 0.1125, 0.9
  end
  if not x or not ("\n" .. game.screen.text .. "\n"):find("\n" .. label .. "\n", 1, true) then
    mistake(("the screen has no button '%s'"):format(label))
  end
  board:put(0.5, 0.5)
  wait "400ms"
  local scene = game.probe.scene
  board:put(x, y)
  within("10s", function()
    return game.probe.scene ~= scene
  end)
end

---@param places Place[]
---@param costs table<integer, number>
---@param extra? fun(tile: integer): number
---@return integer?
local function cheapest(places, costs, extra)
  local best, least = nil, math.huge
  for _, place in ipairs(places) do
    local tile = room.tile_of(place)
    local cost = costs[tile] and costs[tile] + (extra and extra(tile) or 0)
    if cost and cost < least then
      best, least = tile, cost
    end
  end
  return best
end

---The puck is heard late, so it goes a little ahead of the player: two tiles along the way.
---@param before table<integer, integer>
---@param goal integer
---@return Place
local function lead(before, goal)
  while before[before[before[goal]]] do
    goal = before[goal]
  end
  return room.place_of(goal)
end

---@class Memory
---@field doors table<string, integer> how often it has gone through each, either way
---@field fear number
---@field glances integer in this room
---@field coin integer? the one that it is after
---@field detour integer? a tile to visit first, which lures enemies away

---@param game Device
---@param memory Memory
---@param wants_coins boolean
---@return Place, string? door
local function decide(game, memory, wants_coins)
  local sight = room.look(game)
  local costs, before = room.survey(sight, memory.fear)
  local function name(door)
    return game.probe.room .. ":" .. door
  end
  memory.coin = wants_coins and cheapest(sight.coin, costs, function(tile)
    return tile == memory.coin and -3 or 0
  end) or nil
  if memory.detour and (not costs[memory.detour] or costs[memory.detour] == 0) then
    memory.detour = nil
  end
  local goal = memory.detour or memory.coin or cheapest(sight.exit, costs)
  local door = not goal and cheapest(sight.door, costs, function(tile)
    return 10000 * (memory.doors[name(tile)] or 0) + tile * 20
  end)
  return lead(before, goal or door), door and name(door)
end

---Lifts the puck on to the player. The door that it came by is the last that it will try again.
---@param board Device
---@param game Device
---@param memory Memory
local function pick_up(board, game, memory)
  local sight = room.look(game)
  for _, door in ipairs(sight.door) do
    if math.abs(door.x - sight.player.x) + math.abs(door.y - sight.player.y) < 1.1 then
      local name = game.probe.room .. ":" .. room.tile_of(door)
      memory.doors[name] = memory.doors[name] or 1.5
    end
  end
  memory.glances, memory.fear = 0, math.random(15, 60)
  board:put(sight.player.x / 10, sight.player.y / 10)
end

---Plays the level that is on the screen to its exit, collecting coins unless that proves deadly.
---@param board Device
---@param game Device
function player.play_level(board, game)
  if game.probe.scene ~= PLAY then
    mistake "no level is in play"
  end
  local first_deaths, deaths, here, door = game.probe.deaths, game.probe.deaths, game.probe.room, nil
  local memory = { doors = {}, fear = 30, glances = 0 }
  for _ = 1, MOST_GLANCES do
    if game.probe.deaths ~= deaths then
      deaths, door, memory.doors = game.probe.deaths, nil, {}
    elseif game.probe.room ~= here and door then
      memory.doors[door] = (memory.doors[door] or 0) + 1
    end
    here = game.probe.room
    if game.probe.phase == OUT then
      return within("5s", function()
        return game.probe.scene ~= PLAY or game.probe.phase ~= OUT
      end)
    elseif game.probe.phase == WAITING then
      pick_up(board, game, memory)
      memory.detour = deaths - first_deaths > COIN_DEATHS and room.tile_of { x = math.random(9), y = math.random(9) } or nil
    elseif game.probe.phase == WALKING then
      local place
      memory.glances = memory.glances + 1
      place, door = decide(game, memory, deaths - first_deaths < COIN_DEATHS and memory.glances < COIN_GLANCES)
      board:put(place.x / 10, place.y / 10)
    end
    wait(GLANCE)
  end
  error("the level was not finished in 10 minutes", 2)
end

return player
