local function chatter(x)
  return device { kind = "../firmware/chatter.lua", at = { x, 0 } }
end
local a, b, c = chatter(0), chatter(10), chatter(20)
local IDLE, SENDING, ACKED, UNANSWERED = 0, 1, 2, 3

local function time_until(condition)
  local start = now()
  within("1s", condition)
  return (now() - start) * 1000
end

test("plain: a broadcast reaches each device in range once", function()
  link.radio:set { range = 10 }
  a:send()
  b:send()
  wait "1s"
  expect({ a:heard(), b:heard(), c:heard() }, { "2:1", "1:1", "2:1" })
  c:move { at = { 6, 8 } }
  a:send()
  wait "1s"
  expect(c:heard(), "2:1 1:2")
end)

test("plain: a unicast reaches one, and a bad packet is refused", function()
  a:send { to = c }
  b:send { to = b }
  c:send { size = 0 }
  wait "1s"
  expect({ a:heard(), b:heard(), c:heard() }, { "", "", "1:1" })
  expect({ a.probe.refused, b.probe.refused, c.probe.refused }, { 0, 1, 1 })
end)

test("plain: latency stays within its bounds and fills them", function()
  link.radio:set { latency = { "10ms", "20ms" } }
  local least, most = math.huge, 0
  for count = 1, 200 do
    wait "100ms"
    a:send()
    local ms = time_until(b:gets(count))
    least, most = math.min(least, ms), math.max(most, ms)
  end
  expect_near(least, 10.3, 0.3)
  expect_near(most, 20, 0.3)
end)

test("plain: loss is drawn for each receiver", function()
  link.radio:set { loss = 0.3 }
  a:send { count = 1000 }
  wait "1s"
  expect_near(b.probe.received, 700, 60)
  expect_near(c.probe.received, 700, 60)
  expect(b:heard() ~= c:heard())
  expect({ link.radio.sent, link.radio.received + link.radio.lost }, { 1000, 2000 })
end)

test("plain: a full queue loses the newest, and so does a device that is off", function()
  link.radio:set { queue = 3 }
  b.blocked:set(500)
  c:power_off()
  wait "10ms"
  a:send { count = 5 }
  wait "10ms"
  b.blocked:set(0)
  c:power_on()
  wait "1s"
  expect({ b:heard(), c:heard() }, { "1:1 1:2 1:3", "" })
end)

test("espnow: a packet takes its airtime, up to 250 bytes", function()
  link.radio:set { profile = "espnow", latency = "0s" }
  wait "3ms"
  a:send { size = 10 }
  expect_near(time_until(b:gets(1)), 0.616, 0.1)
  wait "100ms"
  a:send { size = 250 }
  expect_near(time_until(b:gets(2)), 2.536, 0.1)
  wait "100ms"
  a:send { size = 251 }
  wait "100ms"
  expect({ a.probe.refused, b.probe.received, a.probe.status }, { 1, 2, IDLE })
end)

test("espnow: senders in range take turns", function()
  link.radio:set { profile = "espnow", latency = "0s" }
  wait "3ms"
  a:send { size = 250 }
  c:send { size = 250 }
  expect_near(time_until(b:gets(2)), 2 * 2.536, 0.15)
end)

test("espnow: a burst overflows the send queue", function()
  link.radio:set { profile = "espnow" }
  a:send { count = 20, size = 250 }
  wait "1s"
  expect({ a.probe.refused, b.probe.received }, { 4, 16 })
end)

test("espnow: a unicast is tried six times", function()
  link.radio:set { profile = "espnow" }
  for attempt = 1, 5 do
    fault.drop { packet = 1, attempt = attempt }
  end
  a:send { to = b }
  within("1ms", function() return a.probe.status == SENDING end)
  within("20ms", function() return a.probe.status == ACKED end)
  wait "100ms"
  b:power_off()
  a:send { to = b }
  within("20ms", function() return a.probe.status == UNANSWERED end)
  expect({ link.radio.lost, link.radio.received }, { 11, 1 })
end)

test("espnow: with every answer lost, the packet still arrives once", function()
  link.radio:set { profile = "espnow" }
  fault.partition { from = b, to = a, one_way = true }
  a:send { to = b }
  wait "100ms"
  expect({ a.probe.status, b:heard() }, { UNANSWERED, "1:1" })
end)
