-- A light effect blocks the mesh: its lantern relays nothing while it plays
local gallery = require "common/gallery"

local lantern = gallery.kind("light_show.c", {
  parts = { button = button { pin = 2 }, ring = pixels { pin = 6, count = 8 } },
  decode = function(bytes) return { type = ({ "call", "answer" })[bytes:byte(1)] } end,
})
local ada = device { name = "ada", kind = lantern }
local bo = device { name = "bo", kind = lantern, at = { 8, 0 } }
local cy = device { name = "cy", kind = lantern, at = { 16, 0 } }

link.radio:set { profile = "mesh", range = 10 }
hunt { faults = { "drop", "delay" } } -- a long partition outlasts any caller's patience

test("a call gets past a light show", function()
  within("10min", function() return link.radio:connects(ada, cy) end)
  ada.button:click()
  wait "500ms"
  bo.button:click()
  calm()
  within("7s", function() return ada.probe.answered == 1 end)
end)
