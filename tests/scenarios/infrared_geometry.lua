-- Whom infrared light reaches: cones, fields of view, walls and reflections.

local lamps = require "../firmware/lamps"
local lamp = lamps.lamp
local order = lamps.order
local send = lamps.send
local read = lamps.read
local lights = lamps.lights
local polar = lamps.polar
local pair = lamps.pair

test("a cone holds its edges and its range, and no more", function()
  local a, b = pair()
  for _, case in ipairs { { 5, 10, true }, { 5, -10, true }, { 5, 10.1, false }, { 5, 180, false }, { 10, 3, true }, { 10.01, 3, false } } do
    b:move { at = polar(case[1], case[2]) }
    expect(lights(a, b), case[3], case[1] .. " m at " .. case[2])
  end
end)

test("an emitter's direction adds to its device's heading", function()
  local a, b = lamp({ 0, 0 }, { heading = 100, direction = 110 }), lamp(polar(5, 210))
  expect(lights(a, b))
  a:move { heading = 0 }
  expect(lights(a, b), false)
end)

test("a heading may be any number of whole turns further", function()
  local a, b = lamp({ 0, 0 }, { heading = 30 + 3 * 360 }), lamp(polar(5, 30))
  expect(lights(a, b))
  expect(a.heading, 30)
  a:move { heading = -150 - 2 * 360 }
  expect(lights(a, b), false)
  expect(a.heading, -150)
end)

test("a receiver sees only within its field of view", function()
  local a, b = pair { view = 90, looks = 90 }
  for heading, sees in pairs { [90] = true, [45] = true, [135] = true, [44] = false, [-90] = false } do
    b:move { heading = heading }
    expect(lights(a, b), sees, "heading " .. heading)
  end
end)

test("each of a device's receivers has its own view", function()
  local a = lamp { 0, 0 }
  local b = device {
    firmware = "../firmware/lamp.c",
    defines = { TWO_RECEIVERS = 1 },
    at = { 4, 0 },
    parts = { front = ir_receiver { pin = 2, view = 120 }, back = ir_receiver { pin = 4, view = 120, direction = 180 } },
  }
  wait "1ms"
  send(a, 1)
  expect(b.probe.pin, 4)
  b:move { heading = 180 }
  send(a, 2)
  expect({ b.probe.pin, read(b) }, { 2, { 1, 2 } })
end)

test("parts that are not declared reach 10 m all around", function()
  local a = device { firmware = "../firmware/lamp.c", parts = { bell = button { pin = 5 } } }
  local near = device { firmware = "../firmware/lamp.c", at = { -7, 7 } }
  local far = device { firmware = "../firmware/lamp.c", at = { 0, -11 } }
  wait "1ms"
  send(a, 9)
  expect({ read(near), read(far), link.infrared.lost }, { { 9 }, {}, 0 })
end)

test("devices cast no shadow, and places count from the frame's start", function()
  local a, b = pair()
  local c = lamp { 8, 0 }
  order(a, "n", 5)
  wait "2ms"
  b:move { at = { 0, 50 } }
  wait "60ms"
  expect({ read(b), read(c) }, { { 5 }, { 5 } })
end)

test("a wall blocks only what crosses it, until it is removed", function()
  local a, b = pair()
  wall { from = { 2, 0.01 }, to = { 2, 3 } }
  wall { from = { 5, -3 }, to = { 5, 3 } }
  expect(lights(a, b))
  local door = wall { from = { 2, -1 }, to = { 2, 0.01 } }
  expect({ lights(a, b), link.infrared:blocked(a.at, b.at), link.infrared.lost }, { false, true, 1 })
  door:remove()
  expect({ lights(a, b), link.infrared:blocked(a.at, b.at) }, { true, false })
end)

test("nothing slips through the joint of two walls", function()
  for degrees = 1, 89 do
    local joint = polar(3.3, degrees)
    local halves = { wall { from = { 0, 9 }, to = joint }, wall { from = joint, to = { 9, 0 } } }
    expect(link.infrared:blocked({ 0, 0 }, polar(7, degrees)), true, degrees .. " degrees")
    halves[1]:remove()
    halves[2]:remove()
  end
end)

