-- Laser tag's programmer, which sets the options of the gun in front of it

local game = require "tag/game"
local paint = require "tag/paint"

local REACH_M = 0.4
local LONGEST_SENDING_S = 6

-- In the order of their pins: the part, its key, its label and its place.
local BUTTONS = {
  { "previous", "Up", "Previous option", 0, 0, 217 },
  { "next", "Down", "Next option", 223, 0, 217 },
  { "ten_less", "Z", "− 10", 0, 32, 105.5 },
  { "less", "Left", "− 1", 111.5, 32, 105.5 },
  { "more", "Right", "+ 1", 223, 32, 105.5 },
  { "ten_more", "X", "+ 10", 334.5, 32, 105.5 },
  { "send", "Return", "Send this to your gun", 0, 64, 217 },
  { "send_all", "A", "Send all but the ID", 223, 64, 217 },
}

---@param part Part
local function click(part)
  part:click()
  wait "100ms"
end

---On the gun's west side, unless a wall is there.
---@param gun Device
---@return { at: number[], heading: number }
local function beside(gun)
  local x, y = table.unpack(gun.at)
  local is_walled = link.infrared:blocked({ x - REACH_M, y }, gun.at)
  return { at = { x + (is_walled and REACH_M or -REACH_M), y }, heading = is_walled and 180 or 0 }
end

---Presses one of the two buttons that send. With a gun, it is held to that one meanwhile.
---@param programmer Device
---@param name "send"|"send_all"
---@param gun Device?
local function send(programmer, name, gun)
  local home, sent = { at = programmer.at, heading = programmer.heading }, programmer.probe.sent
  local function is_done()
    return programmer.probe.sent ~= sent or programmer.power ~= "on"
  end
  local deadline = now() + LONGEST_SENDING_S
  programmer[name]:click()
  repeat
    if gun then
      programmer:move(beside(gun))
    end
  until wait_until(is_done, "50ms") or now() > deadline
  if gun then
    programmer:move(home)
  end
end

local verbs = {}

---Chooses each option and its value with the buttons, and sends nothing.
---@param programmer Device
---@param options table<string, integer|boolean>
function verbs.dial(programmer, options)
  local orders = game.orders(options)
  game.await(programmer, "option")
  for _, order in ipairs(orders) do
    local steps = order.place - game.option_place(programmer.probe.option)
    for _ = 1, math.abs(steps) do
      click(steps > 0 and programmer.next or programmer.previous)
    end
    local gap = order.value - programmer.probe.value
    for _ = 1, math.abs(gap) // 10 do
      click(gap > 0 and programmer.ten_more or programmer.ten_less)
    end
    for _ = 1, math.abs(gap) % 10 do
      click(gap > 0 and programmer.more or programmer.less)
    end
  end
end

---Dials each option, and sends it to the gun.
---@param programmer Device
---@param gun Device
---@param options table<string, integer|boolean>
function verbs.program(programmer, gun, options)
  for _, order in ipairs(game.orders(options)) do
    programmer:dial { [game.option_names[order.place]] = order.value }
    send(programmer, "send", gun)
  end
end

---Sends all options but the ID, as they are dialled.
---@param programmer Device
---@param gun Device
function verbs.program_all(programmer, gun)
  game.await(programmer, "sent")
  send(programmer, "send_all", gun)
end

local parts = {
  emitter = ir_emitter { pin = game.pins.emitter, cone = 30, range = 1.5 * REACH_M },
  display = lcd { columns = 16, rows = 2 },
}
local controls = {}
local drawing = {
  draw.rect { size = { 440, 170 }, radius = 10, color = paint.WELL },
  draw.rect { at = { 384, 68 }, size = { 22, 34 }, radius = 10, color = "#3a1a24", outline = paint.STEEL },
  draw.rect { at = { 44, 20 }, size = { 348, 130 }, radius = 16, color = "#343a50", outline = paint.STEEL },
  draw.rect { at = { 62, 36 }, size = { 312, 84 }, radius = 7, color = paint.WELL },
  draw.display { part = "display", at = { 68, 42 }, size = { 300, 72 } },
  draw.text { at = { 64, 135 }, text = "Orders sent: {sent}", height = 12, color = paint.DIM },
  draw.glow { at = { 404, 85 }, radius = 34, color = "#ff6a4dc0", after = "sent", lasting = "300ms", when = { sent = { 1, 65535 } } },
  paint.key(0, 274, 440, "S", "Send this from where it lies in the arena"),
}
for number, row in ipairs(BUTTONS) do
  local name, key, label, x, y, width = table.unpack(row)
  parts[name] = button { pin = game.pins.button + number - 1 }
  drawing[#drawing + 1] = paint.key(x, 178 + y, width, key, label)
  controls[number] = {
    key = key,
    label = label,
    run = function(programmer)
      if name:find "^send" then
        send(programmer, name, programmer.data.gun)
      else
        click(programmer[name])
      end
    end,
  }
end
controls[#controls + 1] = {
  key = "S",
  label = "Send from where it lies",
  run = function(programmer)
    send(programmer, "send")
  end,
}

return {
  firmware = game.firmware("programmer.c", "options.c"),
  parts = parts,
  verbs = verbs,
  decode = game.decode,
  controls = controls,
  hint = "An order also gives the gun its starting values.",
  size = { 440, 302 },
  drawing = drawing,
  icon = {
    draw.rect { at = { -16, -11 }, size = { 32, 22 }, radius = 4, color = paint.STEEL },
    draw.rect { at = { -12, -7 }, size = { 20, 14 }, radius = 2, color = "#3f69e8" },
    draw.circle { at = { 17, 0 }, radius = 3.5, color = paint.RED },
  },
}
