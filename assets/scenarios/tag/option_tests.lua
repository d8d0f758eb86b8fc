-- The programmer, and each of a gun's options.

local helpers = require "helpers"
local case, reads, hurt_to, SET = helpers.case, helpers.reads, helpers.hurt_to, helpers.SET

return function(ada, bo, programmer)
  case("option id: guns that share one cannot hurt each other", function()
    programmer:program(ada, { id = 2 })
    ada:fire()
    bo:fire()
    expect({ ada.probe.id, ada.probe.hits, bo.probe.hits }, { 2, 0, 0 })
    programmer:program(ada, { id = 31 })
    ada:fire()
    expect({ bo.probe.health, bo.probe.hit_by }, { 90, 0xFF })
  end)

  case("options ammo capacity and starting ammo", function()
    programmer:program(ada, { ammo_capacity = 50 })
    expect(ada.probe.ammo, 30)
    ada:reload()
    expect(ada.probe.ammo, 50)
    programmer:program(ada, { starting_ammo = 7 })
    expect({ ada.probe.ammo, ada.probe.health }, { 7, 100 })
    programmer:program(ada, { ammo_capacity = 5 })
    expect(ada.probe.ammo, 5)
  end)

  case("options health capacity and starting health", function()
    programmer:program(ada, { starting_health = 150 })
    expect({ ada.probe.health, ada.probe.ammo }, { 100, 30 })
    programmer:program(ada, { health_capacity = 170 })
    expect(ada.probe.health, 150)
    helpers.bring(helpers.beacon("pack", "health"), ada)
    within("1.1s", reads(ada, "health", 170))
  end)

  case("option auto reload", function()
    programmer:program(ada, { starting_ammo = 1 })
    ada:fire()
    during("5s", reads(ada, "ammo", 0))
    programmer:program(ada, { auto_reload = true })
    ada:fire()
    during("1.6s", reads(ada, "reloading", 1))
    within("200ms", reads(ada, "ammo", 30))
  end)

  case("option auto respawn: back after 10 s, with the starting values", function()
    programmer:program(ada, { auto_respawn = true, starting_health = 10 })
    ada:fire()
    bo.trigger:click()
    within("100ms", reads(ada, "health", 0))
    during("9.99s", reads(ada, "health", 0))
    within("20ms", reads(ada, "health", 10))
    expect(ada.probe.ammo, 30)
  end)

  case("option gun type: a stunner keeps its victim from firing for 2 s", function()
    programmer:program(bo, { gun_type = 1 })
    bo.trigger:click()
    within("100ms", reads(ada, "health", 95))
    ada.trigger:press()
    during("1.99s", reads(ada, "ammo", 30))
    within("20ms", reads(ada, "ammo", 29))
  end)

  case("option gun type: a cannon is slow and does 30, and an unknown type is a rifle", function()
    programmer:program(ada, { gun_type = 2 })
    ada.trigger:click "2s"
    wait "2s"
    expect({ ada.probe.ammo, bo.probe.health, bo.probe.stunned }, { 28, 40, 0 })
    programmer:program(ada, { gun_type = 9 })
    ada:fire()
    expect(bo.probe.health, 30)
  end)

  case("options team and mode decide which base serves", function()
    helpers.bring(helpers.beacon("base", 3), ada)
    ada:preset { starting_health = 50 }
    wait "10ms"
    during("3s", reads(ada, "health", 50))
    programmer:program(ada, { team = 3 })
    within("3s", reads(ada, "health", 70))
    programmer:program(ada, { team = 1 })
    during("3s", reads(ada, "health", 50))
    programmer:program(ada, { mode = 1 })
    within("3s", reads(ada, "health", 70))
  end)

  case("team-mates with their own IDs do hurt each other", function()
    expect(ada.probe.team, bo.probe.team)
    bo:fire()
    expect(ada.probe.health, 90)
  end)

  case("programming loads the starting values, even into a gun that is out", function()
    ada:fire()
    hurt_to(ada, 0)
    programmer:program(ada, { team = 0 })
    expect({ ada.probe.health, ada.probe.ammo, bo.probe.health }, { 100, 30, 90 })
  end)

  case("a power cycle keeps the options, and loads the starting values", function()
    programmer:program(ada, { id = 9, ammo_capacity = 255, gun_type = 2, team = 5, mode = 1, starting_ammo = 255 })
    ada:fire()
    hurt_to(ada, 20)
    ada:power_off()
    bo:fire()
    ada:power_on()
    wait "10ms"
    local probe = ada.probe
    expect({ probe.id, probe.gun_type, probe.team, probe.mode, probe.health, probe.ammo }, { 9, 2, 5, 1, 100, 255 })
  end)

  case("damaged storage gives that option its default", function()
    ada:preset { team = 2, gun_type = 1 }
    ada:write_storage(12, "\3")
    ada:write_storage(0, "\x40\xBF")
    ada:reboot()
    wait "10ms"
    expect({ ada.probe.team, ada.probe.id, ada.probe.gun_type }, { 0, 1, 1 })
  end)

  case("an order from something that is not the programmer is ignored", function()
    local send = helpers.console(ada)
    hurt_to(ada, 50)
    for _, sender in ipairs { 0x01, 0x10, 0x20, 0x30, 0xE1, 0xFF } do
      send(sender, SET, 0x06, 4)
    end
    expect({ ada.probe.team, ada.probe.health, ada:read_storage(12, 2) }, { 0, 50, "\xFF\xFF" })
    send(0x00, SET, 0x06, 4)
    expect({ ada.probe.team, ada.probe.health }, { 4, 100 })
  end)

  case("an unknown command or option, or a value out of range, is ignored", function()
    local send = helpers.console(ada)
    hurt_to(ada, 50)
    for _, order in ipairs { { 0x00, 32 }, { 0x03, 2 }, { 0x04, 2 }, { 0x06, 16 }, { 0x07, 2 }, { 0x08, 0 }, { 0x12, 0 } } do
      send(0x00, SET, table.unpack(order))
    end
    send(0x00, 0x13, 0, 0)
    expect({ link.infrared.received, ada.probe.health, ada.probe.id }, { 9, 50, 1 })
  end)

  case("the programmer shows its option, and stops at the ends of its range", function()
    programmer:dial { mode = 1 }
    programmer.more:click()
    wait "100ms"
    expect(programmer.display.text, "mode\n1 free for all")
    programmer.ten_less:click()
    wait "100ms"
    expect(programmer.display.text, "mode\n0 teams")
    programmer:dial { id = 0 }
    programmer.previous:click()
    wait "100ms"
    expect(programmer.display.text, "starting ammo\n30")
  end)

  case("the programmer sends all options but the ID, to the gun in front of it alone", function()
    programmer:dial { id = 20, gun_type = 1, team = 2, starting_health = 60, starting_ammo = 12 }
    programmer:program_all(ada)
    local probe = ada.probe
    expect({ probe.id, probe.gun_type, probe.team, probe.health, probe.ammo }, { 1, 1, 2, 60, 12 })
    expect({ programmer.probe.sent, bo.probe.team }, { 9, 0 })
  end)

  case("an order gets through when two of its three copies are lost", function()
    fault.drop { from = programmer, count = 2 }
    programmer:program(ada, { team = 1 })
    expect({ ada.probe.team, ada.lights[15] }, { 1, "#005aff" })
  end)
end
