local top = device {
  firmware = "../firmware/bench_top.c",
  parts = {
    key = button { pin = 2 },
    knob = analog { pin = 1, value = 300 },
    lamp = led { pin = 13 },
    ring = pixels { pin = 6, count = 3 },
    buzzer = speaker { pin = 9 },
    motion = imu { noise = 0 },
  },
}

test("a button drives an LED, pixels and a tone that ends by itself", function()
  wait "10ms"
  expect({ top.lamp.on, top.ring.lit, top.buzzer.hz }, { false, 0, 0 })
  top.key:press()
  within("2ms", function() return top.lamp.on and top.ring[1] == "#ff0000" end)
  expect({ top.ring:rgb(2) }, { 1, 2, 3 })
  expect({ top.ring:color(3), top.ring.lit, #top.ring }, { "#000000", 2, 3 })
  during("199ms", function() return top.buzzer.hz == 440 end)
  within("2ms", function() return top.buzzer.hz == 0 end)
  top.key:release()
  within("2ms", function() return not top.lamp.on end)
end)

test("clicks queue up", function()
  for _ = 1, 5 do
    top.key:click()
  end
  wait "1s"
  expect({ top.probe.presses, top.key.pressed }, { 5, false })
end)

test("each queued click keeps its own hold", function()
  top.key:click()
  top.key:click "2s"
  top.key:click()
  wait "2s"
  expect({ top.probe.presses, top.key.pressed }, { 2, true })
end)

test("pins without a part read their pull-up, and parts appear when driven", function()
  local bare = device { firmware = "../firmware/bench_top.c" }
  wait "10ms"
  expect({ bare.probe.floating, bare.probe.has_imu, bare.probe.knob }, { 2, 0, 0 })
  expect({ bare.pin13.on, bare.pin6.count, bare.pin9.hz }, { true, 2, 440 })
end)

test("the ADC reads its part, within its noise", function()
  local noisy = device { firmware = "../firmware/bench_top.c", parts = { knob = analog { pin = 1, value = 500, noise = 9 } } }
  local least, most = math.huge, 0
  for _ = 1, 2000 do
    wait "1ms"
    least, most = math.min(least, noisy.probe.knob), math.max(most, noisy.probe.knob)
  end
  expect({ least, most, top.probe.knob }, { 491, 509, 300 })
end)

test("the IMU reads gravity and the rate of turn", function()
  local function reading()
    wait "2ms"
    return { top.probe.ax, top.probe.ay, top.probe.az, top.probe.gx, top.probe.gy }
  end
  expect(reading(), { 0, 0, 1000, 0, 0 })
  top.motion:turn { pitch = 30 }
  expect(reading(), { 500, 0, 866, 0, 0 })
  top.motion:turn { pitch = 0, roll = 90 }
  expect(reading(), { 0, 1000, 0, 0, 0 })
  top.motion:turn { roll = 0, over = "1s" }
  expect(reading()[4], -90)
  wait "1s"
  top.motion:turn { pitch = 90, over = "2s" }
  expect(reading()[5], -45)
  within("1s", function() return top.motion.pitch >= 45 end)
end)

test("power loss clears RAM and outputs, and keeps storage", function()
  top:write_storage(10, "\5")
  top.key:click()
  wait "100ms"
  expect({ top.probe.boots, top.probe.presses, top.probe.fits }, { 6, 1, 0 })
  local random = top.probe.random
  top:power_off()
  expect({ top.power, top.ring.lit, top.buzzer.hz, top.probe.boots }, { "off", 0, 0, nil })
  local passes = top.passes
  wait "1s"
  expect(top.passes, passes)
  top:power_on()
  wait "10ms"
  expect({ top.probe.boots, top.probe.presses, top:read_storage(9, 2) }, { 7, 0, "\255\7" })
  expect(top.probe.random ~= random)
end)

test("firmware can reboot itself", function()
  wait "1ms"
  top.knob:set(1023)
  top.key:press()
  within("1ms", function() return top.probe.boots == 1 end)
  top.key:release()
  wait "100ms"
  expect({ top.probe.boots, top.power }, { 1, "on" }, "storage starts at 255")
end)

test("ids follow the order unless they are given", function()
  local given = device { firmware = "../firmware/bench_top.c", id = 77 }
  local third = device { firmware = "../firmware/bench_top.c" }
  wait "1ms"
  expect({ top.probe.id, given.probe.id, third.probe.id }, { 1, 77, 3 })
  expect(top.probe.random ~= third.probe.random)
end)
