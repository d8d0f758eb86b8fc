-- A Blinks tile: six lit faces that talk by infrared, and a button

local PITCH = 0.04 -- metres between the middles of two that touch
local ROW = 0.8660254037844386 -- of a pitch
local CLICK_WINDOW = "400ms" -- a tile's 330 ms, and a pass or two to notice
local SIDES = { [0] = { 1, 0 }, { 1, -1 }, { 0, -1 }, { -1, 0 }, { -1, 1 }, { 0, 1 } } -- clockwise

---@alias Cell integer[]

---@param number number
---@return integer
local function round(number)
  return math.floor(number + 0.5)
end

---@param tile Device
---@param face integer
---@return integer side of the grid that the face points to
local function side_of(tile, face)
  return (face - round(tile.heading / 60)) % 6
end

---@param value any
---@param what string
---@param least integer?
---@return integer
local function whole(value, what, least)
  local number = type(value) == "number" and math.tointeger(value)
  if not number or number < (least or number) then
    mistake(what .. " must be a whole number" .. (least and " from " .. least .. " up" or ""))
  end
  return number
end

---@param cell any
---@return Cell
local function checked_cell(cell)
  if type(cell) ~= "table" then mistake "a cell is two whole numbers, as in { 2, -1 }" end
  return { whole(cell[1], "each half of a cell"), whole(cell[2], "each half of a cell") }
end

local verbs = {}

---Returns when the tile has had time to count them.
---@param tile Device
---@param times integer?
function verbs.click(tile, times)
  times = whole(times or 1, "the count of clicks", 1)
  for _ = 1, times do
    tile.button:click()
  end
  wait(((times - 1) * 100) .. "ms")
  wait(CLICK_WINDOW)
end

---@param tile Device
function verbs.double_click(tile)
  tile:click(2)
end

---@param tile Device
---@param time string
function verbs.hold(tile, time)
  if type(time) ~= "string" then mistake 'hold takes a time, as in tile:hold "2s"' end
  tile.button:press()
  wait(time)
  tile.button:release()
  wait "50ms"
end

---@param tile Device
---@return Cell
function verbs.cell(tile)
  local r = round(tile.at[2] / (PITCH * ROW))
  return { round(tile.at[1] / PITCH - r / 2), r }
end

---All that hang together with it, itself first.
---@param tile Device
---@return Device[]
function verbs.cluster(tile)
  local found, seen = { tile }, { [tile] = true }
  for _, each in ipairs(found) do
    for face = 0, 5 do
      local other = each.faces:neighbour(face)
      if other and not seen[other] then
        found[#found + 1], seen[other] = other, true
      end
    end
  end
  return found
end

---@param options table
---@param keys string[]
---@param verb string
local function check_keys(options, keys, verb)
  for key in pairs(options) do
    one_of(key, keys, "key of " .. verb)
  end
end

---Moves it to a cell, and turns it clockwise by sixths. Those in `with` keep their places beside it.
---@param tile Device
---@param options { to: Cell?, by: Cell?, turn: integer?, with: (Device[]|"cluster")? }
function verbs.drag(tile, options)
  check_keys(options, { "to", "by", "turn", "with" }, "drag")
  local from, by, turn = tile:cell(), checked_cell(options.by or { 0, 0 }), whole(options.turn or 0, "a turn") % 6
  local to = options.to and checked_cell(options.to) or { from[1] + by[1], from[2] + by[2] }
  local group = options.with or {}
  if type(group) == "string" then
    one_of(group, { "cluster" }, "group")
    group = tile:cluster()
  end
  local moved = {}
  for i = 0, #group do
    local each = group[i] or tile
    if not moved[each] then
      moved[each] = true
      local cell = each:cell()
      local q, r = cell[1] - from[1], cell[2] - from[2]
      for _ = 1, turn do
        q, r = q + r, -q
      end
      q, r = q + to[1], r + to[2]
      each:move { at = { PITCH * (q + r / 2), PITCH * ROW * r }, heading = (round(each.heading / 60) - turn) % 6 * 60 }
      if each.faces.removed then
        each.faces:put_back()
        each:power_on()
      end
    end
  end
  for each in pairs(moved) do
    each.faces:check_room()
  end
end

---@param tile Device
---@param sixths integer?
function verbs.turn(tile, sixths)
  tile:drag { turn = sixths or 1 }
end

---Puts it against another's face; with `own_face`, it is turned so that this one touches.
---@param tile Device
---@param options { to: Device, face: integer, own_face: integer?, with: (Device[]|"cluster")? }
function verbs.snap(tile, options)
  check_keys(options, { "to", "face", "own_face", "with" }, "snap")
  if options.to.faces.removed then mistake(options.to.name .. " is not on the table") end
  options.to.faces:value(options.face) -- refuses a face that does not exist
  local side, cell = side_of(options.to, options.face), options.to:cell()
  tile:drag {
    to = { cell[1] + SIDES[side][1], cell[2] + SIDES[side][2] },
    turn = options.own_face and side + 3 - side_of(tile, options.own_face),
    with = options.with,
  }
end

---Takes it off the table. Dragging or snapping it brings it back, newly started.
---@param tile Device
function verbs.remove(tile)
  tile.faces:remove()
end

---@param bytes string
---@return string
local function hex(bytes)
  return (bytes:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end))
end

---@param bytes string
---@param sender Device
---@return table
local function decode(bytes, sender)
  local first = bytes:byte(1)
  if bytes == "\x15\x15" or bytes == "\x33\x33" then
    return { type = first == 0x15 and "sleep" or "wake" }
  elseif sender.blinklib == "fork" then
    return {
      type = #bytes > 2 and "datagram" or "value",
      value = bytes:byte(2),
      data = #bytes > 2 and hex(bytes:sub(3)) or nil,
      number = first & 7,
      confirms = first >> 3 & 7,
    }
  elseif #bytes == 1 then
    return { type = "value", value = first & 63 }
  end
  return { type = "datagram", data = hex(bytes:sub(2, -2)) }
end

return {
  board = "blink",
  parts = { button = button { pin = 0 }, faces = faces {} },
  verbs = verbs,
  decode = decode,
  hint = "Click, double-click or hold the tile.",
}
