-- Two wands on a mesh: you are ada, and the computer plays bo

local ada = device { name = "ada", kind = "wand", at = { 0, 0 } }
local bo = device { name = "bo", kind = "wand", at = { 4, 0 }, heading = 180 }

link.radio:set { profile = "mesh", range = 5.5 }

always("hit points stay from 0 to 3", function()
  return ada.probe.hp >= 0 and ada.probe.hp <= 3 and bo.probe.hp >= 0 and bo.probe.hp <= 3
end)

play(function()
  bo:computer(true)
end)

demo(function()
  ada.data.eager = true
  ada:computer(true)
  wait_until(function()
    return ada.probe.result > 0 and bo.probe.result > 0
  end)
  wait "1s"
end)

-- The tests

local ELEMENTS = { "air", "earth", "fire", "water" }
local NONE, AIR, EARTH, FIRE, WATER = 0, 1, 2, 3, 4
local PLAYING, WON, LOST, DRAW = 0, 1, 2, 3
local DUELLIST, RELAY = 1, 2

---@param device Device
---@param probe string
---@param value integer
---@return fun(): boolean
local function reads(device, probe, value)
  return function()
    return device.probe[probe] == value
  end
end

local function pair_up()
  within("45s", function()
    return ada.probe.opponent == bo.id and bo.probe.opponent == ada.id and link.radio:connects(ada, bo)
  end)
end

---A board that plays alone first listens for the bench.
---@param wand Device
local function await_start(wand)
  within("300ms", function()
    return wand.probe.hp ~= nil
  end)
end

---@param packet Packet
---@return boolean
local function is_attack(packet)
  return packet.fields.type == "attack"
end

---Takes hit points quickly: a ball of the attack's own element lets two through.
---@param attacker Device
---@param victim Device
---@param ball string
local function hurt(attacker, victim, ball)
  local before = victim.probe.hp
  victim:cast(ball, "ball")
  attacker:cast("fire", "wall")
  within("1s", function()
    return victim.probe.hp < before
  end)
end

local function ada_wins()
  hurt(ada, bo, "fire")
  hurt(ada, bo, "air")
  within("1s", reads(ada, "result", WON))
end

test("two wands find each other, and start with 3 hit points", function()
  pair_up()
  for _, wand in ipairs { ada, bo } do
    expect({ wand.probe.hp, wand.probe.hex, wand.probe.defence }, { 3, NONE, NONE })
    expect({ wand.lights[1], wand.lights[2], wand.lights[3] }, { "#ff001e", "#ff001e", "#ff001e" })
  end
end)

test("a pose counts after 150 ms, with a light and a tone", function()
  pair_up()
  wait "1s"
  ada.imu:turn { pitch = 90 }
  during("149ms", reads(ada, "pose", 1))
  within("45ms", reads(ada, "pose", 4))
  expect(ada.lights[12], "#ffffff")
  expect(ada.speaker.hz > 0)
end)

test("a pose that is passed through does not count", function()
  pair_up()
  ada.imu:turn { pitch = 90 }
  wait "100ms"
  ada.imu:turn { pitch = 0 }
  during("1s", reads(ada, "pose", 1))
end)

test("noise on the border of two poses changes nothing", function()
  pair_up()
  ada.imu:turn { pitch = 22.5 }
  during("20s", reads(ada, "pose", 1))
end)

test("poses made by hand cast a spell", function()
  pair_up()
  for _, pose in ipairs { "left", "level", "half up" } do
    ada:pose(pose)
  end
  expect(ada.probe.defence, WATER)
end)

local DAMAGE = {
  air = { air = 2, earth = 0, fire = 1, water = 1 },
  earth = { air = 0, earth = 2, fire = 1, water = 1 },
  fire = { air = 1, earth = 1, fire = 2, water = 0 },
  water = { air = 1, earth = 1, fire = 0, water = 2 },
}
for _, attack in ipairs(ELEMENTS) do
  for number, defence in ipairs(ELEMENTS) do
    local damage = DAMAGE[attack][defence]
    test(attack .. " wall on " .. defence .. " ball does " .. damage .. " damage", function()
      pair_up()
      bo:cast(defence, "ball")
      expect(bo.probe.defence, number)
      ada:cast(attack, "wall")
      within("100ms", reads(bo, "defence", NONE))
      -- The repeats are the same attack, and must not get past the ball that is gone.
      during("11s", function()
        return bo.probe.hp == 3 - damage and bo.probe.hex == NONE and ada.probe.hp == 3
      end)
    end)
  end
