-- The look-alikes of FastLED, the OLED libraries and SoftwareSerial.

local function start(board)
  local defines = board == "uno" and { WIRE_SOFTWARE_SERIAL = 1 } or nil
  local dev = device { firmware = "../sketches/pictures", board = board, defines = defines }
  wait "10ms"
  return dev
end

local function ask(dev, letters)
  dev.serial:feed(letters .. ".")
  dev:wait_log("done", "2s")
end

for _, board in ipairs { "uno", "esp32" } do
  test(board .. ": FastLED's colours, fades and limit of power", function()
    local dev = start(board)
    ask(dev, "p")
    for i, color in ipairs { "#ffa500", "#00ff00", "#ffc801", "#ff8000", "#c80000", "#ff0000", "#80007f", "#0000ff" } do
      expect(dev.pin5[i], color)
    end
    ask(dev, "f")
    expect(dev.pin5[2], "#003f00")
    ask(dev, "w")
    expect(dev.pin5[8], "#454545", "500 of 1,837 mW")
    expect(dev:logged "setCorrection() is left out")
  end)

  test(board .. ": FastLED's timers and beats follow the clock", function()
    local dev = start(board)
    ask(dev, "c")
    wait "240ms"
    expect({ dev.probe.beats, dev.probe.wave }, { 2, 20 })
    wait "500ms"
    expect({ dev.probe.beats, dev.probe.wave }, { 7, 10 })
  end)

  test(board .. ": U8g2 draws page by page", function()
    local dev = start(board)
    ask(dev, "u")
    expect(dev.display.text, "Hits: 7?\n\n24\n")
    expect({ dev.display:pixel(127, 31), dev.display:pixel(126, 30) }, { true, false })
    expect({ dev.display:pixel(2, 5), dev.display:pixel(2, 11), dev.display:pixel(2, 12) }, { true, true, false })
  end)

  test(board .. ": U8x8 draws letter by letter", function()
    local dev = start(board)
    ask(dev, "t")
    expect(dev.display.text, "\ntoo far for the\n\n\nBIG\n\n\n")
    expect({ dev.display:pixel(2, 32), dev.display:pixel(2, 45), dev.display:pixel(2, 46) }, { true, true, false })
  end)
end

test("an SSD1306 shows shapes, and its text can be read", function()
  local dev = start "esp32"
  ask(dev, "a")
  expect(dev.display.text, "\nScore 42 x3\nGO\n\n\n\n\nA")
  expect(dev:logged "text needs setTextColor()")
  expect(dev.probe.bounds, 2416)
  expect_near(dev.probe.frame_ms, 25, 1)
  local lit = { { 110, 45 }, { 100, 35 }, { 93, 52 }, { 44, 30 }, { 50, 35 }, { 10, 53 }, { 20, 63 }, { 71, 61 }, { 32, 59 } }
  local dark = { { 100, 45 }, { 111, 45 }, { 40, 30 }, { 9, 53 }, { 71, 60 }, { 32, 58 } }
  for is_lit, points in pairs { [true] = lit, [false] = dark } do
    for _, point in ipairs(points) do
      expect(dev.display:pixel(point[1], point[2]), is_lit, table.concat(point, ", "))
    end
  end
  ask(dev, "e")
  expect(dev.display:row(2), "Score")
  expect(dev.display:pixel(100, 45), true, "inverted")
end)

test("beside Serial, a SoftwareSerial writes to the log", function()
  local dev = start "esp32"
  ask(dev, "s")
  expect(dev:logged "pin11: AT")
  dev:wait_log("pin11: ~\\xef", "25ms")
  expect(dev:logged "WIRE_SOFTWARE_SERIAL")
end)

test("a SoftwareSerial can have the wire", function()
  local one, two = start "uno", start "uno"
  link.uart:connect(one, two)
  ask(one, "s")
  within("10ms", function() return two.serial.line == "AT" end)
  expect(two.serial.lines, 1)
end)
