-- blinklib and the tile below it, against what is published of real tiles

local ROLES = { quiet = 0, echo = 1, start_echo = 2, send_two = 3, send_each_pass = 4, deaf = 5,
  send_once = 6, follow = 7, randomize = 8 }
local SIDES = { { 1, 0 }, { 0, -1 }, { -1, 1 }, { 1, -1 }, { -1, 0 }, { 0, 1 } } -- the first three do not touch
local GREEN, DARK = "#00ff00", "#000000"

local rows = 0

local function puppet(cell, orders)
  local tile = tiles { firmware = "../sketches/puppet", count = 1, cell = cell, powered = false,
    blinklib = orders.blinklib, boot_time = math.random(20000) .. "us" }[1]
  tile:write_storage(1, string.char(ROLES[orders.role or "quiet"], orders.size or 1, orders.value or 5))
  tile:power_on()
  return tile
end

---One tile, and others around it. Returns it and them.
local function star(middle, count, others)
  rows = rows + 1
  local around = {}
  local centre = puppet({ 0, 10 * rows }, middle)
  for i = 1, count do
    around[i] = puppet({ SIDES[i][1], 10 * rows + SIDES[i][2] }, others or {})
  end
  return centre, table.unpack(around)
end

local function on_each_packet(from, action)
  fault.drop { from = from, when = function(packet) return action(packet) and false end }
end

test("numbers, colours, timers and text are a tile's", function()
  local tile = tiles { firmware = "../sketches/numbers", count = 1 }[1]
  wait "100ms"
  expect(tile:logs(), {
    "",
    "words 19811 52090 22944 22142 45281",
    "dice 3 0 0 0 1 2 2 5",
    "sines 128 177 218 245 255 245 218 177 128 79 38 11 1 11 38 79",
    "maps 127 127 16575 9",
    "hues 310000 313100 3111 220031 310000 253127 52512",
    "shades 151515 0 312315 310101 2",
    "timer 0 150 4294967295",
    "text -12 FF 101 -2.00",
  })
end)

-- Neighbours; the published passes and packets a second, least and most; the datagram's size.
for _, row in ipairs {
  { 0, 110, 110 }, { 1, 115, 119, 28, 28 }, { 2, 108, 108, 28, 28 }, { 3, 98, 98, 28, 28 },
  { 6, 43, 45, 21, 22 }, { 6, 23, 23, 13, 15, 1 },
} do
  local count, size = row[1], row[6]
  test(("rates with %d neighbours%s are within a tenth of a tile's"):format(count, size and " that echo" or ""), function()
    local STARS, SECONDS = 12, 4
    local centres, passes, packets = {}, 0, 0
    for i = 1, STARS do
      local all = { star({ role = size and "start_echo", size = size }, count, { role = size and "echo" }) }
      centres[i] = table.remove(all, 1)
      for j = 2, #all do
        fault.partition { from = all[j], to = { table.unpack(all, 1, j - 1) } }
      end
    end
    wait "1.5s"
    for _, centre in ipairs(centres) do
      passes = passes - centre.passes
      on_each_packet(centre, function() packets = packets + 1 end)
    end
    wait(SECONDS .. "s")
    for _, centre in ipairs(centres) do passes = passes + centre.passes end
    local function expect_within(rate, least, most)
      expect_near(rate / STARS / SECONDS, (0.9 * least + 1.1 * most) / 2, (1.1 * most - 0.9 * least) / 2)
    end
    expect_within(passes, row[2], row[3])
    if count > 0 then expect_within(packets / count, row[4], row[5]) end
  end)
end

-- The gotchas that makers have reported. No loss is set, so each comes from the model.

---How many of ten pairs still echo after ten seconds.
local function surviving_echoes(size, blinklib)
  local tiles, alive = {}, 0
  for i = 1, 10 do
    tiles[i] = star({ role = "start_echo", size = size, blinklib = blinklib }, 1, { role = "echo", blinklib = blinklib })
  end
  wait "10s"
  for _, tile in ipairs(tiles) do tile.data.before = tile.var.datagrams end
  wait "1s"
  for _, tile in ipairs(tiles) do alive = alive + (tile.var.datagrams > tile.data.before and 1 or 0) end
  return alive
end

test("gotcha 1: an echo of 16 bytes stalls, and one of 4 goes on", function()
  expect(surviving_echoes(16) <= 4)
  expect(surviving_echoes(4) >= 9)
end)

test("gotcha 1: on the fork, an echo of 16 bytes goes on", function()
  expect(surviving_echoes(16, "fork"), 10)
end)

