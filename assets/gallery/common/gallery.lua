-- What the gallery's scenarios share.

local gallery = {
  ---The macros of all firmware. NAME-fixed.lua sets FIXED before it runs NAME.lua.
  defines = { FIXED = 0 },
}

---A kind of device with a button, unless `kind` has parts of its own.
---@param file string in firmware-shared/gallery
---@param kind? table its other keys
---@return table
function gallery.kind(file, kind)
  kind = kind or {}
  kind.firmware = "../../firmware-shared/gallery/" .. file
  kind.defines = gallery.defines
  kind.loop_time = "1ms"
  kind.parts = kind.parts or { button = button { pin = 2 } }
  return kind
end

---@param bytes string
---@return table
function gallery.decode_infrared(bytes)
  return bytes:byte(1) == 0xFF and { type = "beacon" } or { type = "shot", number = bytes:byte(1) }
end

return gallery