end

test("a ball cast after the hex resolves it", function()
  pair_up()
  ada:cast("earth", "wall")
  wait "8s"
  expect(bo.probe.hex, EARTH)
  bo:cast("air", "ball")
  expect({ bo.probe.hp, bo.probe.hex, bo.probe.defence }, { 3, NONE, NONE })
end)

test("a ball stays until it is replaced", function()
  pair_up()
  bo:cast("air", "ball")
  during("60s", reads(bo, "defence", AIR))
  bo:cast("fire", "ball")
  expect(bo.probe.defence, FIRE)
end)

test("an attack is declared for 500 ms, and sent every 100 ms", function()
  pair_up()
  local times = {}
  fault.drop {
    from = ada,
    when = function(packet)
      times[#times + 1] = is_attack(packet) and now() or nil
      return false
    end,
  }
  spawn(ada.cast, ada, "fire", "wall")
  within("1s", reads(ada, "attack", FIRE))
  during("498ms", reads(ada, "attack", FIRE))
  within("5ms", reads(ada, "attack", NONE))
  wait "1s"
  expect(#times, 5)
  for copy = 2, 5 do
    expect_near(times[copy] - times[copy - 1], 0.1, 0.003)
  end
end)

test("a hex brightens, and explodes with a sound after 10 s", function()
  pair_up()
  spawn(ada.cast, ada, "water", "wall")
  within("1s", reads(bo, "hex", WATER))
  local blue = 0
  for _ = 1, 9 do
    during("1110ms", reads(bo, "hp", 3))
    local red, _, brighter = bo.lights:rgb(8)
    expect(brighter > blue and brighter > red)
    blue = brighter
  end
  within("35ms", reads(bo, "hp", 2))
  expect(bo.probe.hex, NONE)
  expect(bo.speaker.hz, 180)
  during("11s", reads(bo, "hp", 2))
end)

test("a new attack replaces the hex and restarts its 10 s", function()
  pair_up()
  ada:cast("air", "wall")
  wait "7s"
  ada:cast("fire", "wall")
  expect(bo.probe.hex, FIRE)
  during("9.8s", reads(bo, "hp", 3))
  within("300ms", reads(bo, "hp", 2))
  during("11s", reads(bo, "hp", 2))
end)

test("attacking does not remove one's own hex", function()
  pair_up()
  ada:cast("air", "wall")
  bo:cast("fire", "wall")
  expect({ ada.probe.hex, bo.probe.hex }, { FIRE, AIR })
end)

test("a late copy of an older attack is ignored", function()
  pair_up()
  fault.duplicate { from = ada, when = is_attack, count = 1, by = "3s" }
  ada:cast("air", "wall")
  ada:cast("fire", "wall")
  during("5s", reads(bo, "hex", FIRE))
end)

test("damaged packets are ignored", function()
  pair_up()
  local damage = fault.corrupt { from = ada }
  ada:cast("air", "wall")
  during("1s", reads(bo, "hex", NONE))
  damage:stop()
  ada:cast("air", "wall")
  within("100ms", reads(bo, "hex", AIR))
end)

test("both wands show the result, and spells then fizzle", function()
  pair_up()
  ada_wins()
  expect({ bo.probe.hp, bo.probe.result }, { 0, LOST })
  bo:cast("fire", "wall")
  bo:wait_log("fizzles", "100ms")
  wait "2s"
  expect({ ada.probe.hex, ada.lights[8], bo.lights[8] }, { NONE, "#c89500", "#c80017" })
end)

test("both out is a draw", function()
  pair_up()
  hurt(ada, bo, "fire")
  hurt(bo, ada, "fire")
  ada:cast("air", "wall")
  bo:cast("air", "wall")
  within("10s", reads(bo, "hp", 0))
  expect(ada.probe.result, PLAYING)
  within("2s", function()
    return ada.probe.result == DRAW and bo.probe.result == DRAW
  end)
end)

test("a rematch needs both, and voids older attacks", function()
  pair_up()
  fault.duplicate { from = ada, when = is_attack, by = "10s" }
  ada.button:click()
  ada_wins()
  bo.button:click()
  during("2s", reads(bo, "round", 1))
  ada.button:click()
  within("1s", function()
    return ada.probe.round == 2 and bo.probe.round == 2
  end)
  during("25s", function()
    return bo.probe.hp == 3 and bo.probe.hex == NONE and ada.probe.result == PLAYING
  end)
  hurt(bo, ada, "air")
end)

for _, profile in ipairs { "plain", "espnow", "mesh" } do
  test("a duel ends in agreement with 30 % loss on " .. profile, function()
    link.radio:set { profile = profile, loss = 0.3 }
    pair_up()
    ada:computer(true)
    bo:computer(true)
    within("30min", function()
      return ada.probe.result > 0 and bo.probe.result > 0
    end)
    wait "60s"
    expect(link.radio.lost > 20)
    expect({ ada.probe.foe_hp, bo.probe.foe_hp }, { bo.probe.hp, ada.probe.hp })
    expect(({ LOST, WON, DRAW })[ada.probe.result], bo.probe.result)
    expect(#bo:logs "hexed" <= #ada:logs "wall" - #ada:logs "hexed")
  end)
end

test("the last copy of an attack is enough", function()
  pair_up()
  fault.drop { from = ada, when = is_attack, count = 4 }
  ada:cast("fire", "wall")
  expect(bo.probe.hex, NONE)
  within("450ms", reads(bo, "hex", FIRE))
end)

test("a third wand relays between two that are out of range", function()
  bo:move { at = { 10, 0 } }
  local relay = device { name = "cy", kind = "wand", at = { 5, 0 } }
  pair_up()
  hurt(ada, bo, "air")
  expect({ relay.probe.role, relay.probe.hp, relay.probe.hex }, { RELAY, 3, NONE })
  relay:cast("fire", "wall")
  relay:wait_log("no opponent", "100ms")
  relay:power_off()
  ada:cast("fire", "wall")
  during("15s", reads(bo, "hex", NONE))
  relay:power_on()
  within("90s", function()
    return link.radio:connects(ada, bo)
  end)
  hurt(bo, ada, "air")
end)

test("a latecomer with a lower id does not break up a duel", function()
  link.radio:set { profile = "plain" }
  ada:power_off()
  local cy = device { name = "cy", kind = "wand", at = { 2, 1 } }
  within("2s", reads(bo, "opponent", cy.id))
  hurt(cy, bo, "air")
  ada:power_on()
  within("2s", reads(ada, "role", RELAY))
  during("10s", reads(bo, "opponent", cy.id))
end)

test("hit points survive a reboot in mid-duel", function()
  pair_up()
  hurt(ada, bo, "fire")
  bo:reboot()
  expect(bo.probe.hp, nil)
  await_start(bo)
  expect({ bo.probe.role, bo.probe.hp }, { DUELLIST, 1 })
  pair_up()
  hurt(ada, bo, "air")
  within("1s", reads(ada, "result", WON))
end)

test("attacks are told apart across the sender's reboot", function()
  link.radio:set { profile = "plain" }
  pair_up()
  fault.duplicate { from = ada, when = is_attack, count = 1, by = "3s" }
  ada:cast("air", "wall")
  ada:reboot()
  await_start(ada)
  ada:cast("fire", "wall")
  during("5s", reads(bo, "hex", FIRE))
end)

test("a copy does not hex a wand that has rebooted since the first", function()
  link.radio:set { profile = "plain" }
  pair_up()
  hurt(ada, bo, "air")
  bo:reboot()
  await_start(bo)
  during("2s", function()
    return bo.probe.hex == NONE and bo.probe.hp == 2
  end)
end)

test("the timers hold across the wrap of millis()", function()
  link.radio:set { profile = "plain" }
  await_start(bo)
  bo:power_off()
  local old = device { name = "old", kind = "wand", at = { 2, 0 }, wraps_in = "8s", drift = 50 }
  within("5s", reads(ada, "opponent", old.id))
  ada:cast("fire", "wall")
  during("9.8s", reads(old, "hp", 3))
  within("300ms", reads(old, "hp", 2))
end)

require "hunted/duel"(ada, bo)
