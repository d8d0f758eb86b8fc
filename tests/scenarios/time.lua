local function clock(options)
  options.firmware = "../firmware/clocks.c"
  options.defines = { STYLE = options.defines }
  return device(options)
end

test("a pass takes loop_time, with its HAL calls inside", function()
  local usual, slow = clock {}, clock { loop_time = "10ms" }
  wait "1s"
  expect({ usual.passes, slow.passes }, { 10000, 100 })
end)

test("a pass takes longer if its calls do", function()
  local uno = clock { board = "uno", loop_time = "1us" }
  wait "24ms"
  expect_near(uno.passes, 1000, 1, "six calls of 4 us")
end)

test("a delay comes on top of loop_time", function()
  local each = clock { defines = "DELAY", loop_time = "50ms" }
  wait "3s"
  expect(each.probe.rounds, 10)
end)

test("spinning on the clock ends on time, and lets others run", function()
  local spinner, other = clock { defines = "SPIN" }, clock { loop_time = "1ms" }
  wait "100ms"
  expect({ spinner.probe.rounds, other.probe.rounds }, { nil, 100 })
  within("151ms", function() return spinner.probe.millis == 250 end)
end)

test("a sleep ends at its time or at a change of a pin, and says which", function()
  local each = clock { defines = "SLEEP", parts = { key = button { pin = 2 } } }
  wait "1001ms"
  expect({ each.probe.rounds, each.probe.woke_by }, { 1, 0 })
  each.key:press()
  within("10us", function() return each.probe.rounds == 2 end)
  expect(each.probe.woke_by, 2)
  during("999ms", function() return each.probe.rounds == 2 end)
end)

test("the clock starts at each boot", function()
  local each = clock { boot_time = "300ms" }
  wait "299ms"
  expect(each.power, "booting")
  wait "701ms"
  expect({ each.probe.boot_ms, each.probe.millis }, { 0, 699 })
  each:reboot()
  wait "400ms"
  expect(each.probe.millis, 99)
end)

test("a clock drifts, and its delays with it", function()
  local fast, slow = clock { drift = 2000, loop_time = "1ms" }, clock { drift = -2000, loop_time = "1ms" }
  local waiter = clock { drift = 50000, defines = "DELAY", loop_time = "1us" }
  wait "100s"
  expect_near(fast.probe.millis, 100200, 2)
  expect_near(slow.probe.millis, 99800, 2)
  expect_near(waiter.probe.rounds, 420, 1)
end)

test("both counters wrap when asked to", function()
  local each = clock { wraps_in = "2s", loop_time = "1ms" }
  wait "1s"
  expect({ each.probe.boot_ms, each.probe.millis }, { -2000, -1001 })
  wait "2s"
  expect(each.probe.millis, 999)
  expect_near(each.probe.micros, 999000, 20)
end)

test("a stalled device does nothing while its clock runs on", function()
  local each = clock { loop_time = "1ms" }
  fault.stall { device = each, at = "100ms", lasting = "500ms" }
  wait "599ms"
  expect(each.passes, 100)
  wait "401ms"
  expect({ each.passes, each.probe.millis }, { 500, 999 })
end)
