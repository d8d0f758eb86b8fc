for _, case in ipairs { { 2, 16 }, { 300, 16 }, { 300, 600 }, { 5, 20000 }, { 300, 20000 } } do
  local count, bytes = table.unpack(case)
  test(count .. " copies with " .. bytes .. " bytes of globals keep to themselves", function()
    local all = {}
    for i = 1, count do
      all[i] = device { firmware = "../firmware/loner.c", board = "esp8266", defines = { GLOBAL_BYTES = bytes } }
    end
    wait "100ms"
    all[2]:reboot()
    wait "100ms"
    for i, each in ipairs(all) do
      expect({ each.probe.fresh, each.probe.blocks, each.probe.merged }, { 1, 48, 1 })
      expect(each.probe.rand, all[1].probe.rand)
      expect(each.probe.rounds > 10)
      expect(each:logs()[1], "wand " .. i .. " is up")
    end
  end)
end
