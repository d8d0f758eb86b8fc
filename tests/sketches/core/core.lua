-- The Arduino core on each board

local function ask(board, line, meanwhile)
  board.serial:feed(line .. "\n")
  if meanwhile then
    wait "50ms"
    meanwhile()
  end
  return board:wait_log(".", "6s"):match "^(.-) ?%.$"
end

local function start(name)
  local board = device { name = name, firmware = "core.ino", board = name }
  board:wait_log("ready", "1s")
  wait "10ms"
  return board
end

for _, name in ipairs { "uno", "esp8266", "esp32" } do
  local function on(title, body)
    test(name .. ": " .. title, function()
      body(start(name))
    end)
  end

  on("a long has 32 bits, in sums, overloads, layouts and printf", function(board)
    local sizes = name == "uno" and "2 4 7" or "4 4 12"
    expect(ask(board, "widths"), sizes .. " 5032704 long unsigned long long long 2147483647 0 -70000 4000000000 cafe")
    expect(board.var.balance, -70000)
    expect(board.var.debt, 4000000000)
  end)

  on("numbers and strings print as on a board", function(board)
    expect(ask(board, "numbers"), "-2.35 inf FFFFFFFF 101 3.142 0 f 894 -2")
    expect(ask(board, "strings"), "aff7-1.50zaff7-1.50z 5 10 7-1.5 A7-1 12 1")
  end)

  on("a stream parses, finds and times out", function(board)
    expect(ask(board, "parse\nx-12,3.25 aaab rest;"), "-12 3.25 1  rest 0 3")
  end)

  on("the receive buffer drops what does not fit", function(board)
    local kept = ask(board, "flood", function()
      board.serial:feed(("x"):rep(300))
    end)
    expect(kept, name == "uno" and "63" or "255")
  end)

  on("a button appears, interrupts, and ends a spin", function(board)
    ask(board, "await", function()
      expect(board.var.presses, 0)
      board.pin2:click()
    end)
    expect(board.var.presses, 1)
  end)

  on("an interrupt waits while they are off", function(board)
    local counts = ask(board, "deaf", function()
      board.pin2:press()
    end)
    expect(counts, "0 1")
  end)

  on("pulseIn times a button, and a sonar that appears", function(board)
    local held = ask(board, "hold", function()
      board.pin2:click "120ms"
    end)
    expect(held, "120")
    expect(ask(board, "ping"), "50")
    board.sonar4:set(1200)
    expect(ask(board, "ping"), "120")
  end)

  on("a slider, a dimmed light and a speaker appear", function(board)
    expect(ask(board, "slider"), "0")
    board[({ uno = "pin14", esp8266 = "pin17", esp32 = "pin36" })[name]]:set(1023)
    expect(ask(board, "slider"), name == "esp32" and "4095" or "1023")
    ask(board, "dim")
    expect(board.pin5.level, 64)
  end)

  on("a tone lasts its length", function(board)
    ask(board, "beep")
    expect(board.pin14.hz, 440)
    wait "110ms"
    expect(board.pin14.hz, 0)
  end)

  on("EEPROM outlasts a reboot, on an ESP only once committed", function(board)
    expect(ask(board, "keep"), "-1")
    expect(ask(board, "forget"), "0")
    if name == "uno" then
      board:reboot()
    else
      board.serial:feed "restart\n"
    end
    board:wait_log("ready", "1s")
    expect(ask(board, "keep"), name == "uno" and "1" or "0")
  end)

  on("an empty endless loop is a note, and interrupts go on", function(board)
    board.serial:feed "halt\n"
    board:wait_log("(halted", "1s")
    board.pin2:click()
    wait "10s"
    expect(board.var.presses, 1)
  end)
end
