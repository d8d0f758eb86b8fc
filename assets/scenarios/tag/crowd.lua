-- Who stands near a place, found without asking everyone.

local crowd = {}

local CELL_M, ROW = 2.5, 1 << 20

---@param entrants Entrant[]
---@return table<integer, Entrant[]> cells
function crowd.sort(entrants)
  local cells = {}
  for _, entrant in ipairs(entrants) do
    local key = entrant.at[2] // CELL_M * ROW + entrant.at[1] // CELL_M
    cells[key] = cells[key] or {}
    table.insert(cells[key], entrant)
  end
  return cells
end

---Calls `visit` with each one within that distance, its offset and the distance's square, until it returns true.
---@param cells table<integer, Entrant[]>
---@param at number[]
---@param metres number
---@param visit fun(other: Entrant, x: number, y: number, square: number): boolean?
---@return boolean was_stopped
function crowd.visit(cells, at, metres, visit)
  local own_x, own_y = at[1], at[2]
  for row = (own_y - metres) // CELL_M, (own_y + metres) // CELL_M do
    for column = (own_x - metres) // CELL_M, (own_x + metres) // CELL_M do
      local cell = cells[row * ROW + column]
      for number = 1, cell and #cell or 0 do
        local other = cell[number]
        local x, y = other.at[1] - own_x, other.at[2] - own_y
        local square = x * x + y * y
        if square > 0 and square < metres * metres and visit(other, x, y, square) then
          return true
        end
      end
    end
  end
  return false
end

return crowd
