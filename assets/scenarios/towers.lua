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

-- The tests

local RED, BLUE = 1, 2

---@param device Device
---@param probe string
---@param value integer
---@return fun(): boolean
local function reads(device, probe, value)
  return function()
    return device.probe[probe] == value
  end
end

---@param display Part
---@param text string
---@return fun(): boolean
local function shows(display, text)
  return function()
    return display.text:find(text, 1, true) ~= nil
  end
end

---Leaves red1's row selected.
local function set_up()
  within("20s", all_have_joined)
  assign_teams()
  wait "100ms"
end

---A dart, and the time for the server to hear of it.
---@param target Device
local function score(target)
  within("1.1s", reads(target, "locked", 0))
  target:hit()
  wait "100ms"
end

---A plain target, with its row selected.
---@param key string
---@return Client
local function plain_target(key)
  local client = link.tcp:connect(server, 9000)
  wait "10ms"
  for _ = 1, server.probe.online do
    server:press "down"
  end
  server:press(key)
  return client
end

---@param client Client
---@param bytes string
local function send_all(client, bytes)
  local sent = 0
  while sent < #bytes and not client.closed do
    sent = sent + client:write(bytes:sub(sent + 1, sent + 4000))
    wait "1ms"
  end
end

test("targets join, and each has a row", function()
  set_up()
  expect(server.probe.online, 6)
  expect(
    server:select(blue[3]),
    { address = "10.0.0.7", id = 7, team = "blue", worth = 3, trigger = 333, hits = 0, lockout = "-" }
  )
  expect({ red[1].oled:row(3), red[1].oled:row(4) }, { "hits 0", "online" })
end)

test("a hit damages its own base by the target's worth, and is spoken", function()
  set_up()
  score(red[1])
  expect({ server.probe.red, server.probe.blue, server.voice.caption }, { 1, 0, "Red target hit!" })
  score(blue[3])
  expect({ server.probe.red, server.probe.blue, server.voice.caption }, { 1, 3, "Blue target hit!" })
end)

test("a soft dart shows on the OLED, and is no hit", function()
  set_up()
  red[1]:hit(250)
  during("100ms", reads(red[1], "hits", 0))
  expect_near(tonumber(red[1].oled:row(1):match "^read (%d+)  trig 333$"), 235, 25)
  expect({ red[1].oled:pixel(20, 11), red[1].oled:pixel(38, 11), red[1].oled:pixel(41, 8) }, { true, false, true })
end)

test("a hit locks the target out for 1 s", function()
  set_up()
  red[1]:hit(4000)
  wait "450ms"
  expect(red[1].oled:row(3), "hits 1  wait 0.6s")
  expect(server:selected().lockout, "0.6 s")
  red[1]:hit()
  during("510ms", reads(red[1], "locked", 1))
  within("35ms", reads(red[1], "locked", 0))
  expect(red[1].probe.hits, 1)
  red[1]:hit()
  expect(red[1].probe.hits, 2)
end)

test("no dart is missed while the OLED is drawn or the server is sought", function()
  wait "1ms"
  server:power_off()
  wait "20ms"
  for dart = 1, 10 do
    wait(dart * 1100 .. "us")
    red[1]:hit(420)
    expect(red[1].probe.hits, dart)
    wait "1s"
  end
  expect(red[1].oled:row(4), "seeking the server")
end)

test("up and down select, and stop at the ends", function()
  set_up()
  server:press "up"
  expect(server:selected().id, red[1].id)
  server:press "down"
  expect(server:selected().id, red[2].id)
  server:press("down", "down", "down", "down", "down", "up")
  expect(server:selected().id, blue[2].id)
end)

test("left and right change the trigger, within the ADC's range", function()
  set_up()
  for _, step in ipairs { { "right", 2, 353 }, { "right", 80, 1023 }, { "left", 88, 143 } } do
    for _ = 1, step[2] do
      server:press(step[1])
    end
    within("200ms", reads(red[1], "trigger", step[3]))
    expect(server:selected().trigger, step[3])
  end
  red[1]:hit(250)
  expect({ red[1].probe.hits, red[2].probe.trigger }, { 1, 333 })
  for _ = 1, 20 do
    server:press "left"
  end
  expect(server:selected().trigger, 3)
end)

