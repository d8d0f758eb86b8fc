-- A connection that died before its first word kept a row on the server for ever.
-- Here red2's first hello is lost, and its WiFi drops before the second try.

local base = based_on {
  scenario = "towers",
  seed = 261,
  faults = {
    { kind = "drop", link = "tcp", from = "red2", to = "server", packet = 2, attempt = 1 },
    { kind = "outage", device = "red2", at = "16.587ms", lasting = "1us" },
  },
}

local name = "in a random game no hit is lost or counted twice"
test(name, base.tests[name])
