-- A target that had never had an answer forgot its untold hits when it rebooted.
-- Here the server's first answer to blue3 is lost four times.

local base = based_on {
  scenario = "towers",
  seed = 346,
  varied = {
    { kind = "boot", device = "server", by = "2.587ms" },
  },
  faults = {
    { kind = "drop", link = "tcp", from = "red1", to = "server", packet = 2, attempt = 1 },
    { kind = "drop", link = "tcp", from = "server", to = "blue3", packet = 1, attempt = 1 },
    { kind = "drop", link = "tcp", from = "server", to = "blue3", packet = 1, attempt = 2 },
    { kind = "drop", link = "tcp", from = "server", to = "blue3", packet = 1, attempt = 3 },
    { kind = "drop", link = "tcp", from = "server", to = "blue3", packet = 1, attempt = 4 },
  },
}

local name = "in a random game no hit is lost or counted twice"
test(name, base.tests[name])
