-- Darts, the server's keys, and a whole game.

local RED, BLUE = 1, 2

---@param game table
return function(game)
  local server, red, blue, targets = game.server, game.red, game.blue, game.targets
  local reads, shows, set_up = game.reads, game.shows, game.set_up
  local score, plain_target = game.score, game.plain_target

  test("targets join, and each has a row", function()
    set_up()
    expect(server.probe.online, 6)
    expect(
      server:select(blue[3]),
      { address = "10.0.0.7", id = 7, team = "blue", worth = 3, trigger = 333, hits = 0, lockout = "-" }
    )
    expect({ red[1].oled:row(3), red[1].oled:row(4) }, { "hits 0", "online" })
  end)

  test("a hit damages its own base by the target's worth, and is spoken", function()
    set_up()
    score(red[1])
    expect({ server.probe.red, server.probe.blue, server.voice.caption }, { 1, 0, "Red target hit!" })
    score(blue[3])
    expect({ server.probe.red, server.probe.blue, server.voice.caption }, { 1, 3, "Blue target hit!" })
  end)

  test("a soft dart shows on the OLED, and is no hit", function()
    set_up()
    red[1]:hit(250)
    during("100ms", reads(red[1], "hits", 0))
    expect_near(tonumber(red[1].oled:row(1):match "^read (%d+)  trig 333$"), 235, 25)
    expect({ red[1].oled:pixel(20, 11), red[1].oled:pixel(38, 11), red[1].oled:pixel(41, 8) }, { true, false, true })
  end)

  test("a hit locks the target out for 1 s", function()
    set_up()
    red[1]:hit(4000)
    wait "450ms"
    expect(red[1].oled:row(3), "hits 1  wait 0.6s")
    expect(server:selected().lockout, "0.6 s")
    red[1]:hit()
    during("510ms", reads(red[1], "locked", 1))
    within("35ms", reads(red[1], "locked", 0))
    expect(red[1].probe.hits, 1)
    red[1]:hit()
    expect(red[1].probe.hits, 2)
  end)

  test("no dart is missed while the OLED is drawn or the server is sought", function()
    wait "1ms"
    server:power_off()
    wait "20ms"
    for dart = 1, 10 do
      wait(dart * 1100 .. "us")
      red[1]:hit(420)
      expect(red[1].probe.hits, dart)
      wait "1s"
    end
    expect(red[1].oled:row(4), "seeking the server")
  end)

  test("up and down select, and stop at the ends", function()
    set_up()
    server:press "up"
    expect(server:selected().id, red[1].id)
    server:press "down"
    expect(server:selected().id, red[2].id)
    server:press("down", "down", "down", "down", "down", "up")
    expect(server:selected().id, blue[2].id)
  end)

  test("left and right change the trigger, within the ADC's range", function()
    set_up()
    for _, step in ipairs { { "right", 2, 353 }, { "right", 80, 1023 }, { "left", 88, 143 } } do
      for _ = 1, step[2] do
        server:press(step[1])
      end
      within("200ms", reads(red[1], "trigger", step[3]))
      expect(server:selected().trigger, step[3])
    end
    red[1]:hit(250)
    expect({ red[1].probe.hits, red[2].probe.trigger }, { 1, 333 })
    for _ = 1, 20 do
      server:press "left"
    end
    expect(server:selected().trigger, 3)
  end)

  test("r, b and u set the team, and w the worth", function()
    set_up()
    server:press("b", "w")
    score(red[1])
    expect({ server.probe.red, server.probe.blue }, { 0, 3 })
    server:press("R", "w")
    score(red[1])
    expect({ server.probe.red, server.probe.blue }, { 1, 3 })
    server:press "u"
    score(red[1])
    expect({ server.probe.red, server.probe.blue, server:selected().hits, server.voice.count }, { 1, 3, 3, 2 })
  end)

  test("x clears a target's hits, and not the damage", function()
    set_up()
    score(red[1])
    server:press "x"
    within("200ms", reads(red[1], "hits", 0))
    expect({ server:selected().hits, server.probe.red }, { 0, 1 })
    score(red[1])
    expect({ red[1].probe.hits, server:selected().hits, server.probe.red }, { 1, 1, 2 })
  end)

  test("g steps the goal from 10 to 100", function()
    set_up()
    for _, goal in ipairs { 30, 40, 50, 60, 70, 80, 90, 100, 10, 20 } do
      server:press "g"
      expect(server.probe.goal, goal)
    end
  end)

  test("p pauses all targets, and whatever still comes scores nothing", function()
    set_up()
    server:press "p"
    local plain = plain_target "r"
    expect(plain:read(), "D3600000;")
    plain:write "H:1;"
    blue[1]:reboot()
    wait "200ms"
    red[1]:hit()
    blue[1]:hit()
    expect({ red[1].probe.hits, blue[1].probe.hits, server.probe.red }, { 0, 0, 0 })
    expect(server:selected().lockout, "paused")
    wait "200ms"
    server:press "p"
    score(red[1])
    expect({ server.probe.red, plain:read() }, { 1, "D0;" })
  end)

  test("a whole game: lights, announcements 1.5 s after the hit, confetti, and n", function()
    set_up()
    local plain = plain_target "r"
    local words = {
      [10] = "red base 50 percent",
      [14] = "red base 30 percent",
      [18] = "red base 10 percent",
      [20] = "red base has fallen, game over!",
    }
    for damage = 1, 20 do
      plain:write "H;"
      within("5ms", reads(server, "red", damage))
      expect(
        { server.red_green.on, server.red_amber.on, server.red_red.on, server.red_confetti.on },
        { damage < 10, damage >= 10 and damage < 18, damage >= 18, damage == 20 }
      )
      if words[damage] then
        during("1495ms", function()
          return server.voice.caption == "Red target hit!"
        end)
        wait "10ms"
        expect(server.voice.caption, words[damage])
      end
    end
    score(blue[1])
    expect({ server.probe.fallen, server.probe.blue, server.voice.count }, { RED, 0, 24 })
    expect({ server.blue_green.on, server.blue_confetti.on }, { true, false })
    expect(shows(server.terminal, "BLUE WINS")())

    server:press "n"
    within("200ms", reads(blue[1], "hits", 0))
    expect({ server.probe.fallen, server.probe.red, server.red_green.on, server.red_confetti.on }, { 0, 0, true, false })
    score(blue[1])
    expect(server.probe.blue, 1)
  end)

  test("confetti falls for 10 s, and not again after a restart", function()
    set_up()
    plain_target("b"):write(("H;"):rep(25))
    within("5ms", reads(server, "fallen", BLUE))
    wait "9.9s"
    expect({ server.blue_confetti.on, server.probe.blue }, { true, 20 })
    wait "200ms"
    expect(server.blue_confetti.on, false)
    server:reboot()
    wait "100ms"
    expect({ server.probe.fallen, server.blue_red.on, server.blue_confetti.on }, { BLUE, true, false })
  end)
end
