-- Two lamps. Play this with 'hexbench run', and test it with 'hexbench test'

---@param name string
---@param x number metres
local function lamp(name, x)
  return device {
    name = name,
    firmware = "firmware.c",
    at = { x, 0 },
    parts = { switch = button { pin = 2 }, bulb = led { pin = 13 } },
  }
end

local a, b = lamp("a", 0), lamp("b", 2)

-- The lamps do not repeat a lost packet. 'hexbench hunt' finds that, as a first bug to fix.
test("one switch lights both lamps", function()
  wait "100ms"
  a.switch:click()
  within("100ms", function()
    return a.bulb.on and b.bulb.on
  end)
  expect(b.probe.lit, 1)
end)
