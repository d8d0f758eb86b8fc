-- The look-alikes of NeoPixel, Servo, Wire, the motion sensors, SPI and the LCDs.

local function ask(dev, letters)
  dev.serial:feed(letters .. ".")
  dev:wait_log("done", "2s")
end

for _, board in ipairs { "uno", "esp32" } do
  local function case(name, body, parts)
    test(board .. ": " .. name, function()
      local dev = device { firmware = "../sketches/parts", board = board, parts = parts }
      wait "10ms"
      body(dev)
    end)
  end

  case("a strip shows red, green and blue, and keeps the wire's order", function(dev)
    ask(dev, "p")
    expect({ dev.pin6.count, dev.pin6[1], dev.pin6[3], dev.pin6[4] }, { 4, "#ff1001", "#ffff00", "#2a2a2a" })
    expect(dev.probe.first_byte, 16)
    ask(dev, "d")
    expect(dev.pin6[1], "#7f0800")
    expect(dev.probe.color, 0xFE1000, "dimming loses detail")
    ask(dev, "w")
    expect({ dev.pin7[1], dev.pin7[2] }, { "#000000", "#ff1011" })
  end)

  case("a servo takes degrees and microseconds while it is attached", function(dev)
    ask(dev, "a")
    expect(dev.pin9.angle, 90)
    for _, step in ipairs { { 1, 1 }, { 179, 179 }, { -5, 0 }, { 300, 180 }, { 1008, 45 }, { 3000, 180 } } do
      ask(dev, "s" .. step[1])
      expect({ dev.pin9.angle, dev.probe.angle }, { step[2], step[2] })
    end
    ask(dev, "xs20")
    expect(dev.pin9.angle, 180)
    expect(dev:logged "does not move until it is attached")
  end)

  case("the sensors' registers answer raw Wire code", function(dev)
    ask(dev, "ri")
    expect({ dev.probe.asleep, dev.probe.at_2g, dev.probe.at_16g }, { 0, 16384, 2048 })
    expect(dev.probe.restarted, 16384)
    expect(dev.probe.stopped, 0x0F00, "a stop sends the MMA8451 back to its status")
    expect(dev:logged "found 1C 1D 27 68 69")
  end, { imu = imu { noise = 0 } })

  case("Adafruit's drivers give metres and radians", function(dev)
    dev.imu:turn { pitch = 30, roll = 0 }
    ask(dev, "Mm")
    expect({ dev.probe.x, dev.probe.y, dev.probe.z, dev.probe.celsius }, { 490, 0, 849, 25 })
    dev.imu:turn { pitch = 30, roll = 90, over = "1s" }
    ask(dev, "m")
    expect(dev.probe.roll_rate, 157)
    dev.imu:turn { pitch = -90, roll = 0 }
    ask(dev, "o")
    expect({ dev.probe.x, dev.probe.count, dev.probe.orientation }, { -980, -2048, 6 })
  end, { imu = imu { noise = 0 } })

  case("a sensor appears unasked", function(dev)
    ask(dev, "Mm")
    expect_near(dev.probe.z, 981, 31)
    expect(dev.imu.pitch, 0)
  end)

  case("an LCD on I2C has its controller's rows, glyphs and speed", function(dev)
    ask(dev, "P")
    expect(dev.display.text, "The first row runs o\n?\nn in the third\n  21.50?")
    expect({ dev.display:pixel(1, 9), dev.display:pixel(2, 9), dev.display:pixel(2, 13) }, { true, false, true })
    expect_near(dev.probe.letter_us, 1100, 30)
    ask(dev, "Llhidden;")
    expect(dev:logged "one display")
    expect(dev.display:row(1), "The first row runs o")
  end)

  case("an LCD scrolls, clears, blinks and goes dark", function(dev)
    ask(dev, "Ll0123456789abcdefgh;")
    expect(dev.display.text, "0123456789abcdef\n")
    ask(dev, "<<")
    expect(dev.display:row(1), "23456789abcdefgh")
    ask(dev, "clA;b")
    expect(dev.display:pixel(6, 0))
    within("420ms", function() return not dev.display:pixel(6, 0) end)
    expect(dev.display:row(1), "A")
    ask(dev, "n")
    expect(dev.display.text, "\n")
  end)

  case("a display of another kind is named", function(dev)
    ask(dev, "Llx;")
    expect(dev:logged "of another kind")
    expect(dev.screen:row(1), "")
  end, { screen = oled {} })
end

-- A crash fails any test, so tests/sketch_parts.cmake judges this one by its output.
play(function()
  local dev = device { firmware = "../sketches/parts", board = "esp32" }
  wait "10ms"
  dev.serial:feed "S"
end)
