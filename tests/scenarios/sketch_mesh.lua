link.radio:set { range = 12 }

local function node(x, version, board)
  return device { firmware = "../sketches/mesh", board = board or "esp32", at = { x, 0 }, versions = { painlessMesh = version } }
end

local function tell(device, word, rest)
  device.serial:feed(word .. " " .. (rest or "") .. "\n")
  wait "50ms"
end

local function form(...)
  local all = { ... }
  for _, device in ipairs(all) do
    within("30s", function() return device.var.nodes == #all - 1 end)
  end
  wait "1s"
  return ...
end

test("three form a chain, and messages are relayed", function()
  local a, relay, c = node(0), node(10, nil, "esp8266"), node(20)
  wait "1s"
  tell(a, "all", "early")
  expect({ a:logs(), a.var.heard }, { { "sent 0" }, 0 })
  form(a, relay, c)
  expect({ a:logs "new", #relay:logs "new" }, { { "new 2" }, 2 })
  tell(a, "all", "hello")
  tell(a, "all", "")
  tell(c, "to", 1)
  tell(c, "to", 9)
  expect(a:logs "from", { "from 1: hello.", "from 1: .", "from 3: psst." })
  expect(relay:logs "from", { "from 1: hello.", "from 1: ." })
  expect(c:logs "sent", { "sent 1", "sent 0" })
  tell(a, "tree")
  expect(a:logged '{"nodeId":1,"subs":[{"nodeId":2,"subs":[{"nodeId":3}]}]}')
  tell(a, "ping", 3)
  expect_near(tonumber(a:wait_log("delay", "1s"):sub(7)), 9000, 4000, "two hops, and the passes of 2 ms")
end)

test("a node's id is the end of its MAC address", function()
  local a = device { firmware = "../sketches/mesh", board = "esp32", mac = "24:0A:00:00:01:02" }
  local _, b = form(a, node(1))
  tell(b, "to", 258)
  expect({ b:logs "new", a:logs "from" }, { { "new 258" }, { "from 2: psst." } })
end)

test("a newcomer takes the time of the mesh", function()
  local a, b = form(node(0), node(1))
  local _, _, late = form(a, b, node(2))
  local function time_of(device)
    return tonumber(device:wait_log("time", "1s"):sub(6)) / 1e6
  end
  a.serial:feed "time \n"
  late.serial:feed "time \n"
  local start = now()
  expect_near(time_of(a), start, 0.01)
  expect_near(time_of(late), start, 0.01)
end)

test("one that moves to a mesh of another name is dropped, and not joined again", function()
  local a, b = form(node(0), node(1))
  tell(b, "move", "rings")
  a:wait_log("dropped 2", "75s")
  wait "30s"
  expect({ a.var.nodes, b.var.nodes }, { 0, 0 })
end)

test("a task runs as often as it is told, and then ends", function()
  local a, b = form(node(0), node(1))
  tell(a, "volley")
  wait "300ms"
  expect({ b.var.heard, a.var.ends }, { 4, 0 })
  wait "1s"
  expect({ b.var.heard, a.var.ends }, { 5, 1 })
end)

for _, case in ipairs { { "1.4.7", 50 }, { "1.4.8", 100 } } do
  test("version " .. case[1] .. " queues " .. case[2] .. " of 100 messages", function()
    local a = form(node(0, case[1]), node(1))
    tell(a, "flood")
    expect(a.var.queued, case[2])
  end)
end

-- Five messages come 100 ms apart, during a light effect of 1 s.
for _, case in ipairs {
  { version = "1.3.2", callback = 5, task = 5 },
  { version = "1.3.3", callback = 1, task = 5 },
  { version = "1.4.2", callback = 1, task = 0 },
  { version = "1.4.7", callback = 1, task = 0 },
  { version = "1.4.7", board = "esp8266", callback = 5, task = 5 },
  { version = "1.4.8", callback = 5, task = 5 },
  { callback = 5, task = 5 },
} do
  local name = ("%s on an %s"):format(case.version or "the newest", case.board or "esp32")
  test(("%s gets %d of 5 behind a slow callback, and %d behind a slow task"):format(name, case.callback, case.task), function()
    local a, b = form(node(0), node(1, case.version, case.board))
    tell(b, "effect")
    tell(a, "volley")
    wait "2s"
    expect(b.var.heard, case.task)
    tell(b, "slow", 1000)
    tell(a, "volley")
    wait "6s"
    expect(b.var.heard - case.task, case.callback)
    expect(link.radio.lost, 10 - case.task - case.callback)
  end)
end

test("a callback of under 10 ms loses nothing", function()
  local a, b = form(node(0), node(1, "1.4.2"))
  tell(b, "slow", 8)
  tell(a, "flood")
  wait "3s"
  expect(b.var.heard, 100)
end)
