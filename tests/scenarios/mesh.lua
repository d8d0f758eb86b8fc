local function chatter(x, y, board)
  return device { kind = "../firmware/chatter.lua", at = { x, y or 0 }, board = board }
end
local a, relay, c = chatter(0), chatter(10), chatter(20)
link.radio:set { profile = "mesh", range = 12 }

local function connected()
  return link.radio:connects(a, c)
end

local function form()
  within("30s", connected)
  wait "10s"
end

test("nothing can be sent until the tree has formed, which takes seconds", function()
  a:send()
  during("2.9s", function() return not link.radio:connects(a, relay) end)
  expect(a.probe.refused, 1)
  within("5.2s", connected)
end)

test("a broadcast is relayed to all once, and a unicast past the relay", function()
  form()
  a:send()
  local start = now()
  within("10ms", c:gets(1))
  expect_near(now() - start, 0.005, 0.0005, "two hops")
  c:send { to = a }
  wait "1s"
  expect({ a:heard(), relay:heard(), c:heard() }, { "3:1", "1:1", "1:1" })
end)

test("behind a relay that blocks, messages are late and not lost", function()
  form()
  relay.blocked:set(1000)
  wait "10ms"
  a:send { count = 3 }
  during("3s", c:gets(0))
  relay.blocked:set(0)
  within("1.1s", c:gets(3))
  expect(c:heard(), "1:1 1:2 1:3")
end)

test("a sender that blocks does not send", function()
  form()
  a.blocked:set(500)
  a:send()
  during("2s", relay:gets(0))
  a.blocked:set(0)
  within("600ms", relay:gets(1))
end)

test("a link queues 50 messages and carries 461 a second", function()
  form()
  a:send { count = 60, size = 10 }
  local start = now()
  within("1s", relay:gets(50))
  expect_near(now() - start, 50 / 461, 0.005)
  expect(a.probe.refused, 10)
end)

test("loss shows as delay, and keeps the order", function()
  form()
  link.radio:set { loss = 0.3 }
  a:send { count = 20 }
  during("190ms", function() return relay.probe.received < 20 end)
  within("15s", relay:gets(20))
  for number, line in ipairs(relay:logs()) do
    expect(line, "1:" .. number)
  end
end)

test("a short partition only holds messages up", function()
  form()
  fault.partition { from = a, to = relay, lasting = "3s" }
  a:send()
  during("2.9s", c:gets(0))
  within("700ms", c:gets(1))
end)

test("a long block splits the mesh, and it heals", function()
  form()
  fault.stall { device = relay, lasting = "80s" }
  during("40s", connected)
  within("40s", function() return not connected() end)
  within("2min", connected)
end)

test("the tree heals round a relay that has died", function()
  form()
  local spare = chatter(10, 3)
  within("10s", function() return link.radio:connects(a, spare) end)
  relay:power_off()
  expect(connected(), false)
  within("3min", connected)
  a:send()
  within("100ms", c:gets(1))
end)

test("a crowd forms one tree, in which a broadcast reaches each once", function()
  local crowd = {}
  for i = 1, 40 do
    crowd[i] = chatter(8 + i % 5, i // 5, "esp8266")
  end
  wait "3min"
  a:send()
  wait "1s"
  for _, each in ipairs(crowd) do
    expect(each:heard(), "1:1", each.name)
  end
end)
