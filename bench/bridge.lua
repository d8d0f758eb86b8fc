-- What ENet adds to a packet between live devices, and how many passes a second lock-step makes.

local LATENCY_US = 1000

test("live", function()
  link.radio:set { latency = LATENCY_US .. "us" }
  local added = {}
  for id = 1, 32 do
    local each = device { firmware = "echo.c", loop_time = "1us" }
    spawn(function()
      wait "2s"
      while id % 2 == 1 do
        local stamp = each.probe.stamp
        within("1s", function() return each.probe.stamp ~= stamp end)
        added[#added + 1] = each.probe.round_trip_us // 2 - LATENCY_US
      end
    end)
  end
  wait "22s"
  table.sort(added)
  print(("%d round trips; added each way: median %d us, 99th percentile %d us, most %d us"):format(
    #added, added[#added // 2], added[#added * 99 // 100], added[#added]))
end)

test("lock-step", function()
  local one = device { firmware = "duel.c", loop_time = "1ms" }
  local other = device { firmware = "duel.c", loop_time = "1ms" }
  wait "100s"
  expect(one.passes + other.passes, 200000)
end)
