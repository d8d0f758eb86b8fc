-- The serial link, the sonar, the servo and the screen.

local BYTE = 10 / 9600
local LETTERS = { open = "o", write = "w", read = "r", sleep = "s", pixels = "p", ping = "e", ping_both = "x", servo = "v", draw = "d" }

local function make(board, parts)
  return device { firmware = "../firmware/serial_end.c", board = board, parts = parts or { serial = uart {} } }
end

local function order(to, what, number, text)
  to.data.count = (to.data.count or 0) % 200 + 1
  to:write_storage(0, string.pack("<Bc1I4s1", to.data.count, LETTERS[what], number or 0, text or ""))
end

local function await(from)
  within("10s", function()
    return from.probe.done == from.data.count
  end)
end

local function run(to, ...)
  order(to, ...)
  await(to)
end

local function pair(first, second)
  local a, b = make(first), make(second)
  link.uart:connect(a, b)
  wait(first == "pc" and "1.5s" or "5ms")
  return a, b
end

local function read(from, after)
  wait(after or "300ms")
  run(from, "read")
  return table.remove(from:logs())
end

local function next_line(at)
  local lines = at.serial.lines
  within("5s", function()
    return at.serial.lines > lines
  end)
  return now()
end

-- The link

test("a byte takes ten bits, at any speed", function()
  local a, b = pair("esp32", "esp32")
  for _, baud in ipairs { 300, 9600, 115200 } do
    run(a, "open", baud)
    run(b, "open", baud)
    order(a, "write", 2, ("x"):rep(29) .. "\n")
    local first = next_line(b)
    expect_near(next_line(b) - first, 30 * 10 / baud, 2e-6)
  end
end)

