-- The Nerf towers' server: a terminal, a voice, and two towers with lights and confetti

local look = require "tower/server_look"

local ARROWS = { up = true, down = true, left = true, right = true }
local TEAMS, TEAM_KEYS = { "red", "blue", "none" }, { "r", "b", "u" }
local MOST_ROWS = 250

local verbs = {}

---Presses keys at the terminal: letters, or "up", "down", "left" and "right".
---@param server Device
---@param ... string
function verbs.press(server, ...)
  for _, key in ipairs { ... } do
    if ARROWS[key] then
      server.terminal:arrow(key)
    else
      server.terminal:type(key)
    end
    wait "1ms"
  end
end

---@class TowerRow
---@field address string
---@field id integer? nil for a plain target
---@field team string
---@field worth integer
---@field trigger integer
---@field hits integer
---@field lockout string

---The selected row, as the terminal shows it.
---@param server Device
---@return TowerRow?
function verbs.selected(server)
  local address, id, team, worth, trigger, hits, lockout =
    server.terminal.text:match "\n> (%S+) +(%S+) (%S+) +(%d) +(%d+) +(%d+) +([^\n]+)"
  return address
    and {
      address = address,
      id = tonumber(id),
      team = team == "-" and "none" or team,
      worth = tonumber(worth),
      trigger = tonumber(trigger),
      hits = tonumber(hits),
      lockout = lockout,
    }
end

---Moves the selection to a target that has joined, and returns its row.
---@param server Device
---@param target Device
---@return TowerRow
function verbs.select(server, target)
  server:press " " -- any key brings the terminal up to date
  for _ = 1, MOST_ROWS do
    local row = server:selected()
    if row and row.id == target.id then
      return row
    end
    server:press(row and row.id and row.id < target.id and "down" or "up")
  end
  error(target.name .. " has not joined " .. server.name, 2)
end

---Gives a target its team and its worth, by the keys.
---@param server Device
---@param target Device
---@param team string "red", "blue" or "none"
---@param worth integer? 1 or 3
function verbs.assign(server, target, team, worth)
  local key = TEAM_KEYS[one_of(team, TEAMS, "team")]
  if worth ~= nil and worth ~= 1 and worth ~= 3 then
    mistake "a target is worth 1 or 3 points"
  end
  if server:select(target).worth ~= (worth or 1) then
    server:press "w"
  end
  server:press(key)
end

local controls = {}
for _, control in ipairs {
  { "Up", "Select the target above" },
  { "Down", "Select the target below" },
  { "Left", "Lower its trigger" },
  { "Right", "Raise its trigger" },
  { "R", "It is red" },
  { "B", "It is blue" },
  { "U", "It has no team" },
  { "W", "It is worth 1 or 3" },
  { "X", "Clear its hits" },
  { "F", "Forget it, if it is offline" },
  { "G", "Next goal" },
  { "P", "Pause or resume" },
  { "N", "New game" },
} do
  controls[#controls + 1] = {
    key = control[1],
    label = control[2],
    run = function(server)
      server:press(control[1]:lower())
    end,
  }
end

local parts = { terminal = terminal { columns = 64, rows = 15 }, voice = speech {} }
for side, team in ipairs { "red", "blue" } do
  for place, output in ipairs { "green", "amber", "red", "confetti" } do
    parts[team .. "_" .. output] = led { pin = 4 * side + place - 3 }
  end
end

return {
  firmware = { "../../firmware-shared/tower/server", "../../firmware-shared/tower/protocol.c" },
  board = "pc",
  parts = parts,
  verbs = verbs,
  decode = require "tower/protocol",
  controls = controls,
  hint = "Keys go to the terminal. A hit on a red target damages the red base.",
  size = look.size,
  drawing = look.drawing,
  icon = look.icon,
}
