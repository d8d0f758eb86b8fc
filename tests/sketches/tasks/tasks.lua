-- FreeRTOS on an ESP32

local board = device { name = "board", firmware = "tasks.ino", board = "esp32" }

local function tell(line)
  wait "10ms"
  board.serial:feed(line .. "\n")
end

test("two cores lose updates, and with a mutex none", function()
  local least = 100
  for _ = 1, 10 do
    tell "race"
    least = math.min(least, tonumber(board:wait_log("total", "1s"):match "%d+"))
    tell "locked"
    expect(board:wait_log("total", "1s"), "total 100")
  end
  expect(least < 100, true)
end)

test("a queue carries the address of a task's local, on time, and then times out", function()
  tell "pipeline"
  for step = 0, 2 do
    expect(board:wait_log("got", "110ms"), ("got %d.5 on core 0"):format(step))
    expect(math.floor(now() * 10), step)
  end
  board:wait_log("no more", "160ms")
end)

test("an interrupt wakes a task", function()
  tell "notify"
  wait "100ms"
  expect(board:logged "notified", false)
  board.pin4:click()
  board:wait_log("notified 1", "1ms")
end)

test("a radio callback runs in the WiFi task, beside loop()", function()
  tell "callback"
  board:wait_log("callback on core 0", "10ms")
  tell "hello"
  board:wait_log("here", "10ms")
  board:wait_log("callback ends", "500ms")
end)

test("a busy task of a higher priority starves loop(), and no watchdog minds", function()
  tell "hog1"
  tell "hello"
  wait "6s"
  expect(board:logged "here", false)
end)

test("the standard containers work", function()
  tell "containers"
  board:wait_log("name-3", "10ms")
end)

test("timers and Tickers keep their periods, and stop", function()
  tell "timers"
  wait "2s"
  expect(math.abs(board.var.fast - 3800) <= 1, true)
  expect(board.var.slow, 1)
  expect(board.var.ticks, 9)
  expect(board.var.last, 27)
end)
