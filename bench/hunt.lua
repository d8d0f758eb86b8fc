-- What bench/hunt hunts. Its late starts add up to 2 s of passes.
require("workloads")("duel", 2, 30, 0.07)
