-- A random shoot-out beside a base and a programmer, and what holds whatever the infrared does.

local DAMAGE = { [0] = 10, 5, 30 } -- by gun type
local STARTING_HEALTH = 30
local GUN = 0xE0

---@param gun Device
local function shoot(gun)
  for _ = 1, 6 do
    wait(math.random(100, 900) .. "ms")
    gun[math.random(12) == 1 and "reloader" or "trigger"]:click()
  end
end

---Gives a gun the ID 10, 20 or 30, or 0 if the programmer restarts meanwhile.
---@param programmer Device
local function program(programmer)
  for _ = 1, math.random(3) do
    programmer.ten_more:click()
  end
  wait(math.random(300, 3000) .. "ms")
  programmer.send:click()
end

---@param gun Device
---@param foe Device
---@param programmer Device
local function watch(gun, foe, programmer)
  local own, probe, last, id = gun.data, gun.probe, nil, gun.id
  fault.drop {
    from = gun,
    to = foe,
    when = function()
      own.shots = own.shots + 1
      return false
    end,
  }
  always(gun.name .. " is changed only by what was really sent", function()
    local before = last
    last = probe.id and { health = probe.health, ammo = probe.ammo, hits = probe.hits }
    if not last then
      return true
    end
    if probe.id ~= id then
      id = probe.id
      own.senders[GUN + id] = true
      expect(programmer:logged("sends id " .. id), true, "the ID was sent")
      expect(id ~= gun.id, true, "a new ID outlasts a reboot")
      return true
    end
    expect({ probe.team, probe.mode, probe.gun_type }, { 0, 0, own.type }, "its options")
    if before and last.ammo < before.ammo then
      expect(before.health > 0 or last.health > 0, true, "a gun that is out cannot fire")
    end
    if before and last.hits > before.hits then
      own.hits = own.hits + last.hits - before.hits
      expect(foe.data.senders[probe.hit_by], true, "the shot was the foe's")
      expect(own.hits <= foe.data.shots, true, "a shot counts once")
      local damage = DAMAGE[foe.data.type]
      -- A respawn may have come in the same pass.
      return last.health == math.max((before.health > 0 and before.health or STARTING_HEALTH) - damage, 0)
    end
    return not before or last.health >= math.min(before.health, STARTING_HEALTH)
  end)
end

return function(ada, bo, programmer)
  hunt { faults = { "drop", "corrupt", "reboot" } }

  test("in a random shoot-out a damaged frame changes no gun, and a shot counts once", { hunt = true }, function()
    for _, gun in ipairs { ada, bo } do
      gun.data.type, gun.data.shots, gun.data.hits = math.random(0, 2), 0, 0
      gun.data.senders = { [GUN + gun.id] = true }
      gun:preset { gun_type = gun.data.type, starting_health = STARTING_HEALTH }
    end
    local base = device { name = "base", kind = "base", at = { 2, 1 } }
    programmer:move { at = { -0.4, 0 }, heading = 0 }
    wait "10ms"
    watch(ada, bo, programmer)
    watch(bo, ada, programmer)
    spawn(program, programmer)
    local other = spawn(shoot, bo)
    shoot(ada)
    other:join()
    calm()
    within("6s", function()
      return ada.probe.health > 0 and bo.probe.health > 0 and ada.probe.respawn + bo.probe.respawn == 0
    end)
    base:power_off()
    wait "3.5s" -- for stuns, reloads and the programmer
    local gun, foe = ada, bo
    if ada.probe.health == 0 then
      gun, foe = bo, ada
    end
    local expected = foe.probe.hits + (gun.probe.health > 0 and foe.probe.health > 0 and 1 or 0)
    gun:fire()
    expect(foe.probe.hits, expected)
  end)
end
