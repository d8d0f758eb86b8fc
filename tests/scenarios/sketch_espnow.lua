local ADA, BO = "02:00:00:00:00:01", "24:D7:EB:11:90:28"
local ada = device { name = "ada", firmware = "../sketches/espnow", board = "esp32" }
local bo = device { name = "bo", firmware = "../sketches/espnow", board = "esp8266", mac = BO }
local cy = device { name = "cy", like = ada }
local NO_MEM, FULL, NOT_FOUND, EXIST, CHAN, ARG = 0x3067, 0x3068, 0x3069, 0x306B, 0x306D, 0x3066

local function tell(device, word, rest)
  wait "5ms"
  device.serial:feed(word .. " " .. (rest or "") .. "\n")
  wait "60ms"
  return device.var.lastError
end

local function befriend(device, mac, channel)
  tell(device, "aim", mac)
  return tell(device, "add", channel)
end

test("the two chips talk, by the address that the scenario gave or by their own", function()
  befriend(ada, BO)
  befriend(bo, ADA)
  tell(ada, "send", "hello")
  tell(bo, "send", "hi")
  expect({ bo:logs(), ada:logs() }, {
    { BO, "new 02:00:00:00:00:01 hello" },
    { ADA, "new 24:d7:eb:11:90:28 hi" },
  })
  expect({ ada.var.acked, bo.var.acked, cy.var.heard }, { 1, 1, 0 })
end)

test("an ESP32 takes the callbacks of older and newer cores", function()
  tell(ada, "others")
  befriend(ada, BO)
  befriend(bo, ADA)
  tell(bo, "send", "hi")
  tell(ada, "send", "hello")
  expect(ada:logged "old 24:d7:eb:11:90:28 hi")
  expect(ada:logged "sent to 24:d7:eb:11:90:28: 0")
end)

test("a broadcast needs its peer, and a null address means every peer", function()
  tell(ada, "aim", "FF:FF:FF:FF:FF:FF")
  expect(tell(ada, "send", "a"), NOT_FOUND)
  expect(tell(ada, "add"), 0)
  expect(tell(ada, "add"), EXIST)
  expect(tell(ada, "send", "a"), 0)
  befriend(ada, BO)
  tell(ada, "all", "b")
  expect({ bo.var.heard, cy.var.heard, ada.var.acked }, { 3, 2, 3 })
end)

test("the limits give their errors", function()
  befriend(ada, BO)
  expect(tell(ada, "send", ("x"):rep(250)), 0)
  expect(tell(ada, "send", ("x"):rep(251)), ARG)
  expect(tell(ada, "burst"), NO_MEM)
  wait "200ms"
  expect({ ada.var.acked, bo.var.heard }, { ada.var.queued + 1, ada.var.queued + 1 })
  for i = 2, 21 do
    expect(befriend(ada, ("06:00:00:00:00:%02d"):format(i)), i <= 20 and 0 or FULL)
  end
end)

test("a send fails if the radio is off or out of range, or nobody has the address", function()
  befriend(ada, BO)
  tell(bo, "off")
  tell(ada, "send", "a")
  befriend(ada, "02:00:00:00:00:03")
  cy:move { at = { 200, 0 } }
  tell(ada, "send", "a")
  befriend(ada, "AA:BB:CC:DD:EE:00")
  tell(ada, "send", "a")
  expect({ ada.var.acked, ada.var.failed }, { 0, 3 })
  expect(ada:logged 'give one mac = "AA:BB:CC:DD:EE:00"')
end)

test("joining a router moves the radio away from its peers", function()
  befriend(ada, BO)
  tell(ada, "send", "before")
  tell(bo, "join")
  wait "3s"
  tell(ada, "send", "after")
  expect({ ada.var.acked, ada.var.failed, bo.var.heard }, { 1, 1, 1 })
  expect(tell(bo, "channel", 1), 1, "the router holds it")
  tell(ada, "channel", 6)
  tell(ada, "send", "followed")
  expect({ ada.var.acked, bo.var.heard }, { 2, 2 })
end)

test("a router on their own channel does no harm", function()
  link.tcp:set { channel = 1 }
  befriend(ada, BO)
  tell(bo, "join")
  wait "3s"
  tell(ada, "send", "after")
  expect(bo.var.heard, 1)
end)

test("an ESP32 refuses a peer of another channel", function()
  befriend(ada, BO, 5)
  expect(tell(ada, "send", "a"), CHAN)
end)

test("an ESP32's callback may wait, and loop() goes on beside it", function()
  tell(ada, "nap", 500)
  befriend(bo, ADA)
  tell(bo, "send", "a")
  local passes = ada.passes
  wait "300ms"
  expect(ada.passes > passes + 200 and not ada:logged "new")
  ada:wait_log("new", "200ms")
end)

test("a scenario's own profile stays", function()
  link.radio:set { profile = "plain" }
  befriend(ada, BO)
  tell(ada, "send", "a")
  tell(ada, "channel", 2)
  tell(ada, "send", "b")
  expect({ ada.var.acked, ada.var.failed, link.radio.lost }, { 1, 1, 1 })
end)
