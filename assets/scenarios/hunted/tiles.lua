-- Random clicks on small fields, and what each way promises whatever the infrared loses.

local RED, YELLOW = "#ff0000", "#ffff00"

---Leaves the middle tile and two or three of its neighbours.
---@param field Device[]
---@return Device[]
local function thinned(field)
  local kept = { table.unpack(field) }
  for _ = 1, math.random(3, 4) do
    table.remove(kept, math.random(2, #kept)):remove()
  end
  return kept
end

---@param field Device[]
---@return Device
local function any_of(field)
  return field[math.random(#field)]
end

---@param field Device[]
---@return integer[]
local function counts_in(field)
  local counts = {}
  for _, tile in ipairs(field) do
    for _, line in ipairs(tile:logs "counted") do
      counts[#counts + 1] = tonumber(line:match "%d+")
    end
  end
  return counts
end

return function(phases, cached, naive, count)
  ---@param ... Device[]
  local function clear_away(...)
    for _, field in ipairs { ... } do
      for _, tile in ipairs(field) do tile:remove() end
    end
  end

  test("cached: one click reaches the whole field, and no tile goes back", { hunt = true }, function()
    clear_away(phases, naive, count)
    local field = thinned(cached)
    wait "20ms"
    for _, tile in ipairs(field) do
      local has_changed = false
      always(tile.name .. " goes from red to yellow, and stays", function()
        has_changed = has_changed or tile.faces.all == YELLOW
        return tile.faces.all == (has_changed and YELLOW or RED)
      end)
    end
    any_of(field):click()
    wait(math.random(300) .. "ms")
    calm()
    within("2s", function()
      for _, tile in ipairs(field) do
        if tile.faces.all ~= YELLOW then return false end
      end
      return true
    end)
  end)

  test("count: no tile is counted twice, and a count in the calm is right", { hunt = true }, function()
    clear_away(phases, cached, naive)
    local field = thinned(count)
    always("no count is greater than the field", function()
      return math.max(0, table.unpack(counts_in(field))) <= #field
    end)
    local function is_at_rest()
      for _, tile in ipairs(field) do
        if tile.faces.all == "#0000ff" then return false end
      end
      return true
    end
    wait "20ms"
    for _ = 1, 2 do
      any_of(field):click()
      wait(math.random(0, 600) .. "ms")
    end
    wait "500ms"
    calm()
    within("15s", is_at_rest)
    wait "100ms" -- for a question that is on its way, since a busy tile takes no click
    within("15s", is_at_rest)
    local root = any_of(field)
    local before = #root:logs()
    root:click()
    within("15s", function() return #root:logs() > before end)
    expect(root:logs()[before + 1], "counted " .. #field)
  end)
end