test("r, b and u set the team, and w the worth", function()
  set_up()
  server:press("b", "w")
  score(red[1])
  expect({ server.probe.red, server.probe.blue }, { 0, 3 })
  server:press("R", "w")
  score(red[1])
  expect({ server.probe.red, server.probe.blue }, { 1, 3 })
  server:press "u"
  score(red[1])
  expect({ server.probe.red, server.probe.blue, server:selected().hits, server.voice.count }, { 1, 3, 3, 2 })
end)

test("x clears a target's hits, and not the damage", function()
  set_up()
  score(red[1])
  server:press "x"
  within("200ms", reads(red[1], "hits", 0))
  expect({ server:selected().hits, server.probe.red }, { 0, 1 })
  score(red[1])
  expect({ red[1].probe.hits, server:selected().hits, server.probe.red }, { 1, 1, 2 })
end)

test("g steps the goal from 10 to 100", function()
  set_up()
  for _, goal in ipairs { 30, 40, 50, 60, 70, 80, 90, 100, 10, 20 } do
    server:press "g"
    expect(server.probe.goal, goal)
  end
end)

test("p pauses all targets, and whatever still comes scores nothing", function()
  set_up()
  server:press "p"
  local plain = plain_target "r"
  expect(plain:read(), "D3600000;")
  plain:write "H:1;"
  blue[1]:reboot()
  wait "200ms"
  red[1]:hit()
  blue[1]:hit()
  expect({ red[1].probe.hits, blue[1].probe.hits, server.probe.red }, { 0, 0, 0 })
  expect(server:selected().lockout, "paused")
  wait "200ms"
  server:press "p"
  score(red[1])
  expect({ server.probe.red, plain:read() }, { 1, "D0;" })
end)

test("a whole game: lights, announcements 1.5 s after the hit, confetti, and n", function()
  set_up()
  local plain = plain_target "r"
  local words = {
    [10] = "red base 50 percent",
    [14] = "red base 30 percent",
    [18] = "red base 10 percent",
    [20] = "red base has fallen, game over!",
  }
  for damage = 1, 20 do
    plain:write "H;"
    within("5ms", reads(server, "red", damage))
    expect(
      { server.red_green.on, server.red_amber.on, server.red_red.on, server.red_confetti.on },
      { damage < 10, damage >= 10 and damage < 18, damage >= 18, damage == 20 }
    )
    if words[damage] then
      during("1495ms", function()
        return server.voice.caption == "Red target hit!"
      end)
      wait "10ms"
      expect(server.voice.caption, words[damage])
    end
  end
  score(blue[1])
  expect({ server.probe.fallen, server.probe.blue, server.voice.count }, { RED, 0, 24 })
  expect({ server.blue_green.on, server.blue_confetti.on }, { true, false })
  expect(shows(server.terminal, "BLUE WINS")())

  server:press "n"
  within("200ms", reads(blue[1], "hits", 0))
  expect({ server.probe.fallen, server.probe.red, server.red_green.on, server.red_confetti.on }, { 0, 0, true, false })
  score(blue[1])
  expect(server.probe.blue, 1)
end)

test("confetti falls for 10 s, and not again after a restart", function()
  set_up()
  plain_target("b"):write(("H;"):rep(25))
  within("5ms", reads(server, "fallen", BLUE))
  wait "9.9s"
  expect({ server.blue_confetti.on, server.probe.blue }, { true, 20 })
  wait "200ms"
  expect(server.blue_confetti.on, false)
  server:reboot()
  wait "100ms"
  expect({ server.probe.fallen, server.blue_red.on, server.blue_confetti.on }, { BLUE, true, false })
end)

