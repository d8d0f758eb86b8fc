-- The infrared link's frames: their timing, and what faults do to them.

local lamps = require "../firmware/lamps"
local lamp = lamps.lamp
local order = lamps.order
local send = lamps.send
local read = lamps.read
local pair = lamps.pair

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
