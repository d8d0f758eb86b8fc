-- How a wand is drawn: the wand itself, its poses, and the spell book.

local spells = require "spells"

local WIDTH, SCENE_HEIGHT = 440, 244
local CENTRE = { 220, 122 }
local WELL, PANEL, RAISED, EDGE = "#0d0f15", "#1b1e29", "#272c3b", "#323950"
local TEXT, DIM, ACCENT, RED, GOLD = "#e6e9f0", "#929ab0", "#7aa2ff", "#ff5470", "#ffc857"
local KEY_SIGNS = { Up = "↑", Down = "↓", Left = "←", Right = "→" }

---@param x number
---@param y number
---@param key string
---@return Shape
local function keycap(x, y, key)
  return draw.group {
    at = { x, y },
    draw.rect { at = { -9, -9 }, size = { 18, 18 }, radius = 4, color = "#3a425c" },
    draw.text { text = KEY_SIGNS[key] or key, height = 11, bold = true, align = "center" },
  }
end

---A small wand in that pose; for a roll, an arrow that curls that way.
---@param x number
---@param y number
---@param pose Pose
---@param color string
---@return Shape
local function pose_sign(x, y, pose, color)
  if pose.roll == 0 then
    return draw.group {
      at = { x, y },
      angle = pose.pitch,
      draw.line { at = { -8, 0 }, to = { 4, 0 }, width = 2.4, color = color },
      draw.polygon { points = { { 3, -4 }, { 10, 0 }, { 3, 4 } }, color = color },
    }
  end
  local side = pose.roll > 0 and 1 or -1
  local sign = { at = { x, y + 1 } }
  for step = 0, 8 do
    local from, to = math.rad(-140 + step * 22), math.rad(-140 + (step + 1) * 22)
    sign[#sign + 1] = draw.line {
      at = { side * 7 * math.sin(from), -7 * math.cos(from) },
      to = { side * 7 * math.sin(to), -7 * math.cos(to) },
      width = 2.2,
      color = color,
    }
  end
  sign[#sign + 1] = draw.polygon { points = { { side * 2, -2 }, { side * 10, -5 }, { side * 9, 3.5 } }, color = color }
  return draw.group(sign)
end

---@param count integer of its pixels, of which twelve are shown
---@return Shape
local function wand_body(count)
  local body = {
    at = CENTRE,
    pitch = "imu",
    draw.line { at = { -40, 0 }, to = { 100, 0 }, width = 15, end_width = 8, color = "#6b4529" },
    draw.line { at = { -40, -4.5 }, to = { 98, -2.2 }, width = 2.5, end_width = 1.2, color = "#a9764a90" },
    draw.line { at = { -100, 0 }, to = { -46, 0 }, width = 21, end_width = 18, color = "#3a2a22" },
    draw.line { at = { -99, -6.5 }, to = { -47, -5.5 }, width = 2.5, color = "#6d504080" },
    draw.circle { at = { -106, 0 }, radius = 8.5, color = "#b98f45", outline = "#e6c47a" },
    draw.rect { at = { -44, -12 }, size = { 7, 24 }, radius = 3, color = "#b98f45", outline = "#e6c47a" },
    draw.rect { at = { 2, -8 }, size = { 4, 16 }, radius = 2, color = "#b98f45" },
    draw.rect { at = { 92, -6 }, size = { 5, 12 }, radius = 2, color = "#b98f45" },
  }
  local places = { -88, -73, -58, -26, -11, 17, 30, 43, 56, 69, 82, 105 }
  for number, x in ipairs(places) do
    local radius = number == #places and 7 or 4.6 - number * 0.12
    body[#body + 1] = draw.pixel { part = "lights", number = math.ceil(number * count / #places), at = { x, 0 }, radius = radius }
  end
  return draw.group(body)
end

---@param x number
---@param y number
---@param probe string
---@param scale number
---@return Shape
local function hearts(x, y, probe, scale)
  local points = {}
  for step = 0, 39 do
    local t = step * math.pi / 20
    local drop = 13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t)
    points[step + 1] = { 9.6 * math.sin(t) ^ 3, -0.6 * drop }
  end
  local row = { at = { x, y }, scale = scale }
  for hp = 1, 3 do
    local at = { (hp - 1) * 25, 0 }
    row[#row + 1] = draw.polygon { at = at, points = points, color = RED, when = { [probe] = { hp, 3 } } }
    row[#row + 1] = draw.polygon { at = at, points = points, outline = "#626a82", when = { [probe] = { 0, hp - 1 } } }
  end
  return draw.group(row)
end

---The wand from behind, to show its roll.
---@return Shape
local function roll_dial()
  return draw.group {
    at = { 402, 200 },
    draw.circle { radius = 21, outline = EDGE },
    draw.group {
      roll = "imu",
      draw.circle { radius = 10, color = "#b98f45", outline = "#e6c47a" },
      draw.polygon { points = { { -5, -11 }, { 0, -20 }, { 5, -11 } }, color = TEXT },
    },
    draw.text { at = { 0, 32 }, text = "roll", height = 11, color = DIM, align = "center" },
  }
end

---What the wand is under, behind it.
---@return Shape
local function auras()
  local shapes = {}
  for number, element in ipairs(spells.elements) do
    local color, name = element.color, element.name:gsub("^.", string.upper)
    shapes[#shapes + 1] = draw.group {
      when = { defence = number },
      draw.circle { at = CENTRE, radius = 117, color = color .. "12", outline = color .. "a0", outline_width = 1.5 },
      draw.text { at = { 16, 56 }, text = name .. " ball up", color = color, bold = true },
    }
    shapes[#shapes + 1] = draw.group {
      when = { hex = number },
      draw.glow { at = CENTRE, radius = 120, color = color .. "48" },
      draw.text { at = { 16, 194 }, text = name .. " hex!", height = 16, color = color, bold = true },
      draw.text { at = { 16, 213 }, text = "block with " .. element.opposite .. " ball", height = 12, color = DIM },
      draw.bar { at = { 16, 226 }, size = { 124, 5 }, radius = 2.5, probe = "fuse", full = 100, color = color },
    }
    shapes[#shapes + 1] = draw.group {
      when = { attack = number },
      draw.group { at = CENTRE, pitch = "imu", draw.glow { at = { 105, 0 }, radius = 60, color = color .. "90" } },
      draw.text { at = { 424, 72 }, text = name .. " wall!", height = 16, color = color, bold = true, align = "right" },
    }
  end
  return draw.group(shapes)
end

---@return Shape
local function verdict()
  local card = {
    at = CENTRE,
    when = { result = { 1, 3 } },
    draw.rect { at = { -116, -48 }, size = { 232, 96 }, radius = 12, color = PANEL .. "f2", outline = EDGE },
    draw.group {
      when = { rematch = 1 },
      draw.text { at = { 0, 22 }, text = "Waiting for the other wand", color = DIM, align = "center" },
    },
  }
  for result, title in ipairs { "You win", "You lose", "A draw" } do
    local color = ({ GOLD, RED, TEXT })[result]
    card[#card + 1] =
      draw.text { at = { 0, -18 }, text = title, height = 26, bold = true, color = color, align = "center", when = { result = result } }
  end
  for rematch, label in pairs { [0] = "Ask for a rematch", [2] = "Accept the rematch" } do
    card[#card + 1] = draw.group {
      when = { rematch = rematch },
      draw.rect { at = { -88, 8 }, size = { 176, 28 }, radius = 7, color = RAISED, key = "R" },
      keycap(-72, 22, "R"),
      draw.text { at = { -54, 22 }, text = label },
    }
  end
  return draw.group(card)
end

---@return Shape
local function scene()
  ---@param role integer
  ---@param text string
  ---@return Shape
  local function caption(role, text)
    return draw.text { at = { 424, 22 }, text = text, height = 12, color = DIM, align = "right", when = { role = role } }
  end
  return draw.group {
    draw.rect { size = { WIDTH, SCENE_HEIGHT }, radius = 10, color = WELL, grip = "imu" },
    draw.circle { at = CENTRE, radius = 117, outline = EDGE .. "60" },
    auras(),
    wand_body(12),
    hearts(26, 24, "hp", 1.1),
    caption(0, "looking for an opponent"),
    caption(1, "against wand {opponent}"),
    caption(2, "relaying"),
    draw.group { when = { role = 1 }, hearts(384, 42, "foe_hp", 0.68) },
    draw.text { at = { 402, 160 }, text = "{speaker} Hz", height = 12, color = GOLD, align = "center", when = { speaker = { 1, 65535 } } },
    roll_dial(),
    verdict(),
  }
end

---@param poses Pose[]
---@return Shape
local function pose_buttons(poses)
  local row = { at = { 0, SCENE_HEIGHT + 8 } }
  for place, number in ipairs { 4, 5, 1, 7, 6, 2, 3 } do
    local pose = poses[number]
    row[#row + 1] = draw.group {
      at = { (place - 1) * 63.5, 0 },
      draw.rect { size = { 59, 46 }, radius = 8, color = PANEL, key = pose.key },
      draw.rect { size = { 59, 46 }, radius = 8, color = ACCENT .. "28", outline = ACCENT, outline_width = 1.5, when = { pose = number } },
      pose_sign(18, 16, pose, TEXT),
      keycap(43, 16, pose.key),
      draw.text { at = { 29.5, 36 }, text = pose.name, height = 11, color = DIM, align = "center" },
    }
  end
  return draw.group(row)
end

---@param number integer the element's
---@param column integer the form's
---@return Shape
local function spell_row(number, column)
  local element, form = spells.elements[number], spells.forms[column]
  local size = { 217, 28 }
  local row = {
    at = { (column - 1) * 223, 24 + (number - 1) * 31 },
    draw.rect { size = size, radius = 7, color = PANEL, key = spells.key(number, column) },
    draw.rect { size = size, radius = 7, outline = element.color, when = { [column == 1 and "attack" or "defence"] = number } },
    keycap(16, 14, spells.key(number, column)),
    draw.text { at = { 34, 14 }, text = element.name:gsub("^.", string.upper) .. " " .. form.name, color = element.color, bold = true },
  }
  for step, name in ipairs(spells.sequence(element.name, form.name)) do
    row[#row + 1] = pose_sign(109 + step * 30, 14, spells.find(spells.poses, name, "pose"), DIM)
  end
  return draw.group(row)
end

---@return Shape
local function spell_book()
  local book = {
    at = { 0, SCENE_HEIGHT + 58 },
    draw.text { at = { 4, 12 }, text = "Attacks", height = 12, color = DIM, bold = true },
    draw.text { at = { 227, 12 }, text = "Defences", height = 12, color = DIM, bold = true },
    draw.rect { at = { 320, 2 }, size = { 120, 20 }, key = "C" },
    draw.text { at = { 436, 12 }, text = "the computer plays", height = 12, color = GOLD, align = "right", when = { computer = 1 } },
  }
  for column in ipairs(spells.forms) do
    for number in ipairs(spells.elements) do
      book[#book + 1] = spell_row(number, column)
    end
  end
  return draw.group(book)
end

---@return Shape[]
local function icon()
  local shapes = {}
  for number, element in ipairs(spells.elements) do
    shapes[#shapes + 1] = draw.circle { radius = 26, outline = element.color, outline_width = 2, when = { defence = number } }
  end
  shapes[#shapes + 1] = draw.line { at = { -8, 0 }, to = { 19, 0 }, width = 5, end_width = 3, color = "#8a5c38" }
  shapes[#shapes + 1] = draw.line { at = { -20, 0 }, to = { -9, 0 }, width = 7, color = "#b98f45" }
  for _, pixel in ipairs { { 7, 1, 1.7 }, { 10, 9, 1.7 }, { 12, 20, 3 } } do
    shapes[#shapes + 1] = draw.pixel { part = "lights", number = pixel[1], at = { pixel[2], 0 }, radius = pixel[3] }
  end
  return shapes
end

---The wand alone, with a row for each spell that has a key.
---@param poses Pose[]
---@param book OwnSpell[]
---@param count integer of its pixels
---@param has_button boolean
---@return { size: number[], drawing: Shape[] }
local function own(poses, book, count, has_button)
  local drawing = {
    draw.rect { size = { WIDTH, SCENE_HEIGHT }, radius = 10, color = WELL, grip = "imu" },
    draw.circle { at = CENTRE, radius = 117, outline = EDGE .. "60" },
    wand_body(count),
    roll_dial(),
    pose_buttons(poses),
    has_button and draw.group {
      at = { 12, 204 },
      draw.rect { size = { 88, 28 }, radius = 7, color = RAISED, key = "B" },
      draw.rect { size = { 88, 28 }, radius = 7, outline = ACCENT, when = { button = 1 } },
      keycap(16, 14, "B"),
      draw.text { at = { 33, 14 }, text = "button" },
    } or nil,
  }
  local y = SCENE_HEIGHT + 60
  for _, spell in ipairs(book) do
    if spell.key then
      local row = {
        at = { 0, y },
        draw.rect { size = { WIDTH, 28 }, radius = 7, color = PANEL, key = spell.key },
        keycap(16, 14, spell.key),
        draw.text { at = { 34, 14 }, text = spell.name, color = GOLD, bold = true },
      }
      for step, pose in ipairs(spell.poses) do
        row[#row + 1] = pose_sign(WIDTH - 20 - (#spell.poses - step) * math.min(30, 280 / #spell.poses), 14, pose, DIM)
      end
      drawing[#drawing + 1] = draw.group(row)
      y = y + 31
    end
  end
  return { size = { WIDTH, y - 3 }, drawing = drawing }
end

return { size = { WIDTH, 447 }, drawing = { scene(), pose_buttons(spells.poses), spell_book() }, icon = icon(), own = own }
