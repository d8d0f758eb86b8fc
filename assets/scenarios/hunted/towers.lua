-- A random game, and what the protocol promises whatever the network does.

local DARTS = 4 -- at most, on each target, so that no base falls
local KEYS = { "up", "down", "x", "x", "left", "right" }

---@param target Device
---@return integer
local function hits_of(target)
  return #target:logs "hit, reading"
end

---@param team Device[]
---@return integer
local function hits_on(team)
  return hits_of(team[1]) + hits_of(team[2]) + hits_of(team[3])
end

---@param target Device
local function shoot_at(target)
  local darts = math.random(DARTS)
  for _ = 1, darts do
    wait(math.random(0, 1500) .. "ms")
    target:hit()
    -- A knock can loosen its battery.
    if math.random(8) == 1 then
      target:reboot()
    end
  end
  expect(hits_of(target) <= darts, true, "a dart is one hit at most")
end

---@param server Device
---@return string[] teams
---@return integer[] triggers
local function rows_of(server)
  local teams, triggers = {}, {}
  for team, trigger in server.terminal.text:gmatch "\n[> ] [%d.]+ +%d+ (%S+) +%d +(%d+)" do
    teams[#teams + 1], triggers[#triggers + 1] = team, tonumber(trigger)
  end
  return teams, triggers
end

---The server may restart meanwhile, so this goes on until the terminal shows it done.
---@param server Device
local function set_teams(server)
  for _ = 1, 100 do
    within("2min", function()
      return server.probe.online == 6
    end)
    wait "60ms"
    if server:selected() and server:selected().id ~= 2 then
      server:press("up", "up", "up", "up", "up")
    end
    server:press("r", "down", "r", "down", "r", "down", "b", "down", "b", "down", "b")
    if table.concat(rows_of(server), " ") == "red red red blue blue blue" then
      return
    end
    wait "1s"
    local passes = server.passes
    within("1min", function()
      return server.passes ~= passes -- or keys would pile up at a stalled server
    end)
  end
  error("the teams cannot be set:\n" .. server.terminal.text)
end

return function(server, red, blue)
  local targets = { red[1], red[2], red[3], blue[1], blue[2], blue[3] }

  hunt { faults = { "drop", "delay", "outage", "partition", "reboot", "stall" } }

  local function is_settled()
    return server.probe.red == hits_on(red) and server.probe.blue == hits_on(blue)
  end

  local function triggers_agree()
    local _, triggers = rows_of(server)
    for place, target in ipairs(targets) do
      if target.probe.trigger ~= triggers[place] or target.probe.online ~= 1 then
        return false
      end
    end
    return server.probe.online == #targets
  end

  test("in a random game no hit is lost or counted twice", { hunt = true }, function()
    local counted = { red = 0, blue = 0 }
    for name, team in pairs { red = red, blue = blue } do
      always("the " .. name .. " damage only grows, and never beyond the hits", function()
        local before = counted[name]
        counted[name] = server.probe[name] or before
        return counted[name] == before or (counted[name] > before and counted[name] <= hits_on(team))
      end)
    end
    set_teams(server)
    local players = {}
    for place, target in ipairs(targets) do
      players[place] = spawn(shoot_at, target)
    end
    for _ = 1, 6 do
      wait(math.random(0, 1200) .. "ms")
      server:press(KEYS[math.random(#KEYS)])
    end
    for _, player in ipairs(players) do
      player:join()
    end
    calm()
    within("1min", is_settled)
    wait "500ms"
    within("1min", triggers_agree)
  end)
end
