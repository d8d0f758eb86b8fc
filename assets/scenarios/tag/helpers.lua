-- What the tests share.

local helpers = { SET = 0x00, SHOT = 0x10, RESPAWN = 0x11, PACK = 0x12 }

---@param device Device
---@param probe string
---@param value integer
---@return fun(): boolean
function helpers.reads(device, probe, value)
  return function()
    return device.probe[probe] == value
  end
end

---A test that starts when the guns have.
---@param name string
---@param body fun()
function helpers.case(name, body)
  test(name, function()
    wait "10ms"
    body()
  end)
end

---Puts a console beside the gun, which reaches no other.
---@param gun Device
---@param defines table?
---@return fun(sender: integer, command: integer, first: integer, second: integer) # sends, and waits for the arrival
function helpers.console(gun, defines)
  local folder = "../../../firmware-shared/tag/"
  local console = device {
    firmware = { folder .. "console.c", folder .. "kit.c", folder .. "message.c" },
    defines = defines,
    at = { gun.at[1], gun.at[2] - 0.5 },
    parts = { port = uart {}, emitter = ir_emitter { pin = 3, cone = 360, range = 0.6 } },
  }
  wait "10ms"
  return function(...)
    console.port:feed(string.char(...))
    wait "150ms"
  end
end

---Leaves the gun with that much health, by a shot from gun 31.
---@param gun Device
---@param health integer
function helpers.hurt_to(gun, health)
  gun.data.send = gun.data.send or helpers.console(gun)
  gun.data.send(0xFF, helpers.SHOT, gun.probe.health - health, 0)
  expect(gun.probe.health, health)
end

---A base or a pack, made ready far away.
---@param kind "base"|"pack"
---@param choice integer|string its team, or what it holds
---@return Device
function helpers.beacon(kind, choice)
  local beacon = device { kind = kind, at = { 100, 100 } }
  beacon[kind == "base" and "serve" or "fill"](beacon, choice)
  return beacon
end

---@param device Device
---@param gun Device
function helpers.bring(device, gun)
  device:move { at = { gun.at[1], gun.at[2] + 0.9 } }
end

return helpers
