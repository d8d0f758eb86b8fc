local function gun(x, version)
  return device { firmware = "../sketches/infrared", board = "uno", at = { x, 0 }, versions = { IRremote = version } }
end
local ada, bo = gun(0), gun(3)

local function tell(device, orders)
  for order in orders:gmatch "." do
    wait "5ms"
    device.serial:feed(order)
    wait "300ms"
  end
end

test("the calls of 4.x", function()
  tell(ada, "nwkscr")
  expect(bo:logs(), {
    "Protocol=NEC Address=0x12 Command=0x34 Raw-Data=0xCB34ED12 32 bits LSB first",
    "Protocol=NEC Address=0x1234 Command=0x56 Raw-Data=0xA9561234 32 bits LSB first",
    "Protocol=NEC Address=0x1234 Command=0x56 Repeat",
    "Protocol=Onkyo Address=0x304 Command=0x102 Raw-Data=0x1020304 32 bits LSB first",
    "Protocol=Sony Address=0x15 Command=0x2A Raw-Data=0xAAA 15 bits LSB first",
    "Protocol=RC6 Address=0x12 Command=0x34 Raw-Data=0x1234 20 bits MSB first",
    "Protocol=UNKNOWN Hash=0x69DBBC3E",
  })
end)

test("the calls of 2.x have the bits the other way round", function()
  tell(bo, "O")
  tell(ada, "NSCn")
  expect(bo:logs(), { "NEC 32 20DF10EF", "Sony 12 A90", "RC6 32 5FEFFFF0", "NEC 32 48B72CD3" })
end)

test("a frame that follows another at once is a repeat", function()
  wait "5ms"
  ada.serial:feed "n"
  wait "100ms"
  tell(ada, "n")
  expect(bo:logs()[2], "Protocol=NEC2 Address=0x12 Command=0x34 Repeat")
end)

test("one frame is held, and the rest are lost until resume()", function()
  tell(bo, "H")
  tell(ada, "ns")
  tell(bo, "H")
  expect({ bo.var.frames, bo.var.goodFrames, link.infrared.lost }, { 1, 1, 1 })
end)

test("with 2.x, whoever has fired cannot be hit until enableIRIn()", function()
  tell(ada, "ON")
  tell(bo, "n")
  expect({ bo.var.frames, ada.var.frames }, { 1, 0 })
  tell(ada, "E")
  tell(bo, "n")
  expect(ada.var.frames, 1)
end)

test("with 4.x, firing does no harm, unless the scenario says that it is 2.x", function()
  local old = gun(1, "2.1.0")
  tell(old, "n")
  tell(ada, "n")
  tell(bo, "n")
  expect({ ada.var.frames, old.var.frames }, { 2, 0 })
end)

test("pixels spoil frames, unless they wait for isIdle()", function()
  local careful = gun(1)
  tell(bo, "A")
  tell(careful, "AI")
  tell(ada, ("n"):rep(30))
  print(bo.var.goodFrames, careful.var.goodFrames)
  expect(bo.var.goodFrames, 0)
  expect(careful.var.goodFrames >= 20, true, "one that begins during a show() is still spoilt")
end)

test("after a beep an Uno misses the second shot, unless it calls restartTimer()", function()
  local careful = gun(1)
  tell(bo, "B")
  tell(careful, "BR")
  tell(ada, "nn")
  expect({ bo.var.frames, careful.var.frames }, { 1, 2 })
  expect(bo:logged "tone() took Timer2")
end)
