local counter = device { firmware = "../firmware/clocks.c", defines = { STYLE = "DELAY" } }

local function failure_of(action, ...)
  local passed, message = pcall(action, ...)
  expect(passed, false)
  return (message:gsub("^.-:%d+: ", ""))
end

test("players interleave by virtual time", function()
  local order = {}
  local function player(name, step)
    return function()
      for _ = 1, 2 do
        wait(step)
        order[#order + 1] = name
      end
    end
  end
  together(player("a", "30ms"), player("b", "20ms"))
  local late = spawn(player("c", "1s"))
  late:join()
  late:join()
  expect({ table.concat(order), now() }, { "babacc", 2.06 })
end)

test("a wait on a Lua variable ends when another player sets it", function()
  local flag
  spawn(function()
    wait "123ms"
    flag = "set"
  end)
  expect(within("1s", function() return flag end), "set")
  expect(now(), 0.123)
  expect(wait_until(function() return false end, "1s"), nil)
end)

test("a rule is judged only when what it read has changed", function()
  local seen = {}
  always("counts up", function()
    seen[#seen + 1] = counter.probe.rounds
    return true
  end)
  wait "1100ms"
  expect(seen, { 1, 2, 3, 4 })
end)

test("a rule pauses while its device is off", function()
  always("stays small", function() return counter.probe.rounds < 3 end)
  for _ = 1, 3 do
    wait "600ms"
    expect(counter.probe.rounds, 2)
    counter:reboot()
  end
end)

test("checks fail with what was expected and found", function()
  expect(failure_of(expect, { 1, k = "x" }, { 2 }), 'expected { 2 }, got { 1, k = "x" }')
  expect(failure_of(expect, nil), "expected true, got nil")
  expect(failure_of(expect_near, 5, 7, 1, "speed"), "speed: expected 7 give or take 1, got 5")
  expect(
    failure_of(within, "600ms", function() return counter.probe.rounds == 9 end),
    "expected this to come true within 600ms, and it did not\n  device1.probe.rounds is 2"
  )
  expect(failure_of(during, "1s", function() return counter.probe.rounds == 2 end):match "rounds is 3", "rounds is 3")
end)

test("each log line is matched once, and none is missed", function()
  local kind = "../firmware/chatter.lua"
  local a, b = device { kind = kind }, device { kind = kind }
  a:send { count = 2 }
  wait "1s"
  expect({ b:wait_log("2:", "0s"), b:wait_log("2:", "0s") }, { "2:1", "2:2" })
  expect(failure_of(b.wait_log, b, "2:", "1s"), 'expected chatter3 to log "2:" within 1s; its last line was "2:2"')
  a:send()
  expect(b:wait_log("2:", "5ms"), "2:3")
  expect({ b:logged "2:1", b:logged "%d" }, { true, false })
end)

test("nothing leads outside", function()
  expect({ io, os, debug, package, coroutine, dofile, loadfile, collectgarbage, string.dump }, {})
  expect(tostring {} .. string.format(" %s", print), "table: #1 function: #2")
  expect(failure_of(string.format, "%p", {}):match "addresses", "addresses")
  expect(failure_of(setmetatable, {}, { __gc = print }):match "not available", "not available")
  expect(load "\27Lua", nil)
end)

test("pairs and next have a fixed order", function()
  local older, newer = {}, {}
  local mixed = { [newer] = 8, [counter] = 6, zebra = 4, [true] = 5, apple = 3, [older] = 7, [2.5] = 2, [-1] = 1 }
  local by_pairs, by_next = {}, {}
  for _, value in pairs(mixed) do
    by_pairs[#by_pairs + 1] = value
  end
  for key, value in next, mixed do
    by_next[#by_next + 1] = value
    expect(next { 1 }, 1)
    mixed[key] = nil
  end
  expect(table.concat(by_pairs) .. table.concat(by_next), "1234567812345678")
  expect(next(mixed), nil)
end)

test("sorting is right and stable", function()
  for size = 0, 300, 13 do
    local list = {}
    for i = 1, size do
      list[i] = { key = math.random(9), place = i }
    end
    table.sort(list, function(x, y) return x.key < y.key end)
    expect(#list, size)
    for i = 2, size do
      expect(list[i - 1].key * 1000 + list[i - 1].place < list[i].key * 1000 + list[i].place)
    end
  end
end)

test("a sort that fails loses no item", function()
  for last = 1, 9 do
    local list, calls = { 5, 6, 1, 2, 4, 3 }, 0
    pcall(table.sort, list, function(x, y)
      calls = calls + 1
      assert(calls < last)
      return x < y
    end)
    table.sort(list)
    expect(list, { 1, 2, 3, 4, 5, 6 })
  end
end)

test("setmetatable does not ask a class for what it inherits", function()
  local strict = setmetatable({}, { __index = function(_, key) error("no member " .. key) end })
  expect(getmetatable(setmetatable({}, strict)) == strict)
end)

test("error blames the level that it is given", function()
  local function line_of(action) return tonumber(select(2, pcall(action)):match ":(%d+): ") end
  local function blame(level) error("wrong", level) end
  local inner = line_of(function() blame(1) end)
  expect(line_of(function() blame(2) end), inner + 2)
end)

test("nothing is judged in the middle of a long pass", function()
  local one = device { firmware = "../firmware/slow_show.c" }
  local other = device { firmware = "../firmware/slow_show.c", boot_time = "700us" }
  local judgements = 0
  always("probes agree", function()
    judgements = judgements + 1
    return one.probe.before == one.probe.after and other.probe.before == other.probe.after
  end)
  always("pixels agree", function() return one.pin6:rgb(1) == one.probe.after end)
  within("900ms", function() return one.probe.after == 250 end)
  expect(judgements > 500)
end)

test("what is published just before a reboot is seen", function()
  local one = device { firmware = "../firmware/slow_show.c" }
  within("2s", function() return one.probe.error == 1 end)
end)

test("a global reads nil until the scenario assigns it, but a local elsewhere does not count", function()
  expect({ later, defined_later }, {})
  later = 1
  function defined_later() end
  expect(failure_of(function() return order end):match "unknown name", "unknown name")
end)
