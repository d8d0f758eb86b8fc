-- Nerf towers: you shoot at the blue targets, and the computer at a red one

local server = device { name = "server", kind = "tower_server", at = { 0, 0 } }
local red, blue = {}, {}
for side, team in ipairs { red, blue } do
  for number = 1, 3 do
    team[number] = device {
      name = (side == 1 and "red" or "blue") .. number,
      kind = "target",
      at = { (side == 1 and -1 or 1) * (number == 1 and 3 or 2.4), ({ 0, 2, -2 })[number] },
    }
    team[number]:mark("paint", side)
  end
end
local targets = { red[1], red[2], red[3], blue[1], blue[2], blue[3] }

windows { server, red[1], blue[1] }

always("no base loses more than its health", function()
  return server.probe.red_left >= 0 and server.probe.blue_left >= 0
end)

local function all_have_joined()
  for _, target in ipairs(targets) do
    if not server:logged("target " .. target.id .. " joins") then
      return false
    end
  end
  return true
end

---What the person at the server does before a game. Each tower's third target is worth 3.
local function assign_teams()
  for place = #targets, 1, -1 do
    server:assign(targets[place], place <= #red and "red" or "blue", place % 3 == 0 and 3 or 1)
  end
end

play(function()
  red[1]:computer(true)
  -- Under --connect they play on another server, and this waits for ever.
  wait_until(all_have_joined)
  -- A row can be gone again by now, if a person has made the server forget it.
  while not pcall(assign_teams) do
    wait "1s"
  end
  print "The teams are set. Shoot at the blue targets."
end)

demo(function()
  for number, target in ipairs(targets) do
    target:computer(true, 1 + number / 2)
  end
  wait_until(function()
    return server.probe.fallen > 0
  end)
  wait "2s"
end)

local game = {
  server = server,
  red = red,
  blue = blue,
  targets = targets,
  all_have_joined = all_have_joined,
  assign_teams = assign_teams,
}
require "towers/helpers"(game)
require "towers/play_tests"(game)
require "towers/link_tests"(game)
require "hunted/towers"(server, red, blue)