test("gotcha 2: of two datagrams in one pass, only the second arrives", function()
  local _, other = star({ role = "send_two" }, 1)
  wait "2s"
  expect({ other.var.datagrams, other.var.first_byte }, { 1, 2 })
end)

test("gotcha 3: a datagram vanishes while the one before is unread", function()
  local _, other = star({ role = "send_each_pass" }, 1, { role = "deaf" })
  wait "3s"
  other.button:press()
  within("50ms", function() return other.var.datagrams == 1 end)
  expect_near(other.var.first_byte, 1000 // 64, 1, "the first of all")
  within("200ms", function() return other.var.datagrams == 2 end)
  expect_near(other.var.first_byte, 3000 // 64, 2)
end)

test("gotcha 4: a datagram in each pass keeps the value from arriving", function()
  local tile, other = star({ role = "send_each_pass" }, 1)
  wait "4s"
  expect(other.var.datagrams > 40 and tile.faces:value(0) > 30)
  expect(other.var.heard, 5)
end)

test("gotcha 5: when both ends start at once, both packets are lost", function()
  local a, b = table.unpack(tiles { firmware = "../sketches/puppet", count = 2 })
  local latest, pairs_seen = {}, 0
  local function note(packet)
    latest[packet.from] = now()
    if latest[a] and latest[b] and math.abs(latest[a] - latest[b]) < 0.0009 then pairs_seen = pairs_seen + 1 end
  end
  on_each_packet(a, note)
  on_each_packet(b, note)
  local lost
  while pairs_seen == 0 do
    a:power_off()
    b:power_off()
    latest = {}
    a:power_on()
    wait(math.random(40000) .. "us")
    b:power_on()
    for _ = 1, 60 do
      lost = pairs_seen == 0 and link.faces.lost or lost
      wait "1ms"
    end
  end
  expect(link.faces.lost - lost >= 2)
end)

test("gotcha 6: long datagrams on several faces make neighbours expire", function()
  local function expiries(middle)
    local all = { star(middle, 6) }
    wait "1s"
    local sum = 0
    for _, tile in ipairs(all) do sum = sum - tile.var.expiries end
    wait "5s"
    for _, tile in ipairs(all) do sum = sum + tile.var.expiries end
    return sum
  end
  expect(expiries { role = "send_each_pass", size = 16 } > expiries {} + 5)
end)

test("gotcha 7: a tile that adopts what it hears reads its old value back", function()
  local tile = star({ role = "follow", value = 0 }, 1, { role = "follow", value = 0 })
  wait "1s"
  tile.button:press()
  within("50ms", function() return tile.faces:value(0) == 1 end)
  within("50ms", function() return tile.faces:value(0) == 0 end)
end)

test("gotcha 8: a new neighbour that sends 0 is no change", function()
  local silent, loud = star({}, 1, { value = 0 }), star({}, 1, { value = 1 })
  wait "1s"
  expect({ silent.var.was_there[1], silent.var.changes, loud.var.changes }, { true, 0, 1 })
end)

test("gotcha 9: a datagram of 17 bytes is ignored", function()
  local _, long = star({ role = "send_once", size = 17 }, 1)
  local _, longest = star({ role = "send_once", size = 16 }, 1)
  wait "2s"
  expect({ long.var.datagrams, longest.var.datagrams }, { 0, 1 })
end)

local function put_to_sleep(tile)
  tile:hold "6.5s"
  within("1s", function() return tile.faces.all == DARK end)
  wait "500ms"
end

test("gotcha 10: a tile that shows 21 does not wake its neighbour", function()
  local sleeper, other = star({}, 0), star({}, 0)
  together(function() put_to_sleep(sleeper) end, function() put_to_sleep(other) end)
  puppet({ 1, 10 }, { value = 21 })
  puppet({ 1, 20 }, { value = 22 })
  wait "2s"
  expect({ sleeper.var.wakings, other.var.wakings }, { 0, 1 })
end)

-- The button and sleep

test("clicks are counted in a window of 330 ms from the latest press", function()
  local tile = star({}, 1)
  wait "1s"
  tile.button:click()
  during("310ms", function() return tile.var.buttons.singles == 0 end)
  within("60ms", function() return tile.var.buttons.singles == 1 end)
  tile:double_click()
  tile:click(4)
  tile:hold "400ms"
  wait "400ms"
  expect(tile.var.buttons, { pressed = 8, released = 8, singles = 1, doubles = 1, multis = 1, clicks = 4,
    longs = 0, long_longs = 0 })
end)

test("a long press comes once at 1.2 s, and a longer one in each pass from 3 s", function()
  local tile = star({}, 1)
  wait "1s"
  tile.button:press()
  during("1.15s", function() return tile.var.buttons.longs == 0 end)
  within("110ms", function() return tile.var.buttons.longs == 1 end)
  during("1.65s", function() return tile.var.buttons.long_longs == 0 end)
  within("600ms", function() return tile.var.buttons.long_longs > 20 end)
  expect(tile.var.buttons.longs, 1)
end)

test("a tile that is held alone offers its game, and starts anew as the root", function()
  local tile = star({}, 0)
  tile:hold "3.5s"
  within("100ms", function() return tile.var.started_as == 1 end)
end)

test("sleep spreads, stops the clock, and ends for all with one press", function()
  local a, b = star({}, 1)
  wait "1s"
  put_to_sleep(a)
  expect(b.faces.all, DARK)
  local sent, clock_ms = link.faces.sent, b.var.clock_ms
  wait "1min"
  expect(link.faces.sent, sent)
  a:click()
  within("2s", function() return a.faces.all == GREEN and b.faces.all == GREEN end)
  expect({ a.var.wakings, b.var.wakings }, { 1, 1 })
  expect_near(b.var.clock_ms, clock_ms + 1000, 1000)
end)

test("a field sleeps ten minutes after the latest press on any tile", function()
  local a, b = star({}, 1)
  wait "1min"
  a:click()
  during("580s", function() return b.faces.all == GREEN end)
  within("40s", function() return a.faces.all == DARK and b.faces.all == DARK end)
end)

test("randomize() takes half a second, in which the neighbour sees an expiry", function()
  local _, other = star({ role = "randomize" }, 1)
  wait "900ms"
  local before = other.var.expiries
  wait "1s"
  expect(other.var.expiries, before + 1)
end)

-- Faults and the table

local function is_datagram(packet) return packet.fields.type == "datagram" end

for name, case in pairs {
  drop = { 0, {} }, corrupt = { 0, { bit = 9 } }, duplicate = { 2, { by = "300ms" } },
  delay = { 1, { by = "500ms" }, "400ms" }, reorder = { 1, {}, "100ms" },
} do
  test("a datagram meets the fault " .. name, function()
    local tile, other = star({ role = "send_once", size = 4 }, 1)
    case[2].from, case[2].when, case[2].link = tile, is_datagram, "faces"
    fault[name](case[2])
    wait "1s"
    if case[3] then during(case[3], function() return other.var.datagrams == 0 end) end
    wait "1s"
    expect(other.var.datagrams, case[1])
  end)
end

test("a partition, a stall and a reboot reach the faces", function()
  local a, b = star({}, 1)
  wait "1s"
  for _, kind in ipairs { "partition", "stall" } do
    fault[kind](kind == "stall" and { device = a, lasting = "500ms" } or { from = a, to = b, lasting = "500ms" })
    within("400ms", function() return not b.var.was_there[4] end)
    within("1s", function() return b.var.was_there[4] end)
  end
  fault.reboot { device = a }
  wait "100ms"
  expect(a.var.clock_ms < 110)
end)

test("tiles are turned, snapped on, dragged as a cluster and taken away", function()
  local line = tiles { firmware = "../sketches/puppet", layout = "line", count = 3 }
  local a, b, c = table.unpack(line)
  expect({ a.faces:neighbour(0), b.faces:neighbour(3), #a:cluster() }, { b, a, 3 })
  a:turn()
  expect(a.faces:neighbour(5), b)
  c:snap { to = a, face = 2, own_face = 4 }
  expect({ a.faces:neighbour(2), c.faces:neighbour(4) }, { c, a })
  a:drag { to = { 5, 5 }, turn = 2, with = "cluster" }
  expect({ a:cell(), a.faces:neighbour(5), a.faces:neighbour(2) }, { { 5, 5 }, b, c })
  wait "1s"
  a:remove()
  expect({ #b:cluster(), a.power }, { 1, "off" })
  within("300ms", function() return not b.var.was_there[4] end)
end)

test("layouts have their shapes", function()
  local function neighbours(layout, count)
    local counts = {}
    local field = tiles { firmware = "../sketches/puppet", layout = layout, count = count, shuffled = true }
    for _, tile in ipairs(field) do
      local touching = 0
      for face = 0, 5 do touching = touching + (tile.faces:neighbour(face) and 1 or 0) end
      counts[touching] = (counts[touching] or 0) + 1
    end
    expect(#field[1]:cluster(), count)
    return counts
  end
  expect(neighbours("cluster", 19), { [3] = 6, [4] = 6, [6] = 7 })
  expect(neighbours("line", 5), { 2, 3 })
  for count = 6, 20, 2 do expect(neighbours("ring", count), { [2] = count }) end
  neighbours("blob", 40)
end)
