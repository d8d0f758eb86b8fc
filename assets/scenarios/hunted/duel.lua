-- A random duel, and what its rules promise whatever the radio does.

local ELEMENTS = { "air", "earth", "fire", "water" }
local PLAYING, WON, LOST, DRAW = 0, 1, 2, 3
local MIRRORED = { [PLAYING] = PLAYING, [WON] = LOST, [LOST] = WON, [DRAW] = DRAW }
local MOVES = 8

---Most spells are of fire, which hurts most, so that duels end and rematches begin.
---@param wand Device
local function duel(wand)
  for _ = 1, MOVES do
    wait(math.random(0, 300) .. "ms")
    if wand.probe.result ~= PLAYING and math.random(4) > 1 then
      wand.button:click()
    else
      local form = wand.probe.defence == 0 and math.random(4) > 1 and "ball" or "wall"
      wand:cast(math.random(3) > 1 and "fire" or ELEMENTS[math.random(4)], form)
    end
  end
end

---@param wand Device
---@param foe Device
local function watch(wand, foe)
  local last = { round = 1, hp = 3, result = PLAYING }
  always(wand.name .. " regains no hit point, and keeps a win or a draw, until a rematch", function()
    local before, probe = last, wand.probe
    if not probe.round then
      return true
    end
    last = { round = probe.round, hp = probe.hp, result = probe.result }
    if last.round ~= before.round then
      return last.round == before.round + 1 and math.min(#wand:logs "rematch", #foe:logs "rematch") >= before.round
    end
    local is_final = before.result == WON or before.result == DRAW
    return last.hp <= before.hp and (last.result == before.result or not is_final)
  end)
  always(wand.name .. " thinks no worse of the foe than is true", function()
    return not wand.probe.round or wand.probe.round ~= foe.probe.round or wand.probe.foe_hp >= foe.probe.hp
  end)
end

---Each hex is one of the foe's walls, in their order, and none serves twice.
---@param wand Device
---@param foe Device
local function expect_each_attack_once(wand, foe)
  local walls, place = foe:logs "casts", 0
  for _, line in ipairs(wand:logs "hexed by") do
    repeat
      place = place + 1
      expect(walls[place] ~= nil, true, wand.name .. " was " .. line .. " once too often")
    until walls[place] == line:gsub("hexed by", "casts")
  end
end

return function(ada, bo)
  hunt { faults = { "drop", "delay", "duplicate", "reorder", "corrupt", "partition", "reboot", "stall" } }

  local function are_paired()
    return ada.probe.opponent == bo.id and bo.probe.opponent == ada.id
  end

  local function agree()
    local a, b = ada.probe, bo.probe
    return are_paired()
      and a.round == b.round
      and a.foe_hp == b.hp
      and b.foe_hp == a.hp
      and MIRRORED[a.result] == b.result
      and (a.rematch & 1 == 0 or b.rematch & 2 ~= 0)
      and (b.rematch & 1 == 0 or a.rematch & 2 ~= 0)
  end

  test("in a random duel each attack counts once, and both agree on the result", { hunt = true }, function()
    link.radio:set { join = "200ms" }
    watch(ada, bo)
    watch(bo, ada)
    wait_until(are_paired, "9s")
    together(function()
      duel(ada)
    end, function()
      duel(bo)
    end)
    calm()
    wait "1s"
    within("2min", agree)
    expect_each_attack_once(ada, bo)
    expect_each_attack_once(bo, ada)
  end)
end
