-- The benchmark's scenarios. ns3_baseline.cc places and phases its devices by the same formulas.

local PERIODS_US = { field = 10000, duel = 1000, nap = 10000 }

---A hexagonal grid, 1 m apart, about as wide as it is high.
---@param index integer from 0
---@param count integer
---@return number[]
local function grid_place(index, count)
  local columns = math.ceil(math.sqrt(count))
  local row = index // columns
  return { index % columns + row % 2 / 2, row * math.sqrt(3) / 2 }
end

---@param workload "field"|"duel"|"nap"
---@param count integer
---@param seconds integer
---@param leeway? number the share by which the count of passes may be off
return function(workload, count, seconds, leeway)
  local period_us = PERIODS_US[workload]
  link.radio:set { range = workload == "duel" and 1e6 or 1.1, loss = 0.01, latency = { "1ms", "2ms" } }
  local devices = {}
  for index = 0, count - 1 do
    devices[index + 1] = device {
      firmware = workload .. ".c",
      at = grid_place(index, count),
      loop_time = workload ~= "nap" and period_us .. "us" or nil,
      boot_time = index * 2654435761 % 4294967296 * period_us // 4294967296 .. "us",
    }
  end

  test(workload .. " " .. count, function()
    wait(seconds .. "s")
    local passes = 0
    for _, each in ipairs(devices) do
      passes = passes + each.passes
    end
    local expected = count * seconds * 1e6 / period_us
    expect_near(passes, expected, count + expected * (leeway or 0))
    print("passes", passes, "deliveries", link.radio.received)
  end)
end
