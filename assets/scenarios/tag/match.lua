-- A match of red against blue, and its referee. Guns keep no score, so the referee reads their probes.

local computer = require "computer"
local crowd = require "crowd"
local field = require "field"

local match = {}

local COUNTDOWN_S = 8
local TEAM_NAMES = { [0] = "Red", "Blue" }
local GUN, GRENADE = 0xE0, 0x30 -- as senders
local RIFLE, STUNNER, CANNON = 0, 1, 2
local WEAPONS = { RIFLE, RIFLE, RIFLE, CANNON, RIFLE, RIFLE, RIFLE, STUNNER }
local MOST_ROWS = 32

---@class Entrant a gun, as the referee last saw it
---@field gun Device
---@field at number[]
---@field team integer
---@field health integer
---@field tags integer
---@field outs integer
---@field outs_probe integer

---@class Match
---@field field Field
---@field goal integer
---@field entrants Entrant[]
---@field cells table<integer, Entrant[]>
---@field bases table<integer, Device>
---@field packs table<string, table<integer, Device>>
---@field grenades Device[]
---@field score table<integer, integer>
---@field is_on boolean

---@param self Match
---@param owner string
---@param team 0|1
---@return Device
local function add_grenade(self, owner, team)
  local at = self.field:place(team, { -13 + #self.grenades // 2, -10 })
  self.grenades[#self.grenades + 1] = device { name = owner .. "_grenade", kind = "grenade", at = at }
  return self.grenades[#self.grenades]
end

---@param self Match
---@param prefix string
---@param team 0|1
local function furnish(self, prefix, team)
  local name = prefix .. TEAM_NAMES[team]:lower()
  self.bases[team] = device { name = name .. "_base", kind = "base", at = self.field:place(team, field.BASE) }
  spawn(self.bases[team].serve, self.bases[team], team)
  for what, at in pairs(field.PACKS) do
    local pack = device { name = name .. "_" .. what, kind = "pack", at = self.field:place(team, at) }
    self.packs[what][team] = pack
    spawn(pack.fill, pack, what)
  end
  add_grenade(self, name, team)
end

---Builds the field, and fills the teams up with computer players. Guns take turns at red and blue.
---Those that are given get a grenade each, and the others share their team's.
---@param options { guns: Device[]?, count: integer?, goal: integer?, origin: number[]?, prefix: string? }
---@return Match
function match.new(options)
  local self = setmetatable({
    field = field.build(options.origin or { 0, 0 }),
    goal = options.goal or 50,
    entrants = {},
    bases = {},
    packs = { health = {}, ammo = {} },
    grenades = {},
    score = { [0] = 0, 0 },
    is_on = false,
  }, { __index = match })
  local prefix = options.prefix or ""
  furnish(self, prefix, 0)
  furnish(self, prefix, 1)
  for index = 0, (options.count or 32) - 1 do
    local team, gun = index % 2, (options.guns or {})[index + 1]
    local grenade = gun and add_grenade(self, gun.name, team) or self.grenades[team + 1]
    if not gun then
      gun = device { name = prefix .. TEAM_NAMES[team]:lower() .. index // 2 + 1, kind = "gun" }
      gun:computer(true)
    end
    gun:preset { id = index % 32, team = team, gun_type = WEAPONS[index // 2 % #WEAPONS + 1] }
    gun.data.grenade = grenade
    self.entrants[index + 1] = { gun = gun, at = gun.at, team = team, health = 0, tags = 0, outs = 0, outs_probe = 0 }
    spawn(computer, self, self.entrants[index + 1])
  end
  return self
end

---The nearest gun with the ID that tagged it out, or whoever threw that grenade.
---@param self Match
---@param victim Entrant
---@return Entrant?
local function find_tagger(self, victim)
  local sender, thrower = victim.gun.probe.hit_by, nil
  for _, grenade in ipairs(self.grenades) do
    thrower = GRENADE + grenade.id % 16 == sender and grenade.data.thrower or thrower
  end
  local tagger, least = nil, math.huge
  for _, other in ipairs(self.entrants) do
    local square = (other.at[1] - victim.at[1]) ^ 2 + (other.at[2] - victim.at[2]) ^ 2
    if (other.gun == thrower or other.gun.probe.id == sender - GUN) and square < least then
      tagger, least = other, square
    end
  end
  return tagger
end

---@param self Match
---@param entrant Entrant
local function watch(self, entrant)
  local probe = entrant.gun.probe
  entrant.at, entrant.team, entrant.health = entrant.gun.at, probe.team or entrant.team, probe.health or 0
  local outs = probe.outs or 0
  if outs > entrant.outs_probe and self.is_on then
    entrant.outs = entrant.outs + 1
    local tagger = find_tagger(self, entrant)
    if tagger and tagger.team ~= entrant.team then
      tagger.tags = tagger.tags + 1
      self.score[tagger.team] = (self.score[tagger.team] or 0) + 1
    end
  end
  entrant.outs_probe = outs
end

---@param self Match
---@param title string
local function show(self, title)
  local ranked = table.move(self.entrants, 1, #self.entrants, 1, {})
  table.sort(ranked, function(a, b)
    return a.tags > b.tags
  end)
  local board = { title = title, { "player", "team", "tags", "outs", "health" } }
  for place = 1, math.min(#ranked, MOST_ROWS) do
    local each = ranked[place]
    local name = each.gun.data.computer and each.gun.name or "▶ " .. each.gun.name
    board[place + 1] = { name, TEAM_NAMES[each.team] or each.team, each.tags, each.outs, each.health > 0 and each.health or "out" }
  end
  scoreboard(board)
end

---Puts everyone behind their own lines, with a fresh gun.
---@param self Match
local function line_up(self)
  self.score = { [0] = 0, 0 }
  local ranks = (#self.entrants + 1) // 2
  for number, entrant in ipairs(self.entrants) do
    local side, rank = (number - 1) % 2, (number - 1) // 2
    local y = ((rank + ranks // 2) % ranks + 0.5) / ranks * 20 - 10
    entrant.gun:move { at = self.field:place(side, { -11 - rank % 2 * 2, y }), heading = side * 180 }
    entrant.gun:reboot()
    entrant.tags, entrant.outs = 0, 0
  end
end

---@param self Match
---@return integer? team
local function find_winner(self)
  local leader = self.score[0] > self.score[1] and 0 or 1
  return self.score[0] ~= self.score[1] and self.score[leader] >= self.goal and leader or nil
end

---@param self Match
local function referee(self)
  wait "250ms"
  for _, entrant in ipairs(self.entrants) do
    watch(self, entrant)
  end
  self.cells = crowd.sort(self.entrants)
end

---Plays from the line-up until a team leads with the goal or more.
---@param self Match
---@return integer team
function match.play(self)
  line_up(self)
  for quarter = 4 * COUNTDOWN_S, 1, -1 do
    referee(self)
    show(self, ("First to %d, in %d s"):format(self.goal, (quarter + 3) // 4))
  end
  self.is_on = true
  while not find_winner(self) do
    referee(self)
    show(self, ("Red %d : %d Blue, to %d"):format(self.score[0], self.score[1], self.goal))
  end
  self.is_on = false
  local winner = find_winner(self)
  local verdict = ("%s wins, %d : %d"):format(TEAM_NAMES[winner], self.score[winner], self.score[1 - winner])
  show(self, verdict)
  print(verdict)
  return winner
end

return match