test("a sleeper wakes with the first byte, and reads only what has come", function()
  local a, b = pair("esp32", "esp32")
  order(b, "sleep", 1000)
  wait "10ms"
  run(a, "write", 1, "abcdefghij")
  local sent = now()
  await(b)
  expect(b.probe.woke_by, 64)
  expect_near(now() - sent, BYTE, 2e-4)
  local early = read(b, "2ms")
  expect(#early >= 2 and #early <= 5, true, early)
  expect(early .. read(b), "abcdefghij")
end)

test("an Uno's write blocks from the 64th byte on, and a PC's does not", function()
  local pc, uno = pair("pc", "uno")
  run(uno, "write", 1, ("x"):rep(63))
  expect(uno.probe.took < 50)
  wait "100ms"
  run(uno, "write", 1, ("x"):rep(73))
  expect_near(uno.probe.took / 1e6, 10 * BYTE, 5e-5)
  run(pc, "write", 10, ("x"):rep(200))
  expect(pc.probe.took < 50)
  expect(#read(pc), 63 + 73)
end)

test("an Uno keeps the first 63 bytes, an ESP 384 and a PC 4096", function()
  local pc, uno = pair("pc", "uno")
  run(pc, "write", 10, "0123456789")
  expect(read(uno), ("0123456789"):rep(6) .. "012")
  expect(link.uart.lost, 4)
  for board, kept in pairs { esp8266 = 384, pc = 4096 } do
    local a, b = pair("esp32", board)
    run(a, "write", 21, ("x"):rep(200))
    read(b)
    expect(b.probe.read, kept, board)
  end
end)

test("a PC that opens its port resets an Uno, whose bootloader takes what comes", function()
  local pc, uno = pair("pc", "uno")
  run(pc, "open", 9600)
  local opened = now()
  run(pc, "write", 1, "early")
  expect(uno.power, "booting")
  within("2s", function()
    return uno.power == "on"
  end)
  expect_near(now() - opened, 1.4, 1e-3)
  run(pc, "write", 1, "late")
  expect(read(uno), "late")
  uno:reboot()
  wait "1ms"
  expect(uno.power, "on", "there is no bootloader after power-on")
end)

test("nothing else is reset by an opening", function()
  for _, boards in ipairs { { "pc", "esp32" }, { "esp32", "uno" } } do
    local a, b = pair(boards[1], boards[2])
    run(b, "read")
    run(a, "open", 9600)
    wait "10ms"
    expect(b.probe.done, 1)
  end
end)

test("speeds more than 4 % apart carry nonsense", function()
  local a, b = pair("esp32", "esp32")
  for baud, is_clear in pairs { [9900] = true, [9300] = true, [10100] = false, [115200] = false } do
    run(a, "open", baud)
    run(a, "write", 1, "hello")
    expect(read(b) == "hello", is_clear, tostring(baud))
    expect(b.probe.read, 5)
  end
end)

test("the speed counts that the receiver has when a byte arrives", function()
  local a, b = pair("esp32", "esp32")
  run(a, "open", 300)
  run(a, "write", 1, "hello")
  run(b, "open", 300)
  expect(read(b), "hello")
end)

test("an AVR that drives pixels keeps two of the bytes that come meanwhile, an ESP all", function()
  for board, kept in pairs { uno = "ab", esp32 = "abcdef" } do
    local a, b = pair("esp32", board)
    run(a, "open", 115200)
    run(b, "open", 115200)
    order(b, "pixels", 85) -- 2.55 ms
    wait "1.3ms" -- it has begun, and the bytes take 0.52 ms
    b.serial:feed "abcdef"
    expect(read(b), kept, board)
  end
end)

test("a sender that loses power leaves half a line", function()
  local a, b = pair("uno", "esp32")
  run(a, "write", 1, "0.42,0.87\n")
  wait "4.6ms"
  a:reboot()
  wait "2ms"
  run(a, "write", 1, "0,0\n")
  next_line(b)
  expect({ b.serial.line, b.serial.lines, link.uart.lost }, { "0.420,0", 1, 1 })
end)

test("a receiver that loses power loses its buffer", function()
  local a, b = pair("esp32", "uno")
  run(a, "write", 1, "old")
  wait "10ms"
  b:power_off()
  run(a, "write", 1, "unheard")
  wait "20ms"
  b:power_on()
  run(a, "write", 1, "new")
  expect(read(b), "new")
end)

test("without a cable, lines go to the log", function()
  local a, b = pair("esp32", "esp32")
  link.uart:disconnect(b)
  run(a, "write", 1, "alone\r\n")
  expect({ a:logs(), read(b) }, { { "alone" }, "" })
end)

local function after_fault(kind, keys)
  local a, b = pair("esp32", "esp32")
  keys.from, keys.link = a, "uart"
  fault[kind](keys)
  local start = now()
  for _, line in ipairs { "a\n", "b\n" } do
    run(a, "write", 1, line)
  end
  local took = wait_until(function()
    return b.serial.line == "b"
  end, "2s") and now() - start
  return (read(b):gsub("\\x0[aA]", "\n"):gsub("%s", "")), took
end

test("faults act on whole writes", function()
  expect(after_fault("drop", { packet = 1 }), "b")
  expect(after_fault("duplicate", { packet = 1 }), "aab")
  expect(after_fault("corrupt", { packet = 1, bit = 1 }), "cb")
  expect(after_fault("burst", { lasting = "1s" }), "")
end)

test("a wire keeps the order, so what is late holds up the rest", function()
  for _, kind in ipairs { "delay", "reorder" } do
    local text, took = after_fault(kind, { packet = 1, by = "500ms" })
    expect(text, "ab")
    expect_near(took, 0.5 + 4 * BYTE, 2e-3, kind)
  end
end)

test("a partition, loss, a stall and a reboot", function()
  local a, b = pair("esp32", "uno")
  local cut = fault.partition { from = a, to = b, one_way = true }
  run(a, "write", 1, "cut")
  run(b, "write", 1, "back")
  expect({ read(a), read(b) }, { "back", "" })
  cut:stop()
  link.uart:set { loss = 1 }
  run(a, "write", 1, "lost")
  link.uart:set { loss = 0 }
  fault.stall { device = b, lasting = "200ms" }
  run(a, "write", 1, "kept")
  expect(read(b), "kept")
  run(a, "write", 1, "gone")
  wait "10ms"
  fault.reboot { device = b }
  expect(read(b), "")
end)

-- The sonar

local function with_sonars(keys)
  keys.trigger, keys.echo, keys.noise, keys.misses = 4, 5, keys.noise or 0, keys.misses or 0
  local board = make("esp32", { near = sonar(keys), other = sonar { trigger = 6, echo = 7, distance = 20, misses = 0 } })
  wait "1ms"
  return board
end

local function echoes(board, count, what, number)
  local list = {}
  for i = 1, count do
    run(board, what or "ping", number)
    list[i] = board.probe.echo
    wait "40ms"
  end
  table.sort(list)
  return list
end

local function count_of(list, value)
  local count = 0
  for _, item in ipairs(list) do
    count = count + (item == value and 1 or 0)
  end
  return count
end

test("an echo lasts for the sound's way there and back, and 38 ms if none comes", function()
  local board = with_sonars {}
  for mm, us in pairs { [10] = 58, [150] = 875, [4000] = 23324, [4001] = 38000 } do
    board.near:set(mm)
    expect(echoes(board, 1), { us })
    expect_near(board.probe.took, 10 + 468 + us, 6)
  end
end)

test("noise stays within its bound, and reaches both sides", function()
  local list = echoes(with_sonars { distance = 100, noise = 3 }, 200)
  expect({ list[1], list[100], list[200] }, { 566, 583, 601 })
end)

test("a share of the echoes is missed", function()
  local list = echoes(with_sonars { distance = 100, misses = 0.25 }, 400)
  expect_near(count_of(list, 38000), 100, 40)
  expect(count_of(list, 38000) + count_of(list, 583), 400)
end)

test("a sonar that latches is dead from its first miss until power is cut", function()
  local board = with_sonars { distance = 5000, latches = true }
  expect(echoes(board, 1), { 0 })
  expect_near(board.probe.took, 50010, 6, "the timeout")
  board.near:set(100)
  expect(echoes(board, 2), { 0, 0 })
  board:reboot()
  wait "1ms"
  expect(echoes(board, 1), { 583 })
end)

test("another sonar's ping cuts an echo short for 29 ms", function()
  local board = with_sonars { distance = 2000 }
  local list = echoes(board, 200, "ping_both", 10)
  expect_near(200 - count_of(list, 11662), 200 * 11.662 / 29, 32)
  expect(list[200], 11662, "none is longer")
  expect(count_of(echoes(board, 50, "ping_both", 29), 11662), 50)
  expect(count_of(echoes(with_sonars { distance = 2000, crosstalk = false }, 50, "ping_both", 10), 11662), 50)
end)

-- The servo and the screen

test("a servo starts in the middle, stops at 180, and stays put without power", function()
  local board = make("uno", { arm = servo { pin = 9 } })
  wait "1ms"
  expect(board.arm.angle, 90)
  for told, angle in pairs { [0] = 0, [61] = 61, [255] = 180 } do
    run(board, "servo", told)
    expect(board.arm.angle, angle)
  end
  board:power_off()
  expect(board.arm.angle, 180)
end)

test("a screen shows whole frames, cuts long text, and goes black without power", function()
  local pc = make("pc", { screen = screen {} })
  wait "1ms"
  run(pc, "draw", 2, "50% {x}")
  expect(pc.screen.sprites, { { sprite = 7, x = -8, y = 0 }, { sprite = 7, x = 0, y = 0 } })
  expect({ pc.screen.text, pc.screen.frames }, { "50% {x}", 1 })
  run(pc, "draw", 4095, ("x"):rep(60))
  expect({ pc.screen.text, #pc.screen.sprites, pc.screen.frames }, { ("x"):rep(49), 4095, 2 })
  pc:power_off()
  expect({ pc.screen.text, pc.screen.sprites }, { "", {} })
end)
