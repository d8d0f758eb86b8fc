-- As towers_dead_after_one_prod.lua, but in mid-game, when a target connects anew.

local base = based_on {
  scenario = "towers",
  seed = 5272,
  faults = {
    { kind = "drop", link = "tcp", from = "red2", to = "server", packet = 1, attempt = 1 },
    { kind = "drop", link = "tcp", from = "red2", to = "server", packet = 1, attempt = 2 },
    { kind = "drop", link = "tcp", from = "red2", to = "server", packet = 1, attempt = 3 },
    { kind = "outage", device = "server", at = "3.642208s", lasting = "1us" },
    { kind = "drop", link = "tcp", from = "blue2", to = "server", packet = 6, attempt = 1 },
    { kind = "drop", link = "tcp", from = "red1", to = "server", packet = 7, attempt = 1 },
    { kind = "drop", link = "tcp", from = "red1", to = "server", packet = 7, attempt = 2 },
    { kind = "drop", link = "tcp", from = "red1", to = "server", packet = 7, attempt = 3 },
    { kind = "drop", link = "tcp", from = "blue2", to = "server", packet = 6, attempt = 2 },
    { kind = "drop", link = "tcp", from = "red1", to = "server", packet = 7, attempt = 4 },
    { kind = "drop", link = "tcp", from = "red1", to = "server", packet = 7, attempt = 5 },
  },
}

local name = "in a random game no hit is lost or counted twice"
test(name, base.tests[name])
