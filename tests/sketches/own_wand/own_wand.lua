-- The wand kind, with a maker's sketch, pins and spells

local wand = device {
  name = "wand",
  kind = "wand",
  firmware = "own_wand.ino",
  pins = { lights = 2, button = 0 },
  pixels = 30,
  poses = { behind = { pitch = 170 } },
  spells = { lumos = { "down", "up" }, feint = { "up", "behind", "level" } },
}

test("a spell of its own lights it, and its button ends that", function()
  wand:cast "feint"
  expect(wand.lights.lit, 0)
  wand:cast "lumos"
  expect(wand.lights.lit, 30)
  wand.button:click()
  wait "100ms"
  expect(wand.lights.lit, 0)
end)

test("poses work one by one", function()
  wand:pose "behind"
  expect(wand.imu.pitch, 170)
end)
