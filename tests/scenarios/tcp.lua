local errand = require "../firmware/errand"

local CLOSED, CONNECTING, OPEN = 0, 1, 2
local WAKE_TIME, WAKE_TCP = 0, 32
local BUFFER = 2920

local host = errand { name = "host", board = "pc", address = "192.168.1.9" }
local guest = errand { name = "guest" }

local function listen()
  wait "1ms"
  expect(host:call("listen", 0, 80), 1)
end

-- Both ends then have the socket 1.
local function join()
  listen()
  expect(guest:call("connect", 5, 80, "host"), 1)
  expect(host:call("accept", 0, 80), 1)
end

local function send(device, text)
  return (device:call("write", 1, 0, text))
end

local function take(device, most)
  return (select(3, device:call("read", 1, most or 3000)))
end

local function state(device, socket)
  return (device:call("state", socket or 1))
end

-- The link

test("a connect blocks for a round trip, and finds a name in either case or an address", function()
  link.tcp:set { latency = "20ms" }
  listen()
  for number, name in ipairs { "host", "HOST", "192.168.1.9" } do
    local socket, took = guest:call("connect", 5, 80, name)
    expect(socket, number)
    expect_near(took, 0.04, 0.001)
  end
  expect(host:call("accept", 0, 81), 0)
  expect(host:call("accept", 0, 80), 1)
  expect({ (host:call("peer", 1)), (guest:call("peer", 1)) }, { 0x0A000002, 0xC0A80109 })
end)

test("a port with no listener refuses at once", function()
  listen()
  local socket, took = guest:call("connect", 5, 81, "host")
  expect(socket == 0 and took < 0.01)
end)

test("a connect to nobody, or to a host that is off, takes its whole timeout", function()
  listen()
  host:power_off()
  for _, name in ipairs { "nobody", "host" } do
    local socket, took = guest:call("connect", 5, 80, name)
    expect(socket, 0)
    expect_near(took, 5, 0.002)
  end
end)

test("a connect that nobody ends gives up after 6 retries", function()
  listen()
  guest:call("open", 0, 80, "nobody")
  wait "94s"
  expect(state(guest), CONNECTING)
  wait "2s"
  expect({ state(guest), link.tcp.lost }, { CLOSED, 7 })
end)

test("small writes join up behind the first, which waits for its acknowledgement", function()
  link.tcp:set { latency = "5ms", ack_delay = "200ms" }
  join()
  for _, piece in ipairs { "H", ":", "1;" } do
    send(guest, piece)
  end
  wait "200ms"
  expect(take(host), "H")
  wait "20ms"
  expect(take(host), ":1;")
end)

test("an answer brings the acknowledgement along", function()
  link.tcp:set { latency = "5ms", ack_delay = "200ms" }
  join()
  send(guest, "a")
  send(guest, "b")
  wait "6ms"
  send(host, "!")
  wait "12ms"
  expect(take(host), "ab")
end)

test("a write is split into segments, and a read takes what fits", function()
  link.tcp:set { latency = "5ms", segment = 4 }
  join()
  send(guest, "abcdefghij")
  wait "7ms"
  expect({ take(host, 3), take(host), take(host) }, { "abc", "d", "" })
  wait "20ms"
  expect(take(host), "efghij")
end)

test("what was written before a close arrives, and only then the end", function()
  join()
  send(guest, "one")
  send(guest, "two")
  guest:call("close", 1)
  wait "200ms"
  expect({ state(host), take(host), state(host), (host:call "ready") }, { OPEN, "onetwo", CLOSED, 1 })
  expect({ state(guest), send(guest, "x") }, { CLOSED, 0 })
end)

test("a reader that stops fills both buffers, and loses nothing", function()
  join()
  local text = ("0123456789"):rep(300)
  expect(send(guest, text), BUFFER)
  wait "1s"
  expect(send(guest, text), BUFFER)
  wait "10min"
  expect({ send(guest, "x"), state(guest) }, { 0, OPEN })
  for _ = 1, 2 do
    expect(take(host), text:sub(1, BUFFER))
    wait "1s"
  end
  expect(send(guest, "x"), 1)
end)

