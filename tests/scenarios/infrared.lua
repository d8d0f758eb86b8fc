-- The infrared link's contract, with lamps that send a byte when told to and log each one that they read.

local function lamp(at, options)
  options = options or {}
  local made = device {
    firmware = "../firmware/lamp.c",
    at = at,
    heading = options.heading,
    board = options.board,
    parts = {
      bell = button { pin = 5 },
      emitter = ir_emitter { pin = 3, cone = options.cone or 20, range = options.range or 10, direction = options.direction },
      eye = ir_receiver { pin = 2, view = options.view, direction = options.looks },
    },
  }
  wait "1ms"
  return made
end

local function order(device, letter, first, second)
  device.data.orders = (device.data.orders or 0) + 1
  device:write_storage(0, string.pack("<c1BI2B", letter, first or 0, second or 0, device.data.orders % 255))
  device.bell[device.bell.pressed and "release" or "press"](device.bell)
end

local function send(device, byte)
  order(device, "n", byte)
  wait "60ms"
end

local function read(device)
  local bytes = {}
  for number, line in ipairs(device:logs()) do
    bytes[number] = tonumber(line)
  end
  return bytes
end

-- By sending, and the link's own answer must agree.
local function lights(from, to)
  local before = to.probe.frames
  send(from, 1)
  expect(link.infrared:reaches(from, to), to.probe.frames > before)
  return to.probe.frames > before
end

local function polar(metres, degrees)
  return { metres * math.cos(math.rad(degrees)), metres * math.sin(math.rad(degrees)) }
end

local function pair(options)
  return lamp { 0, 0 }, lamp({ 4, 0 }, options)
end

-- Frames in time

test("sending blocks for the frame, which is held from 8 ms after its last mark", function()
  local a, b = pair()
  order(a, "e", 5, 1000)
  during("12.9ms", function()
    return b.probe.frames == 0
  end)
  wait "300us"
  expect({ b.probe.frames, b.probe.count, b.probe.first_us, a.probe.frames }, { 1, 5, 1000, 0 })
  expect_near(a.probe.took_us, 5000, 10)
  expect({ link.infrared.sent, link.infrared.received, link.infrared.lost }, { 1, 1, 0 })
end)

test("lengths are read in ticks of 50 us, and shorter marks vanish", function()
  local a, b = pair()
  order(a, "e", 3, 1024)
  wait "20ms"
  expect(b.probe.first_us == 1000 or b.probe.first_us == 1050)
  order(a, "e", 101, 10)
  wait "20ms"
  expect(b.probe.count < 50 and link.infrared.lost == 1)
end)

test("an empty frame is refused, a last space is dropped, and a space over 8 ms splits a frame", function()
  local a, b = pair()
  order(a, "e", 0, 1000)
  wait "20ms"
  expect({ a.probe.accepted, link.infrared.sent }, { 0, 0 })
  order(a, "e", 4, 8000)
  wait "50ms"
  expect({ b.probe.frames, b.probe.count }, { 1, 3 })
  order(a, "e", 5, 9000)
  wait "60ms"
  expect({ b.probe.frames, b.probe.count }, { 4, 1 })
end)

test("a receiver keeps 199 lengths of a longer frame", function()
  local a, b = pair()
  order(a, "e", 255, 200)
  wait "70ms"
  expect({ b.probe.frames, b.probe.count }, { 1, 199 })
end)

