-- Makes devices whose HAL a scenario calls: device:call("write", socket, 0, "text")

local LETTERS = {
  listen = "l", accept = "a", open = "o", connect = "c", state = "s", peer = "p", ready = "y", write = "w",
  read = "r", close = "x", wifi = "u", sleep = "z", adc = "v", rows = "h", print = "d", bits = "b", key = "k",
  say = "t",
}

local verbs = {}

-- Returns the result, the seconds that the call took, and any bytes that it read.
function verbs.call(device, name, a, b, text)
  device:write_storage(0, string.pack("<c1BI2z", LETTERS[name], a or 0, b or 0, text or ""))
  if device.bell.pressed then
    device.bell:release()
  else
    device.bell:press()
  end
  local result, us, bytes = device:wait_log("= ", "10min"):match "= (%d+) (%d+) ?(.*)"
  return tonumber(result), us / 1e6, bytes
end

return function(options)
  options.parts = options.parts or {}
  options.parts.bell = button { pin = 2 }
  options.kind = { name = "errand", firmware = "errand.c", verbs = verbs }
  return device(options)
end