test("a half-open connection looks open until a write has been retried 12 times", function()
  join()
  host:power_off()
  wait "1h"
  expect({ state(guest), send(guest, "x") }, { OPEN, 1 })
  wait "223s"
  expect(state(guest), OPEN)
  wait "2s"
  expect({ state(guest), link.tcp.lost }, { CLOSED, 13 })
end)

test("a host that has rebooted resets the next segment, and listens no more", function()
  join()
  host:reboot()
  wait "1s"
  expect({ state(guest), send(guest, "x") }, { OPEN, 1 })
  wait "20ms"
  expect({ state(guest), (guest:call("connect", 5, 80, "host")) }, { CLOSED, 0 })
end)

test("an outage closes one end's sockets, and tells the other nothing", function()
  join()
  fault.outage { device = guest, lasting = "2s" }
  wait "1s"
  expect({ (guest:call "wifi"), state(guest), (guest:call("open", 0, 80, "host")) }, { 0, CLOSED, 0 })
  wait "1s"
  expect({ (guest:call "wifi"), (guest:call("connect", 5, 80, "host")), state(host) }, { 1, 2, OPEN })
end)

test("a host listens on through its outage", function()
  listen()
  fault.outage { device = host, lasting = "2s" }
  local socket, took = guest:call("connect", 5, 80, "host")
  expect(socket, 1)
  expect_near(took, 3, 0.02)
end)

test("news ends a sleep once", function()
  link.tcp:set { latency = "30ms" }
  join()
  expect(host:call("sleep", 0, 100), WAKE_TCP)
  expect(host:call("sleep", 0, 100), WAKE_TIME)
  send(guest, "x")
  local reason, took = host:call("sleep", 0, 100)
  expect(reason, WAKE_TCP)
  expect_near(took, 0.03, 0.001)
end)

test("ready sockets take turns, and a device has 255", function()
  listen()
  local clients = {}
  for number = 1, 257 do
    clients[number] = link.tcp:connect(host, 80)
  end
  expect({ clients[256].closed, clients[257].closed }, { false, true })
  for number = 1, 256 do
    expect(host:call("accept", 0, 80), number % 256)
  end
  clients[3]:write "x"
  clients[255]:write "x"
  expect({ (host:call "ready"), (host:call "ready"), (host:call "ready") }, { 3, 255, 3 })
  host:call("close", 7)
  expect({ clients[7].closed, (host:call("accept", 0, 80)) }, { true, 7 })
end)

test("a socket that does not exist is closed and takes nothing", function()
  listen()
  for _, socket in ipairs { 0, 1, 255 } do
    guest:call("close", socket)
    expect({ state(guest, socket), (guest:call("write", socket, 0, "x")), (guest:call("read", socket, 9)) }, { 0, 0, 0 })
  end
  expect(host:call("listen", 0, 0), 0)
end)

