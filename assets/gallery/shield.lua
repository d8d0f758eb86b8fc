-- A repeated attack passes the shield that its first copy used up
local gallery = require "common/gallery"

local wand = gallery.kind("shield.c", {
  decode = function(bytes) return { type = ({ "attack", "answer" })[bytes:byte(1)], number = bytes:byte(2) } end,
})
local ada = device { name = "ada", kind = wand }
local bo = device { name = "bo", kind = wand, at = { 2, 0 } }

test("a shield stops one attack", function()
  wait "100ms"
  ada.button:click()
  wait "1s"
  calm()
  wait "2s"
  expect(bo.probe.shield, 0, "bo's shield")
  expect(bo.probe.lives, 3, "bo's lives")
end)
