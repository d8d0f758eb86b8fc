-- Chill Adventure: a puck on a wooden board steers a game on a PC, over a serial line

local controller = device { name = "controller", kind = "puckboard", at = { 0, 0 } }
local game = device { name = "game", kind = "adventure", at = { 1, 0 } }

link.uart:connect(game, controller)
windows { controller, game, arena = false }

local MENU, PLAY, END = 0, 1, 2
local WAITING, WALKING, CAUGHT = 0, 1, 3
local SILENT, GREETING, STEERING = 0, 1, 2

demo(function()
  controller:choose(game, "Play")
  while game.probe.scene == PLAY do
    controller:play_level(game)
  end
  wait "2s"
end)

-- The tests

---@param probe string
---@param value integer
---@param time? string
local function await(probe, value, time)
  within(time or "5s", function()
    return game.probe[probe] == value
  end)
end

---@param x integer hundredths
---@param y integer
---@return fun(): boolean
local function puck_is_at(x, y)
  return function()
    return math.abs(game.probe.puck_x - x) <= 2 and math.abs(game.probe.puck_y - y) <= 2
  end
end

---@param level integer
---@param x number where its player starts
---@param y number
local function begin(level, x, y)
  controller:choose(game, level)
  controller:put(x, y)
  await("phase", WALKING)
end

---Each new value of a part, while time passes.
---@param read fun(): integer
---@param count integer
---@return integer[] values
---@return number[] times
local function changes(read, count)
  local values, times, last = {}, {}, read()
  while #values < count and (#values == 0 or last ~= 0) do
    within("10s", function()
      return read() ~= last
    end)
    last = read()
    values[#values + 1], times[#times + 1] = last, now()
  end
  return values, times
end

test("the puck alone finishes every level", function()
  controller:choose(game, "Play")
  for level = 1, 6 do
    expect({ game.probe.scene, game.probe.level }, { PLAY, level })
    controller:play_level(game)
  end
  expect(game.probe.scene, END)
  expect(game.screen.text:match "^Home at last!\n%d+ of 78 coins" ~= nil, true, game.screen.text)
  expect(game.probe.junk, 0)
  controller:choose(game, "Play again")
  expect({ game.probe.level, game.probe.deaths, game.probe.coins }, { 1, 0, 0 })
end)

test("the menu makes a new land, which the puck finishes", function()
  controller:choose(game, "New land")
  expect(game:wait_log("level 0 begins", "0s"):match "Land %d+$")
  controller:play_level(game)
  expect(game.probe.scene, END)
  controller:choose(game, "Menu")
  during("2s", function()
    return game.probe.scene == MENU -- although the puck now lies on New land
  end)
end)

test("opening the port resets the controller, which greets and then steers", function()
  await("link", GREETING)
  expect_near(now(), 1.42, 0.03)
  expect(game.screen.text:match "Waiting for the controller")
  controller:put(0.2, 0.4)
  within("500ms", puck_is_at(20, 40))
  expect(game.probe.link, STEERING)
end)

test("a coin sweeps the tone from 200 to 1500 Hz in 0.3 s", function()
  begin(1, 0.2, 0.5)
  controller:put(0.3, 0.2)
  local notes, times = changes(function()
    return controller.speaker.hz
  end, 20)
  expect(notes, { 200, 408, 616, 824, 1032, 1240, 1500, 0 })
  expect_near(times[7] - times[1], 0.3, 0.02)
  expect(game.probe.coins, 1)
end)

test("a fox kills, the servo rattles, and the level starts anew", function()
  begin(3, 0.2, 0.8)
  controller:put(0.1, 0.5)
  await("coins", 1)
  controller:put(0.6, 0.2)
  await("phase", CAUGHT, "10s")
  controller:put(0.9, 0.9)
  local angles, times = changes(function()
    return controller.servo.angle
  end, 4)
  expect(angles, { 60, 120, 60, 120 })
  expect_near(times[4] - times[1], 0.63, 0.02)
  expect(puck_is_at(90, 90)(), true, "tracking goes on meanwhile")
  await("phase", WAITING)
  expect({ game.probe.coins, game.probe.deaths, #controller:logs "rattles" }, { 0, 1, 1 })
end)

test("R restarts the level, and M leads to the menu", function()
  begin(1, 0.2, 0.5)
  controller:put(0.3, 0.2)
  await("coins", 1)
  game.restart:click()
  await("coins", 0)
  game.menu:click()
  await("scene", MENU)
end)

test("missed echoes do not throw the puck to an edge", function()
  controller:put(0.3, 0.4)
  within("3s", puck_is_at(30, 40))
  controller.across:set(5000)
  during("2s", puck_is_at(30, 40))
end)

test("noise, refusals and half lines move nothing", function()
  controller:put(0.3, 0.4)
  within("3s", puck_is_at(30, 40))
  spawn(function()
    for _, bytes in ipairs { "0,0\r\n", "-1,-1\r\n", "0.9", "9,0.99\r\n", "\255\0\7\n", "1.50,0.50\r\n", ("x"):rep(300) } do
      game.serial:feed(bytes)
      wait "200ms"
    end
    controller.serial:feed "7\n3,"
  end)
  during("3s", puck_is_at(30, 40))
  expect(game.probe.junk >= 6 and game.probe.link == STEERING)
end)

test("silence pauses the game, which goes on after the controller's reset", function()
  begin(3, 0.2, 0.8)
  controller:power_off()
  await("link", SILENT, "1100ms")
  local sent = link.uart.sent
  wait "20s"
  expect({ game.probe.phase, game.probe.deaths }, { WAITING, 0 })
  expect(game.screen.text:match "Waiting for the controller")
  expect(link.uart.sent - sent <= 12)
  controller:power_on()
  await("phase", WALKING, "1s")
end)

test("a stalled controller finds no flood when it wakes", function()
  await("link", STEERING)
  fault.stall { device = controller, lasting = "30s" }
  wait "32s"
  local lines = controller.serial.lines
  wait "1s"
  expect_near(controller.serial.lines - lines, 21, 1)
  expect({ link.uart.lost, game.probe.junk }, { 0, 0 })
end)

test("a level is finished over a line that drops, doubles and damages", function()
  fault.drop { share = 0.05 }
  fault.duplicate { share = 0.05 }
  fault.corrupt { share = 0.05 }
  controller:choose(game, "Play")
  controller:play_level(game)
  expect(game.probe.level, 2)
end)

require "hunted/chill"(controller, game)
