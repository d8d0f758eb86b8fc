-- Lamps for the infrared scenarios: each sends a byte when told to, and logs each one that it reads.

local function lamp(at, options)
  options = options or {}
  local made = device {
    firmware = "lamp.c",
    at = at,
    heading = options.heading,
    board = options.board,
    parts = {
      bell = button { pin = 5 },
      emitter = ir_emitter { pin = 3, cone = options.cone or 20, range = options.range or 10, direction = options.direction },
      eye = ir_receiver { pin = 2, view = options.view, direction = options.looks },
    },
  }
  wait "1ms"
  return made
end

local function order(device, letter, first, second)
  device.data.orders = (device.data.orders or 0) + 1
  device:write_storage(0, string.pack("<c1BI2B", letter, first or 0, second or 0, device.data.orders % 255))
  device.bell[device.bell.pressed and "release" or "press"](device.bell)
end

local function send(device, byte)
  order(device, "n", byte)
  wait "60ms"
end

local function read(device)
  local bytes = {}
  for number, line in ipairs(device:logs()) do
    bytes[number] = tonumber(line)
  end
  return bytes
end

-- By sending, and the link's own answer must agree.
local function lights(from, to)
  local before = to.probe.frames
  send(from, 1)
  expect(link.infrared:reaches(from, to), to.probe.frames > before)
  return to.probe.frames > before
end

local function polar(metres, degrees)
  return { metres * math.cos(math.rad(degrees)), metres * math.sin(math.rad(degrees)) }
end

local function pair(options)
  return lamp { 0, 0 }, lamp({ 4, 0 }, options)
end

return { lamp = lamp, order = order, send = send, read = read, lights = lights, polar = polar, pair = pair }
