-- An Uno that drives pixels misreads the infrared shot that is coming in
local gallery = require "common/gallery"

local kind = gallery.kind("pixels.c", { decode = gallery.decode_infrared })
local gun = device { name = "gun", kind = kind, parts = { button = button { pin = 2 }, muzzle = ir_emitter { pin = 3 } } }
local vest = device {
  name = "vest", kind = kind, board = "uno", at = { 6, 0 },
  parts = { chest = ir_receiver { pin = 4 }, strip = pixels { pin = 6, count = 30 } },
}

hunt { faults = {} } -- a shot that is dropped is a miss, and no bug

test("a shot that is aimed well hits once", function()
  wait "200ms"
  gun.button:click()
  wait "500ms"
  expect(vest.probe.hits, 1, "hits")
end)
