-- Tests for a bench to be put through: some go wrong on purpose

local bo = device { name = "bo", firmware = "blinker.c", parts = { key = button { pin = 2 }, lamp = led { pin = 13 } } }

local function counts()
  wait "250ms"
  expect(bo:logs "boot", { "boot 0" })
  expect(bo.probe.passes < 5)
  bo.key:click "200ms"
  within("1s", function()
    return bo.lamp.on and bo.probe.presses == 1
  end)
end

test("plain: before", counts)

for name, letter in pairs { assertion = "a", loop = "l", null = "n", pin = "p", wedge = "w" } do
  test("trouble with " .. name, function()
    bo:write_storage(0, letter)
    wait "10s"
  end)
  test("after the trouble with " .. name, counts)
end

test("long: waits", function()
  wait "10h"
end)

test("long: after it", counts)
test("long: and after that", counts)
