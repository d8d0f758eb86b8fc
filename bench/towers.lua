-- Nerf towers for ten minutes, with a dart on each target about every 4 s. bench/towers times it.

for _, count in ipairs { 6, 60 } do
  test(count .. " targets", function()
    local server = device { name = "server", kind = "tower_server" }
    local targets = {}
    for number = 1, count do
      targets[number] = device { kind = "target" }
    end
    wait "1s"
    for number, target in ipairs(targets) do
      server:assign(target, number % 2 == 0 and "red" or "blue")
      target:computer(true, 1)
    end
    local games = 0
    while now() < 600 do
      wait "1s"
      if server.probe.fallen > 0 then
        server:press "n"
        games = games + 1
      end
    end
    expect(games > count and server.probe.online == count)
    print("segments", link.tcp.received)
  end)
end
