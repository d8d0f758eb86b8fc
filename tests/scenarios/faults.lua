local function chatter(name)
  return device { name = name, kind = "../firmware/chatter.lua" }
end
local a, b, c = chatter "a", chatter "b", chatter "c"

for _, profile in ipairs { "plain", "espnow", "mesh" } do
  local function case(name, start, expected)
    test(profile .. ": " .. name, function()
      link.radio:set { profile = profile, latency = "1ms" }
      c:power_off()
      wait "10s"
      start()
      a:send { count = 3 }
      wait "2s"
      expect(b:heard(), expected)
    end)
  end
  case("drop", function() fault.drop { from = a, to = "b", packet = 2 } end, "1:1 1:3")
  case("duplicate", function() fault.duplicate { packet = 1, by = "100ms" } end, "1:1 1:2 1:3 1:1")
  case("reorder", function() fault.reorder { packet = 1 } end, "1:2 1:1 1:3")
  case("reorder of the last", function() fault.reorder { packet = 3 } end, "1:1 1:2 1:3")
  case("corrupt", function() fault.corrupt { packet = 2, bit = 7 } end, "1:1 1:130 1:3")
  case("delay", function() fault.delay { packet = 1, by = "1s" } end, profile == "mesh" and "1:1 1:2 1:3" or "1:2 1:3 1:1")
  case("when", function()
    fault.drop { when = function(packet) return packet.fields.number ~= 2 and packet.to == b end }
  end, "1:2")
end

test("a fault for one receiver spares the other", function()
  fault.corrupt { to = b, bit = 1 }
  a:send()
  wait "1s"
  expect({ b:heard(), c:heard() }, { "1:3", "1:1" })
end)

test("of rules for a sender, a receiver and all, the latest decides", function()
  local whom = { { from = a }, { to = b }, {} }
  for packet = 1, 3 do
    for place = 1, 3 do
      local rule = whom[(packet + place) % 3 + 1]
      fault.corrupt { from = rule.from, to = rule.to, packet = packet, bit = 4 + place }
    end
  end
  a:send { count = 3 }
  wait "1s"
  expect(b:heard(), "1:129 1:130 1:131")
end)

test("a count is of packets, not of receivers", function()
  fault.drop { count = 2 }
  a:send { count = 3 }
  wait "1s"
  expect({ b:heard(), c:heard() }, { "1:3", "1:3" })
end)

test("a share hits that share, until it is stopped", function()
  local loss = fault.drop { share = 0.25 }
  a:send { count = 1000 }
  wait "1s"
  local received = b.probe.received
  expect_near(received, 750, 55)
  loss:stop()
  a:send { count = 100 }
  within("1s", b:gets(received + 100))
end)

test("bursts lose packets in runs", function()
  fault.burst { lasting = "500ms", every = "2s" }
  for _ = 1, 200 do
    a:send()
    wait "100ms"
  end
  local gaps, last = 0, 0
  for _, line in ipairs(b:logs()) do
    local number = tonumber(line:sub(3))
    gaps, last = gaps + (number > last + 1 and 1 or 0), number
  end
  expect_near(b.probe.received, 150, 1)
  expect_near(gaps, 9, 2)
end)

local function exchange()
  for _, each in ipairs { a, b, c } do
    each:send()
  end
  wait "1s"
  return { a.probe.received, b.probe.received, c.probe.received }
end

test("a partition cuts both ways or one, and heals", function()
  local wall = fault.partition { from = { a, b }, to = c }
  expect(exchange(), { 1, 1, 0 })
  wall:stop()
  fault.partition { from = a, to = { b, c }, one_way = true, lasting = "1s" }
  expect(exchange(), { 3, 2, 1 })
  fault.partition { from = a, to = b }
  fault.partition { from = a, to = c }
  fault.heal()
  expect(exchange(), { 5, 4, 3 })
end)

test("a reboot strikes at its time", function()
  fault.reboot { device = b, at = "1500ms" }
  expect(exchange(), { 2, 2, 2 })
  wait "1s"
  expect(exchange(), { 4, 2, 4 })
end)

test("with a list, only the listed faults happen", function()
  link.radio:set { loss = 1, latency = { "1ms", "900ms" } }
  fault.drop {}
  fault.reboot { device = b, at = "50ms" }
  fault.list {
    { kind = "drop", from = "a", to = "b", packet = 2 },
    { kind = "delay", from = "a", to = "c", packet = 1, by = "20ms" },
  }
  fault.partition { from = a, to = c }
  a:send { count = 3 }
  wait "100ms"
  expect({ b:heard(), b.probe.received, c:heard() }, { "1:1 1:3", 2, "1:2 1:3 1:1" })
end)

test("a count holds when the attempts of two packets interleave", function()
  link.radio:set { profile = "espnow" }
  fault.drop { count = 2 }
  a:send { to = c }
  b:send { to = c }
  wait "1s"
  expect(c:heard(), "")
end)

test("a heal for all ends each partition, however many a device is in", function()
  fault.partition { from = a, to = b }
  fault.partition { from = { b, c }, to = a }
  wait "1ms"
  a:send { count = 1 }
  wait "1s"
  fault.heal()
  wait "1ms"
  a:send { count = 1 }
  wait "1s"
  expect(b:heard(), c:heard())
  expect(#b:heard(), #"1:1")
end)

test("a partition's end heals no other", function()
  fault.partition { from = a, to = b, lasting = "5s" }
  wait "1s"
  fault.heal()
  wait "1s"
  fault.partition { from = a, to = b }
  wait "5s"
  expect(link.radio:connects(a, b), false)
end)
