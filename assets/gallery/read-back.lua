-- A Blinks tile reads its old colour back from a neighbour
local gallery = require "common/gallery"

local line = tiles {
  firmware = "../../firmware-shared/gallery/read-back", defines = gallery.defines, count = 3, layout = "line",
}

test("a click turns all tiles yellow", function()
  wait "500ms"
  line[1].button:click()
  wait "500ms"
  calm()
  wait "2s"
  for _, tile in ipairs(line) do expect(tile.faces.all, "#ffff00", tile.name) end
end)
