-- A compact cluster of 100 Blinks for a minute. bench/blinks times it.

local field = tiles { firmware = "embers", count = 100 }

test("100 tiles", function()
  wait "60s"
  local passes = 0
  for _, tile in ipairs(field) do
    passes = passes + tile.passes
  end
  expect(link.faces.received > passes)
  print("passes", passes)
end)