test("among many walls, a way is blocked just when it crosses one", function()
  local function spot(near, spread)
    return { near[1] + spread * (math.random() - 0.5), near[2] + spread * (math.random() - 0.5) }
  end
  local function is_left(from, to, at)
    return (to[1] - from[1]) * (at[2] - from[2]) > (to[2] - from[2]) * (at[1] - from[1])
  end
  local walls, blocked = {}, 0
  for number = 1, 400 do
    local from = spot({ 0, 0 }, 200)
    walls[number] = { from = from, to = spot(from, number % 50 == 0 and 400 or 20) }
    wall(walls[number])
  end
  for _ = 1, 400 do
    local from = spot({ 0, 0 }, 260)
    local to, crosses = spot(from, 50), false
    for _, each in ipairs(walls) do
      crosses = crosses or is_left(from, to, each.from) ~= is_left(from, to, each.to) and is_left(each.from, each.to, from) ~= is_left(each.from, each.to, to)
    end
    expect(link.infrared:blocked(from, to), crosses)
    blocked = blocked + (crosses and 1 or 0)
  end
  expect(blocked > 40 and blocked < 360)
end)

test("a reflection needs the aim, the mirror, the range that it leaves and a free way", function()
  local a, b = lamp({ 0, 0 }, { heading = 53 }), lamp { 3, 0 }
  -- By the wall it is 5 m.
  for _, case in ipairs { { 0, 0, false }, { 0, 0.49, false }, { 0, 0.5, true }, { 1.6, 1, false } } do
    local mirror = wall { from = { case[1], 2 }, to = { 3, 2 }, reflects = case[2] }
    expect(lights(a, b), case[3], "reflects " .. case[2])
    mirror:remove()
  end
  wall { from = { 0, 2 }, to = { 1.5, 2 }, reflects = 1 }
  wall { from = { 1.5, 2 }, to = { 3, 2 }, reflects = 1 }
  expect(lights(a, b), true, "at a joint")
  for x = 0, 2, 2 do
    local screen = wall { from = { x, 1 }, to = { x + 1, 1 } }
    expect(lights(a, b), false, "screened at " .. x)
    screen:remove()
  end
  a:move { heading = 90 }
  expect(lights(a, b), false)
end)

test("a reflection comes from the mirror's side, and is one frame with the straight light", function()
  local a, b = lamp({ 0, 0 }, { cone = 180 }), lamp({ 4, 0 }, { view = 100, heading = 90 })
  expect(lights(a, b), false)
  wall { from = { 0, 2 }, to = { 4, 2 }, reflects = 1 }
  expect(lights(a, b))
  b:move { heading = 160 }
  send(a, 7)
  expect(read(b), { 1, 7 })
end)

test("a device sees its own light only in a mirror, and light is reflected once", function()
  local a = lamp({ 0, 0 }, { cone = 2, range = 30 })
  expect(lights(a, a), false)
  wall { from = { 2, -3 }, to = { 2, 3 }, reflects = 1 }
  expect(lights(a, a))
  wall { from = { -2, 0 }, to = { -2, 9 }, reflects = 1 }
  a:move { heading = 45 }
  local once, twice = lamp { -1, 5 }, lamp { -1, 7 }
  expect({ lights(a, once), lights(a, twice) }, { true, false })
end)

test("in a crowd that walks, a frame reaches just those in its cone", function()
  local crowd = {}
  for number = 1, 60 do
    crowd[number] = lamp({ math.random() * 40, math.random() * 40 }, { cone = 120, range = 3 + number % 6 })
  end
  local reached = 0
  for turn = 1, 150 do
    local sender, range = crowd[turn % 60 + 1], 3 + (turn % 60 + 1) % 6
    local wanted = {}
    for _, each in ipairs(crowd) do
      each:move { at = { each.at[1] + math.random() - 0.4, each.at[2] + math.random() - 0.5 }, heading = math.random(0, 359) }
    end
    for number, each in ipairs(crowd) do
      local x, y = each.at[1] - sender.at[1], each.at[2] - sender.at[2]
      local off = (math.deg(math.atan(y, x)) - sender.heading + 180) % 360 - 180
      local is_lit = each ~= sender and x * x + y * y <= range * range and math.abs(off) <= 60
      wanted[number] = each.probe.frames + (is_lit and 1 or 0)
      reached = reached + (is_lit and 1 or 0)
    end
    send(sender, turn)
    for number, each in ipairs(crowd) do
      expect(each.probe.frames, wanted[number])
    end
  end
  expect(reached > 30)
end)