test("the trace gives the bits of NEC's and Sony's codes, low bit first", function()
  local a = pair()
  local seen = {}
  fault.drop {
    when = function(packet)
      seen[#seen + 1] = packet.bytes
      return false
    end,
  }
  for _, code in ipairs { "n", "s" } do
    for _, byte in ipairs { 0x00, 0x01, 0xA6, 0xFF } do
      order(a, code, byte)
      wait "60ms"
    end
  end
  expect(table.concat(seen), ("\x00\x01\xA6\xFF"):rep(2))
end)

test("a receiver is busy from the first mark to the end of the gap", function()
  local a, b = pair()
  local seen = {}
  for step = 1, 5 do
    if step == 2 then
      order(a, "e", 3, 2000)
      wait "1ms"
    end
    order(b, "b")
    wait "5ms"
    seen[step] = b.probe.busy
  end
  expect(seen, { 0, 1, 1, 1, 0 })
end)

test("one frame is held, and others are lost until it is taken", function()
  local a, b = pair()
  order(b, "z", 1)
  send(a, 1)
  send(a, 2)
  order(b, "z", 0)
  wait "1ms"
  send(a, 3)
  expect({ read(b), link.infrared.lost }, { { 1, 3 }, 1 })
end)

test("taking a frame, or listening anew, loses the one that is coming in", function()
  local a, b = pair()
  order(b, "z", 1)
  send(a, 1)
  for _, letter in ipairs { "z", "l" } do
    order(a, "n", 2)
    wait "15ms"
    order(b, letter, 0)
    wait "50ms"
  end
  send(a, 3)
  expect(read(b), { 1, 3 })
end)

test("a frame that began before the receiver's power is lost, and a held one goes with the power", function()
  local a, b = pair()
  order(b, "z", 1)
  send(a, 1)
  b:power_off()
  order(a, "n", 2)
  wait "5ms"
  b:power_on()
  wait "60ms"
  send(a, 3)
  expect({ read(b), link.infrared.lost }, { { 3 }, 2 })
end)

test("frames that overlap, or are under 8 ms apart, become one", function()
  local a, b = pair()
  local c = lamp({ 8, 0 }, { heading = 180, range = 5 })
  -- A frame of zeros lasts 22.85 ms.
  for _, gap in ipairs { "300us", "10ms", "30.8ms", "31ms" } do
    order(a, "n", 0)
    wait(gap)
    send(c, 0)
  end
  expect(read(b), { -1, -1, -1, 0, 0 })
end)

test("overlapping light is the OR of its marks, at each receiver by itself", function()
  local a, b = pair()
  local c, d = lamp({ 4, 4 }, { heading = -90 }), lamp { 2, 0 }
  order(a, "e", 3, 1000)
  wait "500us"
  order(c, "e", 3, 1000)
  wait "20ms"
  expect({ b.probe.count, b.probe.first_us, d.probe.count, d.probe.first_us }, { 3, 1500, 3, 1000 })
end)

test("light that never pauses gives nothing until it ends", function()
  local a, b = pair()
  for _ = 1, 100 do
    order(a, "e", 3, 2000)
    wait "10ms"
  end
  expect(b.probe.frames, 0)
  wait "10ms"
  send(a, 7)
  expect({ read(b), link.infrared.lost }, { { -1, 7 }, 100 })
end)

for board, misreads in pairs { uno = true, esp32 = false } do
  test("an " .. board .. " that drives pixels " .. (misreads and "misreads" or "reads well"), function()
    local a, b = pair { board = board }
    order(b, "p", 1)
    send(a, 0x5A)
    order(b, "p", 0)
    wait "5ms"
    send(a, 0x5A)
    expect(read(b), { misreads and -1 or 0x5A, 0x5A })
    expect(link.infrared.lost, misreads and 1 or 0)
  end)
end

-- Geometry

test("a cone holds its edges and its range, and no more", function()
  local a, b = pair()
  for _, case in ipairs { { 5, 10, true }, { 5, -10, true }, { 5, 10.1, false }, { 5, 180, false }, { 10, 3, true }, { 10.01, 3, false } } do
    b:move { at = polar(case[1], case[2]) }
    expect(lights(a, b), case[3], case[1] .. " m at " .. case[2])
  end
end)

test("an emitter's direction adds to its device's heading", function()
  local a, b = lamp({ 0, 0 }, { heading = 100, direction = 110 }), lamp(polar(5, 210))
  expect(lights(a, b))
  a:move { heading = 0 }
  expect(lights(a, b), false)
end)

test("a heading may be any number of whole turns further", function()
  local a, b = lamp({ 0, 0 }, { heading = 30 + 3 * 360 }), lamp(polar(5, 30))
  expect(lights(a, b))
  expect(a.heading, 30)
  a:move { heading = -150 - 2 * 360 }
  expect(lights(a, b), false)
  expect(a.heading, -150)
end)

test("a receiver sees only within its field of view", function()
  local a, b = pair { view = 90, looks = 90 }
  for heading, sees in pairs { [90] = true, [45] = true, [135] = true, [44] = false, [-90] = false } do
    b:move { heading = heading }
    expect(lights(a, b), sees, "heading " .. heading)
  end
end)

test("each of a device's receivers has its own view", function()
  local a = lamp { 0, 0 }
  local b = device {
    firmware = "../firmware/lamp.c",
    defines = { TWO_RECEIVERS = 1 },
    at = { 4, 0 },
    parts = { front = ir_receiver { pin = 2, view = 120 }, back = ir_receiver { pin = 4, view = 120, direction = 180 } },
  }
  wait "1ms"
  send(a, 1)
  expect(b.probe.pin, 4)
  b:move { heading = 180 }
  send(a, 2)
  expect({ b.probe.pin, read(b) }, { 2, { 1, 2 } })
end)

test("parts that are not declared reach 10 m all around", function()
  local a = device { firmware = "../firmware/lamp.c", parts = { bell = button { pin = 5 } } }
  local near = device { firmware = "../firmware/lamp.c", at = { -7, 7 } }
  local far = device { firmware = "../firmware/lamp.c", at = { 0, -11 } }
  wait "1ms"
  send(a, 9)
  expect({ read(near), read(far), link.infrared.lost }, { { 9 }, {}, 0 })
end)

test("devices cast no shadow, and places count from the frame's start", function()
  local a, b = pair()
  local c = lamp { 8, 0 }
  order(a, "n", 5)
  wait "2ms"
  b:move { at = { 0, 50 } }
  wait "60ms"
  expect({ read(b), read(c) }, { { 5 }, { 5 } })
end)

test("a wall blocks only what crosses it, until it is removed", function()
  local a, b = pair()
  wall { from = { 2, 0.01 }, to = { 2, 3 } }
  wall { from = { 5, -3 }, to = { 5, 3 } }
  expect(lights(a, b))
  local door = wall { from = { 2, -1 }, to = { 2, 0.01 } }
  expect({ lights(a, b), link.infrared:blocked(a.at, b.at), link.infrared.lost }, { false, true, 1 })
  door:remove()
  expect({ lights(a, b), link.infrared:blocked(a.at, b.at) }, { true, false })
end)

test("nothing slips through the joint of two walls", function()
  for degrees = 1, 89 do
    local joint = polar(3.3, degrees)
    local halves = { wall { from = { 0, 9 }, to = joint }, wall { from = joint, to = { 9, 0 } } }
    expect(link.infrared:blocked({ 0, 0 }, polar(7, degrees)), true, degrees .. " degrees")
    halves[1]:remove()
    halves[2]:remove()
  end
end)

test("among many walls, a way is blocked just when it crosses one", function()
  local function spot(near, spread)
    return { near[1] + spread * (math.random() - 0.5), near[2] + spread * (math.random() - 0.5) }
  end
  local function is_left(from, to, at)
    return (to[1] - from[1]) * (at[2] - from[2]) > (to[2] - from[2]) * (at[1] - from[1])
  end
  local walls, blocked = {}, 0
  for number = 1, 400 do
    local from = spot({ 0, 0 }, 200)
    walls[number] = { from = from, to = spot(from, number % 50 == 0 and 400 or 20) }
    wall(walls[number])
  end
  for _ = 1, 400 do
    local from = spot({ 0, 0 }, 260)
    local to, crosses = spot(from, 50), false
    for _, each in ipairs(walls) do
      crosses = crosses or is_left(from, to, each.from) ~= is_left(from, to, each.to) and is_left(each.from, each.to, from) ~= is_left(each.from, each.to, to)
    end
    expect(link.infrared:blocked(from, to), crosses)
    blocked = blocked + (crosses and 1 or 0)
  end
  expect(blocked > 40 and blocked < 360)
end)

test("a reflection needs the aim, the mirror, the range that it leaves and a free way", function()
  local a, b = lamp({ 0, 0 }, { heading = 53 }), lamp { 3, 0 }
  -- By the wall it is 5 m.
  for _, case in ipairs { { 0, 0, false }, { 0, 0.49, false }, { 0, 0.5, true }, { 1.6, 1, false } } do
    local mirror = wall { from = { case[1], 2 }, to = { 3, 2 }, reflects = case[2] }
    expect(lights(a, b), case[3], "reflects " .. case[2])
    mirror:remove()
  end
  wall { from = { 0, 2 }, to = { 1.5, 2 }, reflects = 1 }
  wall { from = { 1.5, 2 }, to = { 3, 2 }, reflects = 1 }
  expect(lights(a, b), true, "at a joint")
  for x = 0, 2, 2 do
    local screen = wall { from = { x, 1 }, to = { x + 1, 1 } }
    expect(lights(a, b), false, "screened at " .. x)
    screen:remove()
  end
  a:move { heading = 90 }
  expect(lights(a, b), false)
end)

test("a reflection comes from the mirror's side, and is one frame with the straight light", function()
  local a, b = lamp({ 0, 0 }, { cone = 180 }), lamp({ 4, 0 }, { view = 100, heading = 90 })
  expect(lights(a, b), false)
  wall { from = { 0, 2 }, to = { 4, 2 }, reflects = 1 }
  expect(lights(a, b))
  b:move { heading = 160 }
  send(a, 7)
  expect(read(b), { 1, 7 })
end)

test("a device sees its own light only in a mirror, and light is reflected once", function()
  local a = lamp({ 0, 0 }, { cone = 2, range = 30 })
  expect(lights(a, a), false)
  wall { from = { 2, -3 }, to = { 2, 3 }, reflects = 1 }
  expect(lights(a, a))
  wall { from = { -2, 0 }, to = { -2, 9 }, reflects = 1 }
  a:move { heading = 45 }
  local once, twice = lamp { -1, 5 }, lamp { -1, 7 }
  expect({ lights(a, once), lights(a, twice) }, { true, false })
end)

test("in a crowd that walks, a frame reaches just those in its cone", function()
  local crowd = {}
  for number = 1, 60 do
    crowd[number] = lamp({ math.random() * 40, math.random() * 40 }, { cone = 120, range = 3 + number % 6 })
  end
  local reached = 0
  for turn = 1, 150 do
    local sender, range = crowd[turn % 60 + 1], 3 + (turn % 60 + 1) % 6
    local wanted = {}
    for _, each in ipairs(crowd) do
      each:move { at = { each.at[1] + math.random() - 0.4, each.at[2] + math.random() - 0.5 }, heading = math.random(0, 359) }
    end
    for number, each in ipairs(crowd) do
      local x, y = each.at[1] - sender.at[1], each.at[2] - sender.at[2]
      local off = (math.deg(math.atan(y, x)) - sender.heading + 180) % 360 - 180
      local is_lit = each ~= sender and x * x + y * y <= range * range and math.abs(off) <= 60
      wanted[number] = each.probe.frames + (is_lit and 1 or 0)
      reached = reached + (is_lit and 1 or 0)
    end
    send(sender, turn)
    for number, each in ipairs(crowd) do
      expect(each.probe.frames, wanted[number])
    end
  end
  expect(reached > 30)
end)

-- Faults

test("drop and loss are drawn for each receiver", function()
  local a, b = pair()
  local c = lamp { 6, 0 }
  fault.drop { link = "infrared", to = b, packet = 2 }
  for byte = 1, 3 do
    send(a, byte)
  end
  expect({ read(b), read(c) }, { { 1, 3 }, { 1, 2, 3 } })
  link.infrared:set { loss = 0.5 }
  for byte = 1, 200 do
    send(a, byte)
  end
  expect_near(b.probe.frames, 102, 35)
  expect(table.concat(read(b), " ", 3) ~= table.concat(read(c), " ", 4))
end)

test("corrupt flips the bit that it names", function()
  local a, b = pair()
  for _, case in ipairs { { 0x00, 0 }, { 0xFF, 7 }, { 0x0F, 4 } } do
    fault.corrupt { bit = case[2], count = 1 }
    send(a, case[1])
  end
  expect(read(b), { 0x01, 0x7F, 0x1F })
end)

test("a delayed frame comes later, and can garble another", function()
  local a, b = pair()
  fault.delay { count = 1, by = "200ms" }
  send(a, 1)
  send(a, 2)
  wait "150ms"
  fault.delay { count = 1, by = "70ms" }
  send(a, 3)
  send(a, 4)
  expect(read(b), { 2, 1, -1 })
end)

test("a duplicate follows its original's gap", function()
  local a, b = pair()
  fault.duplicate { count = 1 }
  send(a, 1)
  wait "20ms"
  expect(read(b), { 1, 1 })
end)

test("reordered frames follow the sender's next one, or come when their time is up", function()
  local a, b = pair()
  fault.reorder { count = 2 }
  for byte = 1, 3 do
    send(a, byte)
  end
  wait "60ms"
  expect(read(b), { 3, 1, 2 })
  fault.reorder { count = 1, by = "500ms" }
  send(a, 4)
  wait "430ms"
  expect(b.probe.frames, 3)
  wait "60ms"
  expect(read(b), { 3, 1, 2, 4 })
end)

test("a burst and a partition lose frames while they last", function()
  local a, b = pair { heading = 180 }
  fault.burst { lasting = "50ms" }
  send(a, 1)
  send(a, 2)
  local cut = fault.partition { from = a, to = b, one_way = true }
  wait "1ms"
  send(a, 3)
  send(b, 4)
  cut:stop()
  wait "1ms"
  send(a, 5)
  expect({ read(b), read(a) }, { { 2, 5 }, { 4 } })
end)

test("a stalled device holds the first frame, and a rebooted one loses the frame under way", function()
  local a, b = pair()
  fault.stall { device = b, lasting = "150ms" }
  send(a, 1)
  send(a, 2)
  wait "50ms"
  order(a, "n", 3)
  wait "10ms"
  fault.reboot { device = b }
  wait "50ms"
  send(a, 4)
  expect(read(b), { 1, 4 })
end)

-- test_tag.c saves this one's faults, and replays them.
test("every fault at once", function()
  local a, b = pair { heading = 180 }
  link.infrared:set { loss = 0.1 }
  fault.drop { share = 0.1 }
  fault.corrupt { share = 0.2 }
  fault.delay { share = 0.2, by = { "1ms", "90ms" } }
  fault.duplicate { share = 0.2, by = { "1ms", "30ms" } }
  fault.reorder { share = 0.1 }
  fault.burst { lasting = "200ms", every = "3s" }
  for byte = 1, 100 do
    order(b, "n", byte)
    send(a, byte)
    wait "60ms"
  end
  expect(b.probe.frames > 40 and link.infrared.lost > 20)
end)