test("from a plain target each H is one hit, split, joined or spaced", function()
  set_up()
  local plain = plain_target "r"
  for _, piece in ipairs { "H:7;H:7;", " H", " : 1", "\r\n;", "H;\n" } do
    plain:write(piece)
    wait "5ms"
  end
  server:press("right", "x")
  expect({ server.probe.red, plain:read() }, { 4, "T343;R;" })
  plain:close()
  within("10ms", reads(server, "online", 6))
  within("100ms", shows(server.terminal, "of 6"))
end)

test("of a named target the increase is counted", function()
  set_up()
  local client = plain_target "b"
  client:write "I:99,5;H:2;H:2;H:1;H:5;I:99,6;H:1;"
  client:close()
  wait "10ms"
  expect({ server.probe.blue, client:read() }, { 6, "A:6,1;T333;D0;" })
end)

test("messages may come a byte at a time", function()
  link.tcp:set { segment = 1 }
  set_up()
  server:press "right"
  score(red[1])
  wait "500ms"
  expect({ server.probe.red, red[1].probe.trigger }, { 1, 343 })
end)

test("hits during an outage count when it is over, and orders arrive", function()
  set_up()
  fault.outage { device = red[1], lasting = "3s" }
  server:press "right"
  score(red[1])
  score(red[1])
  expect({ server.probe.red, red[1].oled:row(4) }, { 0, "no WiFi" })
  within("4s", reads(server, "red", 2))
  within("100ms", reads(red[1], "trigger", 343))
  expect({ server:selected().team, server.probe.online }, { "red", 6 })
end)

test("a target finds a half-open connection by itself", function()
  set_up()
  server:power_off()
  during("4.5s", reads(red[1], "online", 1))
  red[1]:wait_log("the server does not answer", "1s")
  server:power_on()
  within("5s", reads(red[1], "online", 1))
end)

test("untold hits outlast two reboots, and the server's restart", function()
  set_up()
  score(red[1])
  server:power_off()
  for _ = 1, 2 do
    score(red[1])
    red[1]:reboot()
    wait "100ms"
  end
  expect(red[1].probe.hits, 0)
  score(red[1])
  server:power_on()
  within("5s", reads(server, "red", 4))
  during("2.5s", reads(server, "red", 4))
end)

test("a target that was never answered keeps its hits through a reboot, and does not repeat them", function()
  local reports = 0
  local silence = fault.drop {
    when = function(packet)
      reports = reports + (packet.fields.hits == 1 and packet.from == red[1] and 1 or 0)
      return packet.to == red[1] and packet.fields.epoch ~= nil
    end,
  }
  set_up()
  score(red[1])
  red[1]:reboot()
  wait "1s"
  expect({ red[1].probe.online, red[1].probe.hits, reports }, { 1, 1, 1 })
  silence:stop()
  during("3s", reads(server, "red", 1))
end)

test("a peak that is still held after a reboot is no second hit", function()
  set_up()
  red[1]:hit()
  red[1]:reboot()
  wait "500ms"
  expect({ red[1].probe.hits, server.probe.red }, { 0, 1 })
end)

test("a target whose storage is spoiled counts on from nothing", function()
  set_up()
  score(red[1])
  red[1]:power_off()
  red[1]:write_storage(0, ("spoiled "):rep(8))
  wait "500ms"
  red[1]:power_on()
  wait "200ms"
  score(red[1])
  expect({ red[1].probe.hits, server.probe.red }, { 1, 2 })
end)

test("the decoder names whole messages", function()
  set_up()
  local seen = {}
  fault.drop {
    when = function(packet)
      seen[packet.fields.type or "other"] = packet.fields
      return false
    end,
  }
  score(red[1])
  server:press "right"
  wait "100ms"
  expect({ seen.hit, seen.trigger }, { { type = "hit", hits = 1 }, { type = "trigger", trigger = 343 } })
end)

test("two targets with one id oust each other, and each hit still counts once", function()
  set_up()
  score(red[1])
  for _ = 1, 3 do
    local twin = link.tcp:connect(server, 9000)
    twin:write("I:" .. red[1].id .. ",7000000;H:2;")
    within("2s", function()
      return twin.closed
    end)
  end
  wait "100ms"
  expect(server.probe.red, 3)
end)

