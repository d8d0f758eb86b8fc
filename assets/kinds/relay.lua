-- A tile that stands in for a real one, which touches another relay at the end of a serial line

local relay = { firmware = "../../firmware-shared/tiles/relay" }
for key, value in pairs(require "tile") do
  relay[key] = value
end
return relay
