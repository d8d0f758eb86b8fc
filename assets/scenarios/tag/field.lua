-- The field of a match: its walls, and the ways around them.

local field = {}

local HALF_WIDTH, HALF_HEIGHT = 14, 11
local CLEARANCE_M = 0.4
local STEPS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } }

-- Red's half; blue's is the same, turned about the middle. A fifth number makes a mirror.
local WALLS = {
  { -14, -11, 14, -11 },
  { -14, -11, -14, 11 },
  { -9.5, -2.5, -9.5, 2.5 },
  { -10.5, 6.5, -6.5, 6.5 },
  { -10.5, -6.5, -6.5, -6.5 },
  { -6.5, -6.5, -6.5, -4.5 },
  { -4.5, 0.5, -4.5, 4.5 },
  { -2.5, -8.5, -2.5, -5.5 },
  { -1.5, -2.5, 1.5, -2.5 },
  { -3.5, 7.5, -0.5, 9.5, 0.9 },
}
field.BASE = { -12, 0 }
field.PACKS = { health = { -8, -9 }, ammo = { -6, 9 } }

---@class Field
---@field origin number[]
---@field ways table<integer, integer[]> from each square metre to those beside it
---@field routes table<integer, table<integer, integer>> for each goal, the steps to it from each square

local COLUMNS = 2 * HALF_WIDTH - 1

---@param self Field
---@param at number[]
---@return integer
local function square_of(self, at)
  local column = math.floor(at[1] - self.origin[1] + HALF_WIDTH - 0.5)
  local row = math.floor(at[2] - self.origin[2] + HALF_HEIGHT - 0.5)
  return math.max(0, math.min(row, 2 * HALF_HEIGHT - 2)) * COLUMNS + math.max(0, math.min(column, COLUMNS - 1))
end

---@param self Field
---@param square integer
---@return number[]
local function middle_of(self, square)
  return { self.origin[1] + square % COLUMNS + 1 - HALF_WIDTH, self.origin[2] + square // COLUMNS + 1 - HALF_HEIGHT }
end

---@param from number[]
---@param x integer
---@param y integer
---@return boolean
local function is_wide_open(from, x, y)
  for side = -CLEARANCE_M, CLEARANCE_M, 2 * CLEARANCE_M do
    local start = { from[1] - y * side, from[2] + x * side }
    if link.infrared:blocked(start, { start[1] + x * (1 + CLEARANCE_M), start[2] + y * (1 + CLEARANCE_M) }) then
      return false
    end
  end
  return not link.infrared:blocked(from, { from[1] + x, from[2] + y })
end

---A place as one team sees it.
---@param self Field
---@param team 0|1
---@param at number[] for red, from the field's middle
---@return number[]
function field.place(self, team, at)
  local sign = team == 0 and 1 or -1
  return { self.origin[1] + sign * at[1], self.origin[2] + sign * at[2] }
end

---Puts up the walls.
---@param origin number[]
---@return Field
function field.build(origin)
  local self = setmetatable({ origin = origin, ways = {}, routes = {} }, { __index = field })
  for team = 0, 1 do
    for _, each in ipairs(WALLS) do
      wall { from = self:place(team, each), to = self:place(team, { each[3], each[4] }), reflects = each[5] }
    end
  end
  for square = 0, COLUMNS * (2 * HALF_HEIGHT - 1) - 1 do
    local from, ways = middle_of(self, square), {}
    for _, step in ipairs(STEPS) do
      if is_wide_open(from, step[1], step[2]) then
        ways[#ways + 1] = square_of(self, { from[1] + step[1], from[2] + step[2] })
      end
    end
    self.ways[square] = ways
  end
  return self
end

---@param self Field
---@param goal integer
---@return table<integer, integer>
local function find_route(self, goal)
  local route, queue = { [goal] = 0 }, { goal }
  for _, square in ipairs(queue) do
    for _, beside in ipairs(self.ways[square]) do
      if not route[beside] then
        route[beside], queue[#queue + 1] = route[square] + 1, beside
      end
    end
  end
  return route
end

---Where to walk next: the nearby square in plain sight that has the fewest steps to the goal.
---@param self Field
---@param from number[]
---@param to number[]
---@return number[]
function field.next_stop(self, from, to)
  local goal = square_of(self, to)
  self.routes[goal] = self.routes[goal] or find_route(self, goal)
  local stop, fewest = to, math.huge
  for _, step in ipairs(STEPS) do
    local beside = square_of(self, { from[1] + step[1], from[2] + step[2] })
    local steps = self.routes[goal][beside]
    if steps and steps < fewest and not link.infrared:blocked(from, middle_of(self, beside)) then
      stop, fewest = middle_of(self, beside), steps
    end
  end
  return stop
end

return field
