-- A computer that holds a wand. It sees only what the wand shows, and moves it as a person would.

local spells = require "spells"

local FIRST_ATTACK_S = 12 -- time for a newcomer to read the spell book
local ATTACK_EVERY_S = { 11, 15 } -- an attack sooner than 10 s would restart the last one's fuse
local REACTION_MS = { 1500, 5000 }
local NOTICES, CHOOSES_WELL = 0.7, 0.55

---@return string
local function any_element()
  return spells.elements[math.random(#spells.elements)].name
end

---@param wand Device
---@param is_mine fun(): boolean
local function defend(wand, is_mine)
  wait(math.random(table.unpack(REACTION_MS)) .. "ms")
  local hex = spells.elements[wand.probe.hex or 0]
  if hex and is_mine() and math.random() < NOTICES then
    wand:cast(math.random() < CHOOSES_WELL and hex.opposite or any_element(), "ball")
  end
end

---Plays one round, or until the wand is taken away.
---@param wand Device
---@param is_mine fun(): boolean
local function fight(wand, is_mine)
  local attack_at = now() + (wand.data.eager and 1 or FIRST_ATTACK_S)
  local answered = false
  while is_mine() and wand.probe.result == 0 do
    if wand.probe.hex == 0 then
      answered = false
    end
    if wand.probe.hex ~= 0 and not answered then
      answered = true
      defend(wand, is_mine)
    elseif now() >= attack_at and wand.probe.role == 1 then
      wand:cast(any_element(), "wall")
      attack_at = now() + math.random(table.unpack(ATTACK_EVERY_S))
    else
      wait "100ms"
    end
  end
end

---@param wand Device
---@param is_mine fun(): boolean
return function(wand, is_mine)
  while is_mine() do
    if wand.probe.result == 0 and wand.probe.role == 1 then
      fight(wand, is_mine)
    elseif wand.probe.rematch == 2 then
      wait "1s"
      wand.button:click()
    end
    wait "200ms"
  end
end
