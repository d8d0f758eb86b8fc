-- Blinks tiles: three ways to spread a click over a field, and one to count the field

local GAMES = "../../firmware-shared/tiles/"

---@param game string
---@param cell integer[]
---@return Device[]
local function field_of(game, cell)
  return tiles { name = game, firmware = GAMES .. game, count = 7, cell = cell }
end

local phases, cached = field_of("phases", { 0, 0 }), field_of("cached", { 4, 0 })
local naive, count = field_of("naive", { 2, -4 }), field_of("count", { 6, -4 })

demo(function()
  wait "1s"
  for _, field in ipairs { phases, cached, naive, count } do
    field[2]:click()
    wait "1s"
  end
end)

-- The tests

local RED, YELLOW, GREEN, CYAN = "#ff0000", "#ffff00", "#00ff00", "#00ffff"
local FAR = { 0, 40 }

---@param field Device[]
---@param color string
---@return fun(): boolean
local function all_show(field, color)
  return function()
    for _, tile in ipairs(field) do
      if tile.faces.all ~= color then return false end
    end
    return true
  end
end

---@param field Device[]
---@param color string
local function settles_on(field, color)
  within("2s", all_show(field, color))
  during("1s", all_show(field, color))
end

---Leaves only this field on the table, and waits until its tiles know each other.
---@param field Device[]
---@return Device[]
local function alone(field)
  for _, other in ipairs { phases, cached, naive, count } do
    for _, tile in ipairs(other == field and {} or other) do tile:remove() end
  end
  wait "500ms"
  return field
end

---A new field of that game, into which its first tile moves. That is the one to put on a board.
---@param field Device[]
---@param layout string
---@param size integer
---@return Device[]
local function rebuilt(field, layout, size)
  local made = tiles { like = field[1], layout = layout, count = size, cell = { 0, 20 }, shuffled = true }
  local cell = made[1]:cell()
  made[1]:remove()
  made[1] = field[1]
  made[1]:drag { to = cell }
  for i = 2, #field do field[i]:remove() end
  alone(field)
  return made
end

for name, field in pairs { phases = phases, cached = cached } do
  test(name .. ": each click moves the whole field on", function()
    alone(field)
    for i, color in ipairs { YELLOW, GREEN, CYAN, RED } do
      field[i]:click()
      settles_on(field, color)
    end
  end)

  test(name .. ": two clicks at once count as one", function()
    local line = rebuilt(field, "line", 8)
    line[1].button:click()
    line[8].button:click()
    settles_on(line, YELLOW)
  end)

  test(name .. ": a click goes round a ring once", function()
    local ring = rebuilt(field, "ring", 12)
    ring[1]:click()
    settles_on(ring, YELLOW)
  end)

  test(name .. ": a click gets through when a tenth of the packets is lost", function()
    link.faces:set { loss = 0.1 }
    alone(field)[1]:click()
    within("3s", all_show(field, YELLOW))
  end)
end

---@param tile Device
local function click_while_away(tile)
  local home = tile:cell()
  tile:drag { to = FAR }
  wait "500ms"
  tile:click()
  tile:drag { to = home }
end

test("phases: parts that rejoin keep their own modes, until the next click", function()
  click_while_away(alone(phases)[1])
  during("2s", function() return phases[1].faces.all == YELLOW and phases[2].faces.all == RED end)
  phases[1]:click()
  settles_on(phases, GREEN)
end)

test("phases: two waves of different modes leave the field split", function()
  local line = rebuilt(phases, "line", 8)
  click_while_away(line[1])
  wait "1s"
  line[1].button:click()
  line[8].button:click()
  wait "2s"
  during("1s", function() return line[1].faces.all == GREEN and line[8].faces.all == YELLOW end)
end)

test("cached: a part that changed while it was away changes the rest", function()
  click_while_away(alone(cached)[1])
  settles_on(cached, YELLOW)
end)

test("cached: a new tile follows the field, since its own 0 is no news", function()
  alone(cached)[2]:click()
  settles_on(cached, YELLOW)
  local new = tiles { like = cached[1], count = 1, cell = FAR }[1]
  new:snap { to = cached[2], face = 0 }
  settles_on({ new, table.unpack(cached) }, YELLOW)
end)

test("naive: the old mode comes back", function()
  alone(naive)[1].button:click()
  within("1s", function() return naive[1].faces.all == YELLOW end)
  within("1s", function() return naive[1].faces.all == RED end)
end)

for _, layout in ipairs { "cluster", "line", "ring", "blob" } do
  test("count: every tile of a " .. layout .. " answers once", function()
    local field = rebuilt(count, layout, 14)
    field[1]:click()
    expect(field[1]:wait_log("counted", "10s"), "counted 14")
  end)
end

test("count: lost packets make it slower, and no less right", function()
  link.faces:set { loss = 0.2 }
  alone(count)[1]:click()
  expect(count[1]:wait_log("counted", "20s"), "counted 7")
end)

test("count: of two clicks at once, one counts all; a tile that left is not counted", function()
  alone(count)
  count[2].button:click()
  count[5].button:click()
  wait "5s"
  expect(count[2]:logs()[1] or count[5]:logs()[1], "counted 7")
  count[3]:remove()
  count[1]:click()
  expect(count[1]:wait_log("counted", "5s"), "counted 6")
end)

require "hunted/tiles"(phases, cached, naive, count)
