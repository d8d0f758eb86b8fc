-- The wand's kind for duel_as_sketch: pins that an ESP has free, and packets as the mesh driver's text.
local kind = require "wand"

local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
local HEAD_BYTES = 8
local decode = kind.decode

function kind.decode(text)
  local bytes, bits, held = {}, 0, 0
  for digit in text:sub(2):gmatch "." do
    bits, held = bits << 6 | DIGITS:find(digit, 1, true) - 1, held + 6
    if held >= 8 then
      held = held - 8
      bytes[#bytes + 1] = string.char(bits >> held & 255)
    end
  end
  return decode(table.concat(bytes):sub(HEAD_BYTES + 1))
end

kind.firmware, kind.vary = "../wand", nil
kind.parts.lights, kind.parts.speaker = pixels { pin = 4, count = 12 }, speaker { pin = 13 }
return kind
