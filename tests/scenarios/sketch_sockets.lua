local function node(name, board)
  return device { name = name, firmware = "../sketches/sockets", board = board, parts = { target = button { pin = 4 } } }
end
local server, small, big = node("server", "esp32"), node("small", "esp8266"), node("big", "esp32")
local CONNECTED, NO_SSID, FAILED = 3, 1, 4

local function tell(device, word, rest)
  wait "5ms"
  device.serial:feed(word .. " " .. (rest or "") .. "\n")
  wait "100ms"
end

local function join(name, ...)
  for _, device in ipairs { ... } do
    tell(device, "join", name)
    expect(device.var.status ~= CONNECTED)
  end
  wait "3s"
end

test("nothing connects before it has joined", function()
  join("home", server)
  tell(small, "say", "early")
  expect({ small.var.isConnected, link.tcp.sent }, { false, 0 })
end)

test("a client and a server talk, and a close is seen", function()
  join("home", server, small)
  tell(small, "say", "H:1")
  tell(server, "say", "R")
  expect({ server:logs(), small:logs() }, { { "tcp 10.0.0.2 H:1" }, { "tcp 10.0.0.1 R" } })
  tell(small, "stop")
  expect(server.var.isConnected, false)
end)

test("an ESP8266 waits 5 s for the end of a message, and an ESP32 1 s", function()
  join("home", server, small)
  tell(small, "say", "hello")
  for _, case in ipairs { { small, server, 0.9 }, { server, small, 4.9 } } do
    tell(case[1], "raw", "half")
    local start = now()
    case[2]:wait_log("half", "6s")
    expect_near(now() - start, case[3], 0.05)
  end
end)

test("connect() blocks while the server is down, and a hit is missed", function()
  join("home", server, small, big)
  server:power_off()
  for _ = 1, 2 do
    together(function() small.target:click() end, function() big.target:click() end)
    wait "2s"
  end
  wait "2s"
  expect({ small.var.hits, big.var.hits }, { 1, 1 })
  expect_near(small.var.blockedMs, 5000, 2)
  expect_near(big.var.blockedMs, 3000, 2)
end)

test("connected() stays true after the peer has lost power, until a write is reset", function()
  join("home", server, small)
  tell(small, "say", "hello")
  server:power_off()
  wait "5min"
  expect(small.var.isConnected, true)
  server:power_on()
  join("home", server)
  expect(small.var.isConnected, true)
  tell(small, "raw", "x")
  expect(small.var.isConnected, false)
end)

test("an outage shows in the status and the events", function()
  join("home", small, big)
  fault.outage { device = small, lasting = "2s" }
  fault.outage { device = big, lasting = "2s" }
  wait "1s"
  expect(small.var.status ~= CONNECTED and big.var.status ~= CONNECTED)
  wait "2s"
  for _, device in ipairs { small, big } do
    expect({ device.var.status, device.var.joins, device.var.leaves }, { CONNECTED, 2, 1 })
  end
end)

test("a device's access point is found, joined and reached at 192.168.4.1", function()
  tell(server, "host", "password")
  tell(big, "scan")
  join("game", small)
  expect(big:logs "found", { "found hexbench 6", "found game 11" })
  tell(small, "aim", "192.168.4.1")
  tell(small, "say", "hello")
  tell(small, "where")
  tell(server, "where")
  expect(small:logs(), { "at 10.0.0.2 on 11 with 0" })
  expect(server:logs(), { "tcp 10.0.0.2 hello", "at 0.0.0.0 on 11 with 1" })
  server:power_off()
  wait "1s"
  expect(small.var.status, NO_SSID)
end)

test("an access point checks the password", function()
  tell(server, "host", "another one")
  join("game", big)
  expect(big.var.status, FAILED)
end)

test("datagrams go to a name, a fixed address or all", function()
  tell(big, "fix", "192.168.1.50")
  join("home", server, small, big)
  tell(big, "udp", "one")
  tell(small, "aim", "192.168.1.50")
  tell(small, "udp", "two")
  tell(small, "aim", "255.255.255.255")
  tell(small, "udp", "three")
  expect(server:logs(), { "udp 192.168.1.50:9000 3 one", "udp 10.0.0.2:9000 5 three" })
  expect(big:logs(), { "udp 10.0.0.2:9000 3 two", "udp 10.0.0.2:9000 5 three" })
  expect(small:logs(), {})
end)

test("a datagram is lost or doubled for good", function()
  join("home", server, small)
  link.tcp:set { loss = 1 }
  tell(small, "udp", "lost")
  link.tcp:set { loss = 0 }
  fault.duplicate { link = "tcp" }
  tell(small, "udp", "twice")
  wait "1s"
  expect({ #server:logs "lost", #server:logs "twice" }, { 0, 2 })
end)

test("a datagram that comes before the network is joined again counts as lost", function()
  join("home", server, small)
  fault.outage { device = server, lasting = "500ms" }
  wait "500ms"
  small.serial:feed "udp early\n"
  wait "1s"
  expect(link.tcp.received, #server:logs "udp")
end)