test("what an abandoned connection brings late is not counted", function()
  set_up()
  local old = link.tcp:connect(server, 9000)
  local new = plain_target "r"
  new:write "I:99,1;H:2;I:99,2;H:1;"
  wait "10ms"
  old:write "I:99,1;H:2;"
  wait "10ms"
  expect({ server.probe.red, old.closed, new.closed }, { 3, true, false })
end)

test("a target that is gone keeps its row until f forgets it", function()
  set_up()
  local client = plain_target "r"
  client:write "I:99,1;"
  wait "5.1s"
  server:press "f"
  expect(server:selected().lockout, "silent")
  client:close()
  wait "100ms"
  expect(server:selected().lockout, "offline")
  server:press "f"
  expect(shows(server.terminal, "target 6 of 6")())
end)

test("garbage and an endless line stall nobody, and none of it is shown", function()
  set_up()
  local noise = {}
  for place = 1, 20000 do
    noise[place] = string.char(math.random(0, 255))
  end
  local texts = {
    (table.concat(noise):gsub("[HI]", "?")),
    "H:" .. ("9"):rep(300000),
    ("\27[2J\27]0;title\7$(reboot)%s%n;"):rep(100),
  }
  local senders = {}
  for number, text in ipairs(texts) do
    senders[number] = plain_target "b"
    spawn(send_all, senders[number], text)
  end
  wait "100ms"
  server:press " "
  local before = server.terminal.text
  for number, text in ipairs(texts) do
    spawn(send_all, senders[number], text)
  end
  wait "200ms"
  expect({ server.terminal.text, server.voice.count }, { before, 0 })
  spawn(send_all, senders[2], texts[2])
  red[1]:hit()
  within("50ms", reads(server, "red", 1))
  wait "100ms"
  senders[2]:write ";H;"
  within("10ms", reads(server, "blue", 1))
end)

for _, count in ipairs { 200, 400 } do
  test(count .. " silent clients at once keep no target out", function()
    set_up()
    for number = 1, count do
      link.tcp:connect(server, 9000)
      if number % 200 == 0 then
        wait "10ms"
      end
    end
    expect(server.probe.online, math.min(count + 6, 250))
    red[1]:reboot()
    wait "200ms"
    score(red[1])
    expect(server.probe.red, 1)
    plain_target("b"):write "H;"
    within("10ms", reads(server, "blue", 1))
    expect(server:selected().team, "blue")
  end)
end

test("across outages, reboots and reconnects no hit is lost or counted twice", function()
  set_up()
  for _ = 1, 8 do
    server:press "g"
  end
  link.tcp:set { loss = 0.15, segment = math.random(4, 40) }
  local troubles = {
    function(victim, lasting)
      fault.outage { device = victim, lasting = lasting }
    end,
    function(victim)
      victim:reboot()
    end,
    function(victim, lasting)
      fault.delay { from = victim, by = { "0s", "4s" }, lasting = lasting }
    end,
    function(_, lasting, target)
      fault.partition { from = target, to = server, lasting = lasting }
    end,
    function(_, lasting, target)
      fault.partition { from = server, to = target, one_way = true, lasting = lasting }
    end,
    function(_, _, target)
      server:select(target)
      server:press "x"
    end,
  }
  local landed = { [red[1]] = 0, [blue[1]] = 0 }
  for _ = 1, 30 do
    for target in pairs(landed) do
      target:hit()
      landed[target] = landed[target] + 1
      wait(math.random(0, 20000) .. "us")
      troubles[math.random(#troubles)](math.random(4) == 1 and server or target, math.random(7000) .. "ms", target)
      wait "550ms"
      expect(server.probe.red <= landed[red[1]] and server.probe.blue <= landed[blue[1]])
    end
  end
  link.tcp:set { loss = 0 }
  within("40s", function()
    return server.probe.red >= 30 and server.probe.blue >= 30
  end)
  during("6s", function()
    return server.probe.red == 30 and server.probe.blue == 30
  end)
end)

require "hunted/towers"(server, red, blue)
