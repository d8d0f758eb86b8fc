-- Random play, and what the serial protocol promises whatever the line does.

local STEERING = 2
local RETRY_S = 0.4

---Counts the commands that the game sends into the controller's silence, sooner than a retry is due.
---@param controller Device
---@return { hasty: integer, commands: integer, deaths: integer }
local function watch_line(controller)
  local seen, unanswered, sent_at = { hasty = 0, commands = 0, deaths = 0 }, 0, 0
  fault.drop {
    when = function(packet)
      if packet.from == controller then
        unanswered = 0
        return false
      end
      unanswered, seen.commands = unanswered + 1, seen.commands + 1
      -- The first may have crossed an answer.
      seen.hasty = seen.hasty + (unanswered > 2 and now() - sent_at < RETRY_S - 0.01 and 1 or 0)
      seen.deaths = seen.deaths + (packet.fields.type == "died" and 1 or 0)
      sent_at = now()
      return false
    end,
  }
  return seen
end

return function(controller, game)
  hunt { faults = { "drop", "corrupt", "reboot", "stall" } }

  ---@param x integer hundredths
  ---@param y integer
  ---@param time string
  local function expect_to_follow(x, y, time)
    controller:put(x / 100, y / 100)
    local function sees_it(probe)
      return math.abs(probe.puck_x - x) <= 2 and math.abs(probe.puck_y - y) <= 2
    end
    -- Sonars miss echoes by chance, so the line's time starts when the controller knows.
    within("5s", function()
      return sees_it(controller.probe)
    end)
    within(time, function()
      return game.probe.link == STEERING and sees_it(game.probe)
    end)
  end

  test("in random play the controller is never flooded, and steering comes back", { hunt = true }, function()
    local seen = watch_line(controller)
    always("the puck stays on the board", function()
      return math.max(game.probe.puck_x or 0, game.probe.puck_y or 0) <= 100
    end)
    always("the servo rattles only when the game asks", function()
      return #controller:logs "rattles" <= seen.deaths
    end)
    wait "1.4s" -- the bootloader
    for _ = 1, 5 do
      controller:put(math.random(0, 100) / 100, math.random(0, 100) / 100)
      wait(math.random(100, 700) .. "ms")
    end
    calm()
    expect(seen.hasty, 0, "commands that did not wait for an answer")
    expect_to_follow(10, 10, "5s")
    expect_to_follow(90, 30, "3s")
    wait "300ms"
    local commands, answers, junk = seen.commands, game.serial.lines, game.probe.junk
    expect_to_follow(30, 10, "200ms")
    wait "250ms"
    expect(seen.commands - commands >= 5, true, "it is back at full speed")
    expect_near(game.serial.lines - answers, seen.commands - commands, 1, "one answer for each command")
    expect(game.probe.junk, junk)
  end)
end
