-- How the controller is drawn: the board from above, and below it the servo, the Uno and the speaker.

local WIDTH, HEIGHT = 440, 568
local FIELD_MM, SCALE, FIELD = 160, 2.25, { 62, 62 }
local MIDDLE = FIELD[1] + FIELD_MM * SCALE / 2
local PANEL, DIM, TEXT, GOLD = "#1b1e29", "#929ab0", "#e6e9f0", "#ffc857"
local TEAL, VIOLET = "#0b8f9c", "#7a45d6"

---@return Shape
local function wood()
  local shapes = {
    draw.rect { size = { WIDTH, 440 }, radius = 14, color = "#8a5a31", outline = "#5e3b1e", outline_width = 2 },
    draw.rect { at = { FIELD[1] - 4, FIELD[2] - 4 }, size = { 368, 368 }, radius = 6, color = "#5e3b1e" },
    draw.rect { at = FIELD, size = { 360, 360 }, radius = 4, color = "#e3bf8a" },
  }
  for line = 1, 23 do
    local y, from = FIELD[2] + line * 15 + line * 7 % 5, FIELD[1] + 6 + line * 53 % 120
    shapes[#shapes + 1] = draw.line { at = { from, y }, to = { from + 150 + line * 31 % 80, y + line % 3 - 1 }, width = 1.5, end_width = 0.3, color = "#b98a4e60" }
  end
  for _, at in ipairs { { 22, 22 }, { 418, 22 }, { 22, 418 } } do
    shapes[#shapes + 1] = draw.group {
      at = at,
      angle = (at[1] + 2 * at[2]) % 180,
      draw.circle { radius = 6, color = "#c9ccd4", outline = "#5e3b1e" },
      draw.line { at = { -4, 0 }, to = { 4, 0 }, width = 1.5, color = "#6b7080" },
    }
  end
  return draw.group(shapes)
end

---An HC-SR04 that looks to the right.
---@param at number[]
---@param angle number
---@param color string
---@return Shape
local function sensor(at, angle, color)
  local shapes = { at = at, angle = angle, draw.rect { at = { -44, -46 }, size = { 16, 92 }, radius = 3, color = "#1f5fbf", outline = "#123a78" } }
  for _, y in ipairs { -39, 9 } do
    shapes[#shapes + 1] = draw.rect { at = { -28, y }, size = { 26, 30 }, radius = 3, color = "#cfd3dc", outline = "#6b7080" }
    shapes[#shapes + 1] = draw.rect { at = { -7, y + 2 }, size = { 5, 26 }, radius = 2, color = color }
  end
  return draw.group(shapes)
end

---Waves as far as the slat that the puck carries. In millimetres.
---@param part string
---@param color string
---@param place fun(along: number, aside: number): number[]
---@return Shape
local function beam(part, color, place)
  local shapes = {}
  for mm = 6, FIELD_MM, 8 do
    local wave, half = { when = { [part] = { mm + 2, 65535 } } }, 14 + mm * 0.13
    local function point(step)
      return place(mm - 4 * (step / 4) ^ 2, FIELD_MM / 2 + half * step / 4)
    end
    for step = -4, 3 do
      wave[#wave + 1] = draw.line { at = point(step), to = point(step + 1), width = 0.8, color = color .. ("%02x"):format(200 - mm // 2) }
    end
    shapes[#shapes + 1] = draw.group(wave)
  end
  local slat = { when = { [part] = { 0, FIELD_MM } }, draw.line { at = place(0, 1), to = place(0, FIELD_MM - 1), width = 1.6, color = color } }
  slat[part == "across" and "x" or "y"] = part
  shapes[#shapes + 1] = draw.group(slat)
  return draw.group(shapes)
end

local field = draw.group {
  at = FIELD,
  scale = SCALE,
  draw.rect { at = { 10, 10 }, size = { 140, 140 }, radius = 2, outline = "#8a5a3170", outline_width = 0.6 },
  beam("across", TEAL, function(along, aside)
    return { along, aside }
  end),
  beam("down", VIOLET, function(along, aside)
    return { aside, along }
  end),
  draw.group {
    x = "across",
    y = "down",
    when = { across = { 0, FIELD_MM }, down = { 0, FIELD_MM } },
    draw.circle { at = { 1, 1.6 }, radius = 10, color = "#3a220c50" },
    draw.circle { radius = 9.5, color = "#e5384f", outline = "#8f1c2e", outline_width = 0.8 },
    draw.circle { radius = 5.5, color = "#f4677a", outline = "#b9283d", outline_width = 0.6 },
    draw.circle { at = { -1.8, -2 }, radius = 1.6, color = "#ffffffb0" },
  },
  draw.rect { size = { FIELD_MM, FIELD_MM }, x = "across", y = "down" },
}

---@param x number
---@param caption string
---@param picture Shape[]
---@return Shape
local function card(x, caption, picture)
  picture.at = { 70, 48 }
  return draw.group {
    at = { x, 448 },
    draw.rect { size = { 141, 120 }, radius = 10, color = PANEL },
    draw.group(picture),
    draw.text { text = caption, at = { 70, 104 }, height = 12, color = DIM, align = "center" },
  }
end

local servo = card(0, "servo at {servo}°", {
  draw.glow { at = { 0, -6 }, radius = 56, color = "#ff547090", after = "servo", lasting = "260ms" },
  draw.rect { at = { -38, 16 }, size = { 76, 8 }, radius = 3, color = "#1a4c99" },
  draw.rect { at = { -28, 4 }, size = { 56, 32 }, radius = 4, color = "#2a6fd6" },
  draw.group {
    at = { 0, 16 },
    turn = "servo",
    draw.line { to = { 38, 0 }, width = 11, end_width = 5, color = TEXT },
    draw.circle { at = { 42, 0 }, radius = 9, color = GOLD, outline = "#b9770e", outline_width = 1.5 },
    draw.circle { radius = 2.5, color = "#6b7080" },
  },
})

local uno = card(149.5, "last command: {serial}", {
  draw.rect { at = { -44, -30 }, size = { 92, 64 }, radius = 5, color = "#0e7c86" },
  draw.rect { at = { -50, -18 }, size = { 22, 17 }, radius = 2, color = "#cfd3dc" },
  draw.rect { at = { -20, -27 }, size = { 62, 5 }, color = "#13151d" },
  draw.rect { at = { -8, 10 }, size = { 50, 12 }, radius = 2, color = "#13151d" },
  draw.text { text = "UNO", at = { 22, -6 }, height = 13, bold = true, align = "center" },
  draw.circle { at = { -14, -12 }, radius = 3, color = "#4a4a30" },
  draw.group { at = { -14, -12 }, when = { led = 1 }, draw.glow { radius = 14, color = GOLD }, draw.circle { radius = 3, color = "#fff2b0" } },
})

local speaker = card(299, "speaker at {speaker} Hz", {
  draw.group {
    when = { speaker = { 1, 65535 } },
    draw.glow { radius = 56, color = GOLD .. "a0" },
    draw.circle { radius = 36, outline = GOLD, outline_width = 2 },
    draw.circle { radius = 42, outline = GOLD .. "90", outline_width = 2, when = { speaker = { 800, 65535 } } },
  },
  draw.circle { radius = 30, color = "#0d0f15", outline = "#6b7080", outline_width = 3 },
  draw.circle { radius = 20, color = "#272c3b", outline = "#323950" },
  draw.circle { radius = 8, color = "#4a526c" },
})

return {
  size = { WIDTH, HEIGHT },
  drawing = {
    wood(),
    sensor({ FIELD[1] - 2, MIDDLE }, 0, TEAL),
    sensor({ MIDDLE, FIELD[2] - 2 }, -90, VIOLET),
    draw.text { text = "X {across}", at = { 30, MIDDLE + 62 }, height = 12, bold = true, color = "#fff1cf", align = "center" },
    draw.text { text = "mm", at = { 30, MIDDLE + 77 }, height = 12, color = "#fff1cf", align = "center" },
    draw.text { text = "Y {down} mm", at = { MIDDLE + 56, 32 }, height = 12, bold = true, color = "#fff1cf" },
    field,
    servo,
    uno,
    speaker,
  },
  icon = {
    draw.rect { at = { -20, -20 }, size = { 40, 40 }, radius = 4, color = "#e3bf8a", outline = "#8a5a31", outline_width = 4 },
    draw.circle { radius = 6, color = "#e5384f" },
  },
}
