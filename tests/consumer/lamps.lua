local parts = { key = button { pin = 2 } }
local ada = device { name = "ada", firmware = "lamp.c", parts = parts }
local bo = device { name = "bo", firmware = "lamp.c", parts = parts }

test("a press is heard", function()
  ada.key:click()
  within("10ms", function() return bo.probe.heard == 1 end)
end)
