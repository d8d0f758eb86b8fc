-- x cleared a client whose hello was late. Never having had an answer, it dropped an untold hit.

local base = based_on {
  scenario = "towers",
  seed = 72425,
  varied = {
    { kind = "boot", device = "red2", by = "3.931ms" },
  },
  faults = {
    { kind = "delay", link = "tcp", from = "blue1", to = "server", packet = 1, attempt = 1, by = "188.454ms" },
    { kind = "delay", link = "tcp", from = "blue2", to = "server", packet = 1, attempt = 1, by = "2.969ms" },
    { kind = "delay", link = "tcp", from = "blue2", to = "server", packet = 2, attempt = 1, by = "1us" },
    { kind = "delay", link = "tcp", from = "server", to = "blue2", packet = 4, attempt = 1, by = "845.095ms" },
    { kind = "delay", link = "tcp", from = "blue2", to = "server", packet = 3, attempt = 1, by = "466.082ms" },
    { kind = "outage", device = "server", at = "856.765ms", lasting = "1us" },
    { kind = "delay", link = "tcp", from = "blue2", to = "server", packet = 5, attempt = 1, by = "600.806ms" },
  },
}

local name = "in a random game no hit is lost or counted twice"
test(name, base.tests[name])
