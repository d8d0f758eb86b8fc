-- Passes that neither block nor sample, for counting round trips

local one = device { name = "one", firmware = "duel.c", loop_time = "1ms" }
device { firmware = "duel.c", loop_time = "1ms" }

test("passes", function()
  wait_until(function() return one.passes >= 5000 end)
end)
