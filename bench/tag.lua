-- Five minutes of laser tag between computer players: one match, ten side by side, and ten times the
-- guns on one field. docs/tag.md has the command that times each.

local match = require "../assets/scenarios/tag/match"

local FIELD_EVERY_M = 30

---@param fields integer
---@param guns integer on each
local function measure(fields, guns)
  local games = {}
  for number = 1, fields do
    local origin = { (number - 1) % 4 * FIELD_EVERY_M, (number - 1) // 4 * FIELD_EVERY_M }
    games[number] = match.new { count = guns, goal = math.maxinteger, origin = origin, prefix = "f" .. number .. "_" }
    spawn(games[number].play, games[number])
  end
  wait "5min"
  local tags = 0
  for _, game in ipairs(games) do
    expect(game.score[0] > 50 and game.score[1] > 50)
    tags = tags + game.score[0] + game.score[1]
  end
  print("frames", link.infrared.sent, "received", link.infrared.received, "lost", link.infrared.lost, "tags", tags)
end

test("usual", function()
  measure(1, 32)
end)

test("ten fields", function()
  measure(10, 32)
end)

test("one crowd", function()
  measure(1, 320)
end)
