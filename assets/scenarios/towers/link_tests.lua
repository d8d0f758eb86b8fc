-- The protocol, outages, reboots and unruly clients.

---@param game table
return function(game)
  local server, red, blue, targets = game.server, game.red, game.blue, game.targets
  local reads, shows, set_up = game.reads, game.shows, game.set_up
  local score, plain_target, send_all = game.score, game.plain_target, game.send_all

  test("from a plain target each H is one hit, split, joined or spaced", function()
    set_up()
    local plain = plain_target "r"
    for _, piece in ipairs { "H:7;H:7;", " H", " : 1", "\r\n;", "H;\n" } do
      plain:write(piece)
      wait "5ms"
    end
    server:press("right", "x")
    expect({ server.probe.red, plain:read() }, { 4, "T343;R;" })
    plain:close()
    within("10ms", reads(server, "online", 6))
    within("100ms", shows(server.terminal, "of 6"))
  end)

  test("of a named target the increase is counted", function()
    set_up()
    local client = plain_target "b"
    client:write "I:99,5;H:2;H:2;H:1;H:5;I:99,6;H:1;"
    client:close()
    wait "10ms"
    expect({ server.probe.blue, client:read() }, { 6, "A:6,1;T333;D0;" })
  end)

  test("messages may come a byte at a time", function()
    link.tcp:set { segment = 1 }
    set_up()
    server:press "right"
    score(red[1])
    wait "500ms"
    expect({ server.probe.red, red[1].probe.trigger }, { 1, 343 })
  end)

  test("hits during an outage count when it is over, and orders arrive", function()
    set_up()
    fault.outage { device = red[1], lasting = "3s" }
    server:press "right"
    score(red[1])
    score(red[1])
    expect({ server.probe.red, red[1].oled:row(4) }, { 0, "no WiFi" })
    within("4s", reads(server, "red", 2))
    within("100ms", reads(red[1], "trigger", 343))
    expect({ server:selected().team, server.probe.online }, { "red", 6 })
  end)

  test("a target finds a half-open connection by itself", function()
    set_up()
    server:power_off()
    during("4.5s", reads(red[1], "online", 1))
    red[1]:wait_log("the server does not answer", "1s")
    server:power_on()
    within("5s", reads(red[1], "online", 1))
  end)

  test("untold hits outlast two reboots, and the server's restart", function()
    set_up()
    score(red[1])
    server:power_off()
    for _ = 1, 2 do
      score(red[1])
      red[1]:reboot()
      wait "100ms"
    end
    expect(red[1].probe.hits, 0)
    score(red[1])
    server:power_on()
    within("5s", reads(server, "red", 4))
    during("2.5s", reads(server, "red", 4))
  end)

  test("a target that was never answered keeps its hits through a reboot, and does not repeat them", function()
    local reports = 0
    local silence = fault.drop {
      when = function(packet)
        reports = reports + (packet.fields.hits == 1 and packet.from == red[1] and 1 or 0)
        return packet.to == red[1] and packet.fields.epoch ~= nil
      end,
    }
    set_up()
    score(red[1])
    red[1]:reboot()
    wait "1s"
    expect({ red[1].probe.online, red[1].probe.hits, reports }, { 1, 1, 1 })
    silence:stop()
    during("3s", reads(server, "red", 1))
  end)

  test("a peak that is still held after a reboot is no second hit", function()
    set_up()
    red[1]:hit()
    red[1]:reboot()
    wait "500ms"
    expect({ red[1].probe.hits, server.probe.red }, { 0, 1 })
  end)

  test("a target whose storage is spoiled counts on from nothing", function()
    set_up()
    score(red[1])
    red[1]:power_off()
    red[1]:write_storage(0, ("spoiled "):rep(8))
    wait "500ms"
    red[1]:power_on()
    wait "200ms"
    score(red[1])
    expect({ red[1].probe.hits, server.probe.red }, { 1, 2 })
  end)

  test("the decoder names whole messages", function()
    set_up()
    local seen = {}
    fault.drop {
      when = function(packet)
        seen[packet.fields.type or "other"] = packet.fields
        return false
      end,
    }
    score(red[1])
    server:press "right"
    wait "100ms"
    expect({ seen.hit, seen.trigger }, { { type = "hit", hits = 1 }, { type = "trigger", trigger = 343 } })
  end)

  test("two targets with one id oust each other, and each hit still counts once", function()
    set_up()
    score(red[1])
    for _ = 1, 3 do
      local twin = link.tcp:connect(server, 9000)
      twin:write("I:" .. red[1].id .. ",7000000;H:2;")
      within("2s", function()
        return twin.closed
      end)
    end
    wait "100ms"
    expect(server.probe.red, 3)
  end)

  test("what an abandoned connection brings late is not counted", function()
    set_up()
    local old = link.tcp:connect(server, 9000)
    local new = plain_target "r"
    new:write "I:99,1;H:2;I:99,2;H:1;"
    wait "10ms"
    old:write "I:99,1;H:2;"
    wait "10ms"
    expect({ server.probe.red, old.closed, new.closed }, { 3, true, false })
  end)

  test("a target that is gone keeps its row until f forgets it", function()
    set_up()
    local client = plain_target "r"
    client:write "I:99,1;"
    wait "5.1s"
    server:press "f"
    expect(server:selected().lockout, "silent")
    client:close()
    wait "100ms"
    expect(server:selected().lockout, "offline")
    server:press "f"
    expect(shows(server.terminal, "target 6 of 6")())
  end)

  test("garbage and an endless line stall nobody, and none of it is shown", function()
    set_up()
    local noise = {}
    for place = 1, 20000 do
      noise[place] = string.char(math.random(0, 255))
    end
    local texts = {
      (table.concat(noise):gsub("[HI]", "?")),
      "H:" .. ("9"):rep(300000),
      ("\27[2J\27]0;title\7$(reboot)%s%n;"):rep(100),
    }
    local senders = {}
    for number, text in ipairs(texts) do
      senders[number] = plain_target "b"
      spawn(send_all, senders[number], text)
    end
    wait "100ms"
    server:press " "
    local before = server.terminal.text
    for number, text in ipairs(texts) do
      spawn(send_all, senders[number], text)
    end
    wait "200ms"
    expect({ server.terminal.text, server.voice.count }, { before, 0 })
    spawn(send_all, senders[2], texts[2])
    red[1]:hit()
    within("50ms", reads(server, "red", 1))
    wait "100ms"
    senders[2]:write ";H;"
    within("10ms", reads(server, "blue", 1))
  end)

  for _, count in ipairs { 200, 400 } do
    test(count .. " silent clients at once keep no target out", function()
      set_up()
      for number = 1, count do
        link.tcp:connect(server, 9000)
        if number % 200 == 0 then
          wait "10ms"
        end
      end
      expect(server.probe.online, math.min(count + 6, 250))
      red[1]:reboot()
      wait "200ms"
      score(red[1])
      expect(server.probe.red, 1)
      plain_target("b"):write "H;"
      within("10ms", reads(server, "blue", 1))
      expect(server:selected().team, "blue")
    end)
  end

  test("across outages, reboots and reconnects no hit is lost or counted twice", function()
    set_up()
    for _ = 1, 8 do
      server:press "g"
    end
    link.tcp:set { loss = 0.15, segment = math.random(4, 40) }
    local troubles = {
      function(victim, lasting)
        fault.outage { device = victim, lasting = lasting }
      end,
      function(victim)
        victim:reboot()
      end,
      function(victim, lasting)
        fault.delay { from = victim, by = { "0s", "4s" }, lasting = lasting }
      end,
      function(_, lasting, target)
        fault.partition { from = target, to = server, lasting = lasting }
      end,
      function(_, lasting, target)
        fault.partition { from = server, to = target, one_way = true, lasting = lasting }
      end,
      function(_, _, target)
        server:select(target)
        server:press "x"
      end,
    }
    local landed = { [red[1]] = 0, [blue[1]] = 0 }
    for _ = 1, 30 do
      for target in pairs(landed) do
        target:hit()
        landed[target] = landed[target] + 1
        wait(math.random(0, 20000) .. "us")
        troubles[math.random(#troubles)](math.random(4) == 1 and server or target, math.random(7000) .. "ms", target)
        wait "550ms"
        expect(server.probe.red <= landed[red[1]] and server.probe.blue <= landed[blue[1]])
      end
    end
    link.tcp:set { loss = 0 }
    within("40s", function()
      return server.probe.red >= 30 and server.probe.blue >= 30
    end)
    during("6s", function()
      return server.probe.red == 30 and server.probe.blue == 30
    end)
  end)
end
