-- What a player sees of the room on the game's screen, and the ways through it. Places are in tiles,
-- from 0 to 10 each way, and a tile's number is y * 11 + x.

local SIDE, TILE_PIXELS, BAR_PIXELS, FRAMES = 11, 48, 40, 4
-- In the order of sprite.h.
local SPRITES = { "snow", "solid", "solid", "solid", "door", "player", "exit", "coin", "enemy", "enemy", "sparkle" }

local room = {}

---@class Place
---@field x number
---@field y number

---@class Sight
---@field player Place
---@field solid table<integer, boolean>
---@field door Place[]
---@field exit Place[]
---@field coin Place[]
---@field enemy Place[]

---@param place Place
---@return integer
function room.tile_of(place)
  return math.floor(place.y + 0.5) * SIDE + math.floor(place.x + 0.5)
end

---@param tile integer
---@return Place
function room.place_of(tile)
  return { x = tile % SIDE, y = tile // SIDE }
end

---@param game Device
---@return Sight
function room.look(game)
  local sight = { solid = {}, door = {}, exit = {}, coin = {}, enemy = {} }
  for _, sprite in ipairs(game.screen.sprites) do
    local name = SPRITES[(sprite.sprite - 1) // FRAMES + 1]
    if name ~= "snow" and name ~= "sparkle" and sprite.y >= BAR_PIXELS then
      local place = { x = sprite.x / TILE_PIXELS, y = (sprite.y - BAR_PIXELS) / TILE_PIXELS }
      if name == "solid" then
        sight.solid[room.tile_of(place)] = true
      elseif name == "player" then
        sight.player = place
      else
        table.insert(sight[name], place)
      end
    end
  end
  return sight
end

---@param sight Sight
---@param tile integer
---@param fear number
---@return number
local function price(sight, tile, fear)
  local sum = 1
  for _, enemy in ipairs(sight.enemy) do
    local square = (enemy.x - tile % SIDE) ^ 2 + (enemy.y - tile // SIDE) ^ 2
    sum = sum + (square < 8 and fear / (square * square + 0.2) or 0)
  end
  return sum
end

---The cheapest way from the player to each tile, shunning enemies. No way leads over a door or the exit.
---@param sight Sight
---@param fear number
---@return table<integer, number> costs
---@return table<integer, integer> before
function room.survey(sight, fear)
  local start, ends = room.tile_of(sight.player), {}
  for _, list in ipairs { sight.door, sight.exit } do
    for _, place in ipairs(list) do
      ends[room.tile_of(place)] = true
    end
  end
  local costs, before, prices, queue, first = { [start] = 0 }, {}, {}, { start }, 1
  local steps = { 1, SIDE, -1, -SIDE }
  while queue[first] do
    local tile = queue[first]
    first = first + 1
    for side = 1, (ends[tile] and tile ~= start) and 0 or 4 do
      local beside = tile + steps[side]
      if not sight.solid[beside] then
        prices[beside] = prices[beside] or price(sight, beside, fear)
        local cost = costs[tile] + prices[beside]
        if cost < (costs[beside] or math.huge) - 0.01 then
          costs[beside], before[beside], queue[#queue + 1] = cost, tile, beside
        end
      end
    end
  end
  return costs, before
end

return room
