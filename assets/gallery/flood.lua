-- One late answer, and a game floods its controller for good
local gallery = require "common/gallery"

local kind = gallery.kind("flood.c", {
  decode = function(bytes) return { type = "poll", number = bytes:byte(1) % 128, beep = bytes:byte(1) >= 128 or nil } end,
})
local game = device { name = "game", kind = kind, board = "pc" }
local pad = device { name = "pad", kind = kind, board = "uno", at = { 1, 0 }, parts = { speaker = speaker { pin = 11 } } }

link.uart:connect(game, pad)
hunt { faults = { "delay" } } -- the wire has none, but a PC's USB stack has

test("a beep comes at once", function()
  wait "3s"
  calm()
  wait "3s"
  game.button:click()
  within("400ms", function() return pad.probe.beeps == 1 end)
end)
