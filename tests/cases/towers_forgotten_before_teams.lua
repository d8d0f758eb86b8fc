-- The scenario's own player stopped the run with an error, when a row was forgotten before the
-- teams were set.

local base = based_on {
  scenario = "towers",
  seed = 184,
  varied = {
    { kind = "boot", device = "server", by = "2.59ms" },
  },
  faults = {
    { kind = "drop", link = "tcp", from = "blue2", to = "server", packet = 1, attempt = 2 },
    { kind = "reboot", device = "server", at = "1.029056s" },
    { kind = "drop", link = "tcp", from = "red1", to = "server", packet = 4, attempt = 1 },
  },
}
local devices = base.devices

base.play()
spawn(function()
  wait "1.552347s"
  press_key(devices.server, "F") -- Forget it, if it is offline
end)

test("the teams are set although a row was forgotten", function()
  wait "7s"
  expect(devices.server:select(devices.red1).team, "red")
end)
