-- A client without a name was written to only once, and kept its row if it died after that.

local base = based_on {
  scenario = "towers",
  seed = 37906,
  faults = {
    { kind = "drop", link = "tcp", from = "red1", to = "server", packet = 2, attempt = 1 },
    { kind = "drop", link = "tcp", from = "red1", to = "server", packet = 2, attempt = 2 },
    { kind = "drop", link = "tcp", from = "red1", to = "server", packet = 2, attempt = 3 },
    { kind = "drop", link = "tcp", from = "red1", to = "server", packet = 2, attempt = 4 },
    { kind = "drop", link = "tcp", from = "red1", to = "server", packet = 2, attempt = 5 },
    { kind = "outage", device = "red1", at = "5.147822s", lasting = "1us" },
  },
}

local name = "in a random game no hit is lost or counted twice"
test(name, base.tests[name])
