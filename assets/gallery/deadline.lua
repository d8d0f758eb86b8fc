-- A fuse burns down at once when millis() is about to wrap
local gallery = require "common/gallery"

local grenade = device { name = "grenade", kind = gallery.kind "deadline.c" }

test("the fuse burns for three seconds", function()
  wait "1s"
  grenade.button:click()
  during("2.9s", function() return grenade.probe.exploded == 0 end)
  within("200ms", function() return grenade.probe.exploded == 1 end)
end)
