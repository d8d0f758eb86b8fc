-- Two Blinks tiles echo a long datagram, until it vanishes
local gallery = require "common/gallery"

local pair = tiles { firmware = "../../firmware-shared/gallery/echo", defines = gallery.defines, count = 2 }

hunt { faults = {} } -- the tiles lose it by themselves

test("a rally comes to its end", function()
  wait "800ms"
  pair[1].button:click()
  wait "1s"
  calm()
  within("10s", function() return pair[1].faces.all == "#00ff00" and pair[2].faces.all == "#00ff00" end)
end)
