-- A target listens for ever on a connection that the server has lost
local gallery = require "common/gallery"

local kind = gallery.kind("half_open.c", {
  decode = function(bytes) return ({ W = { type = "wait" }, G = { type = "go" } })[bytes] end,
})
local server = device { name = "server", kind = kind, board = "pc" }
local target = device { name = "target", kind = kind, board = "esp8266", at = { 4, 0 } }

test("the target hears that the game has begun", function()
  wait "3s"
  calm()
  server.button:click()
  within("15s", function() return target.probe.playing == 1 end)
end)