test("a scenario's client writes what fits, reads, and closes its half", function()
  listen()
  expect(link.tcp:connect(host, 81).closed)
  local client = link.tcp:connect(host, 80)
  host:call("accept", 0, 80)
  expect(client:write(("x"):rep(5000)), BUFFER)
  client:close()
  expect({ #take(host), state(host), send(host, "bye") }, { BUFFER, CLOSED, 3 })
  expect({ client.unread, client:read(), client:read(), client.closed }, { "bye", "bye", "", false })
  host:reboot()
  expect(client.closed)
end)

-- Firmware sees each of them only as time.
for _, trouble in ipairs {
  { "drop", { lasting = "300ms" }, 0.75 },
  { "corrupt", { count = 1, attempt = 1 }, 0.25 },
  { "delay", { count = 1, by = "300ms" }, 0.3 },
  { "reorder", { count = 1, by = "400ms" }, 0.4 },
  { "duplicate", {}, 0 },
  { "burst", { lasting = "1s" }, 1.75 },
  { "partition", { from = guest, to = host, lasting = "500ms" }, 0.75 },
} do
  local kind, options, late = table.unpack(trouble)
  test("a " .. kind .. " makes the bytes " .. late .. " s late, and they come once", function()
    link.tcp:set { latency = "5ms" }
    join()
    host:call("sleep", 0, 1)
    fault[kind](options)
    wait "1ms"
    send(guest, "once")
    expect_near(select(2, host:call("sleep", 0, 5000)), late + 0.005, 0.001)
    wait "5s"
    expect(take(host), "once")
  end)
end

test("a segment that is dropped on every try ends its connection", function()
  join()
  fault.drop { count = 1 }
  send(guest, "x")
  wait "4min"
  expect({ state(guest), state(host), take(host) }, { CLOSED, OPEN, "" })
end)

test("lost acknowledgements bring no copies", function()
  join()
  fault.partition { from = host, to = guest, one_way = true, lasting = "2s" }
  wait "1ms"
  send(guest, "a")
  send(guest, "b")
  wait "1.9s"
  expect(take(host), "a")
  wait "3s"
  expect(take(host), "b")
end)

test("bytes wait for a stalled reader", function()
  join()
  fault.stall { device = host, lasting = "3s" }
  send(guest, "x")
  expect(take(host), "x")
  expect(now() > 3)
end)

test("both streams stay whole through every fault at once", function()
  join()
  link.tcp:set { loss = 0.1, segment = 7 }
  fault.drop { share = 0.05 }
  fault.corrupt { share = 0.05 }
  fault.duplicate { share = 0.2 }
  fault.reorder { share = 0.1, by = "50ms" }
  fault.delay { share = 0.2, by = { "1ms", "200ms" } }
  fault.partition { from = host, to = guest, at = "1s", lasting = "2s" }
  local written = ""
  for number = 1, 100 do
    written = written .. number .. ","
    send(guest, number .. ",")
    send(host, number .. ",")
    wait(math.random(50) .. "ms")
  end
  wait "10min"
  expect({ take(host), take(guest) }, { written, written })
  expect(link.tcp.lost > 5)
end)

-- The parts

local function with(parts, board)
  local made = errand { name = "thing", parts = parts, board = board }
  wait "1ms"
  return made
end

local function reading(thing)
  return (thing:call("adc", 0, 1))
end

test("a bare piezo rings as the upper half of a fading sine, and latches nothing", function()
  local thing = with { piezo = piezo { pin = 0, hz = 10, decay = "100ms", noise = 0 } }
  for ms, level in pairs { [5] = 247, [25] = 800, [75] = 0, [125] = 294, [2000] = 0 } do
    thing.piezo:hit(800)
    wait(ms .. "ms")
    expect_near(reading(thing), level, 6, ms .. " ms")
    wait "2s"
  end
  thing.piezo:hit(4000)
  expect(thing:call("adc", 1, 50), 1023)
end)

for _, circuit in ipairs { { nil, 2, 20 }, { "80ms", 40, 40 } } do
  local hold, least, most = circuit[1], circuit[2], circuit[3]
  test("a read each 10 ms sees " .. (hold and "all darts with" or "only some darts without") .. " peak-hold", function()
    local thing, seen = with { piezo = piezo { pin = 0, hold = hold } }, 0
    for dart = 1, 40 do
      spawn(function()
        wait(dart * 250 .. "us")
        thing.piezo:hit(700)
      end)
      seen = seen + (thing:call("adc", 10, 5) > 333 and 1 or 0)
      wait "1s"
    end
    expect(seen >= least and seen <= most, true, seen .. " were seen")
  end)
end

test("a held peak fades, and a softer dart does not lower it", function()
  local thing = with { piezo = piezo { pin = 0, hold = "100ms", noise = 0 } }
  thing.piezo:hit(1000)
  wait "50ms"
  thing.piezo:hit(100)
  wait "50ms"
  expect_near(reading(thing), 370, 4)
end)

test("with WiFi in use an ESP8266 reuses a reading for 5 ms", function()
  local thing = with({ knob = analog { pin = 0 } }, "esp8266")
  local function follows(value)
    reading(thing)
    thing.knob:set(value)
    return reading(thing) == value
  end
  expect(follows(100))
  thing:call "wifi"
  expect(follows(200), false)
  wait "5ms"
  expect(reading(thing), 200)
  thing:reboot()
  wait "1ms"
  expect(follows(300))
end)

for _, use in ipairs { { "esp8266", 1, 0 }, { "esp8266", 2, 0 }, { "esp8266", 10, 1 }, { "esp32", 1, 1 } } do
  local board, gap, is_up = table.unpack(use)
  test(("an %s that reads each %d ms %s its WiFi"):format(board, gap, is_up == 1 and "keeps" or "loses"), function()
    local thing = with({}, board)
    listen()
    thing:call("connect", 5, 80, "host")
    thing:call("adc", gap, 1000 // gap)
    expect({ (thing:call "wifi"), state(thing) }, { is_up, is_up * OPEN })
    wait "2s"
    expect(thing:call "wifi", 1)
  end)
end

for khz, seconds in pairs { [100] = 0.049, [400] = 0.0122 } do
  test("a whole OLED takes " .. seconds .. " s at " .. khz .. " kHz", function()
    local thing, total = with { oled = oled { khz = khz } }, 0
    for row = 0, thing:call "rows" - 1 do
      total = total + select(2, thing:call("print", row, 0, "row " .. row))
    end
    expect_near(total, seconds, 0.0002)
    expect(thing.oled.text, "row 0\nrow 1\nrow 2\nrow 3")
  end)
end

test("an OLED shows pixels, cuts long rows, and goes blank without power", function()
  local thing = with { oled = oled {} }
  thing:call("bits", 1, 0, "\1\128")
  expect({ thing.oled:pixel(0, 8), thing.oled:pixel(0, 9), thing.oled:pixel(1, 15) }, { true, false, true })
  expect({ (thing:call("print", 0, 0, ("x"):rep(300))), (thing:call("print", 4, 0, "x")) }, { 1, 0 })
  expect(thing.oled:row(1), ("x"):rep(21))
  thing:power_off()
  expect({ thing.oled:row(1), thing.oled:pixel(0, 8) }, { "", false })
end)

test("an LCD is slow, and has no pixels", function()
  local thing = with { lcd = lcd {} }
  expect_near(select(2, thing:call("print", 1, 0, "seventeen letters")), 0.0176, 0.0001)
  expect({ thing.lcd.text, (thing:call("bits", 0, 0, "x")) }, { "\nseventeen letter", 0 })
end)

test("a terminal queues keys, and shows no control codes", function()
  local thing = with { terminal = terminal { rows = 2 } }
  thing.terminal:type "a"
  thing.terminal:arrow "left"
  expect({ (thing:call "key"), (thing:call "key"), (thing:call "key") }, { 97, 3, 0 })
  thing:call("print", 0, 0, "\27[2J\n\155é")
  expect(thing.terminal:row(1), "?[2J????")
  expect({ (guest:call "rows"), (guest:call("print", 0, 0, "x")), (guest:call "key") }, { 0, 0, 0 })
end)

test("speech does not block, and its caption goes after a while", function()
  local thing = with { voice = speech {} }
  expect(select(2, thing:call("say", 0, 0, "hello\27there")) < 0.001)
  wait "2.6s"
  expect(thing.voice.caption, "hello there")
  wait "100ms"
  expect({ thing.voice.caption, thing.voice.count }, { "", 1 })
  thing:call("say", 0, 0, ("x"):rep(500))
  expect(#thing.voice.caption, 200)
end)
