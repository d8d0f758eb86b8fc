-- pixels.lua, with the fix in its firmware
require("common/gallery").defines.FIXED = 1
require "pixels"
