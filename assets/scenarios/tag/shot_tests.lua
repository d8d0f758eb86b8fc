-- Shots, and what light does to them. Ada and bo face each other, 4 m apart.

local helpers = require "helpers"
local case, reads, SHOT = helpers.case, helpers.reads, helpers.SHOT

return function(ada, bo)
  case("a gun starts with 100 health, 30 rounds and its device's id", function()
    expect({ ada.probe.health, ada.probe.ammo, ada.probe.id, bo.probe.id, ada.probe.team }, { 100, 30, 1, 2, 0 })
    expect({ ada.lights.lit, ada.lights[15] }, { 15, "#ff0014" })
  end)

  case("a shot costs a round, and takes 10 health", function()
    ada.trigger:click()
    within("90ms", reads(bo, "health", 90))
    expect({ ada.probe.ammo, ada.probe.health, bo.probe.hit_by }, { 29, 100, 0xE1 })
    expect({ bo.lights[1], bo.speaker.hz }, { "#ff0000", 220 })
  end)

  case("a shot is four bytes and their CRC", function()
    local seen
    fault.drop {
      when = function(packet)
        seen = packet
        return false
      end,
    }
    ada:fire()
    expect(seen.bytes, "\xE1\x10\x0A\x00\x83")
    expect(seen.fields, { type = "shot", by = "gun1", damage = 10, gun = "rifle" })
  end)

  case("a held trigger fires every 300 ms, until the magazine is empty", function()
    bo:move { at = { 0, 5 } }
    ada.trigger:press()
    wait "2.95s"
    expect(ada.probe.ammo, 20)
    wait "10s"
    expect({ ada.probe.ammo, link.infrared.sent }, { 0, 30 })
  end)

  case("a reload takes 2 s, in which the gun cannot fire", function()
    ada:fire()
    ada.reloader:click()
    ada.trigger:press()
    during("1.99s", reads(ada, "ammo", 29))
    ada.trigger:release()
    within("20ms", reads(ada, "ammo", 30))
    expect(bo.probe.hits, 1)
  end)

  case("ten shots tag a gun out, and it can neither fire nor be hit", function()
    for _ = 1, 11 do
      ada:fire()
    end
    expect({ bo.probe.health, bo.probe.hits, bo.probe.outs }, { 0, 10, 1 })
    bo:wait_log("tagged out by gun 1", "1ms")
    bo:fire()
    expect({ ada.probe.health, bo.probe.ammo }, { 100, 30 })
    during("60s", reads(bo, "health", 0))
  end)

  case("a shot that is aimed past, or falls short, misses", function()
    ada:move { heading = 6 }
    ada:fire()
    bo:move { at = { 12.1, 0 } }
    ada:aim(bo)
    ada:fire()
    expect(bo.probe.hits, 0)
    bo:move { at = { 11.9, 0 } }
    ada:fire()
    expect(bo.probe.hits, 1)
  end)

  case("a wall in the way stops a shot", function()
    local door = wall { from = { 2, -1 }, to = { 2, 1 } }
    ada:fire()
    expect({ ada.probe.ammo, bo.probe.health }, { 29, 100 })
    door:remove()
    ada:fire()
    expect(bo.probe.health, 90)
  end)

  case("a reflection hits around a wall", function()
    wall { from = { 2, -1 }, to = { 2, 1 } }
    wall { from = { 0, 2 }, to = { 4, 2 }, reflects = 0.8 }
    ada:move { heading = 45 }
    ada:fire()
    expect(bo.probe.health, 90)
  end)

  case("a reflection does not hurt its sender", function()
    wall { from = { 2, -1 }, to = { 2, 1 }, reflects = 0.8 }
    ada:fire()
    expect({ link.infrared.received, ada.probe.health }, { 1, 100 })
  end)

  case("two shots at once garble each other, and one after the other both hit", function()
    local cy = device { name = "cy", kind = "gun", at = { 0, 4 }, heading = -90 }
    for _, gap in ipairs { "0ms", "1ms", "30ms", "70ms" } do
      bo.trigger:click()
      wait(gap)
      cy:fire()
    end
    expect({ ada.probe.health, bo.probe.ammo, cy.probe.ammo }, { 100, 26, 26 })
    bo.trigger:click()
    wait "100ms"
    cy:fire()
    expect(ada.probe.health, 80)
  end)

  case("two guns that fire at each other at once both hit", function()
    bo.trigger:click()
    ada:fire()
    expect({ ada.probe.health, bo.probe.health }, { 90, 90 })
  end)

  case("a flipped bit, wherever it is, drops the frame", function()
    local send = helpers.console(ada)
    for bit = 0, 39 do
      fault.corrupt { bit = bit, count = 1 }
      send(0xFF, SHOT, 10, 0)
    end
    expect({ link.infrared.received, ada.probe.hits }, { 40, 0 })
    send(0xFF, SHOT, 10, 0)
    expect(ada.probe.health, 90)
  end)

  case("without the CRC a flipped bit is another shot, and the two builds do not mix", function()
    local plain = device { name = "plain", kind = "gun", defines = { TAG_NO_CRC = 1 }, at = { 0, 4 }, heading = -90 }
    local send = helpers.console(plain, { TAG_NO_CRC = 1 })
    send(0xFF, SHOT, 10, 0)
    expect(plain.probe.health, 90)
    fault.corrupt { bit = 22, count = 1 }
    send(0xFF, SHOT, 10, 0)
    expect(plain.probe.health, 90 - 74)
    plain:fire()
    ada:aim(plain)
    ada:fire()
    expect({ link.infrared.received, ada.probe.hits, plain.probe.hits }, { 4, 0, 2 })
  end)

  case("only guns and grenades can shoot", function()
    local send = helpers.console(ada)
    for _, sender in ipairs { 0x00, 0x10, 0x2F, 0x40, 0xDF } do
      send(sender, SHOT, 10, 0)
    end
    expect(ada.probe.hits, 0)
    for _, sender in ipairs { 0x30, 0x3F, 0xE0, 0xFF } do
      send(sender, SHOT, 10, 0)
    end
    expect(ada.probe.health, 60)
  end)

  case("a grenade goes off after 3 s, and hurts and stuns those that it can see", function()
    local grenade = device { name = "grenade", kind = "grenade", at = { 2, 0 } }
    wall { from = { 3, -1 }, to = { 3, 1 } }
    for blast = 1, 2 do
      grenade.pin:click()
      during("3s", reads(ada, "hits", blast - 1))
      within("110ms", reads(ada, "health", 100 - 40 * blast))
      expect({ ada.probe.stunned, ada.probe.hit_by, bo.probe.hits }, { 1, 0x30 + grenade.id, 0 })
      wait "500ms"
    end
  end)

  case("a grenade with no power stays where it is", function()
    local grenade = device { name = "grenade", kind = "grenade", at = { 9, 9 }, powered = false }
    grenade:throw(ada)
    expect(grenade.at, { 9, 9 })
  end)

  case("a thrown grenade flies 7 m, or up to a wall", function()
    local grenade = device { name = "grenade", kind = "grenade" }
    grenade:throw(ada)
    expect_near(grenade.at[1], 7, 0.01)
    within("3s", reads(bo, "health", 60))
    wall { from = { 2, -1 }, to = { 2, 1 } }
    grenade:throw(ada)
    within("3.5s", reads(ada, "health", 60))
    expect(bo.probe.health, 60)
  end)

  case("an Uno's gun misses no shot while its pixels move", function()
    local uno = device { name = "uno", kind = "gun", board = "uno", at = { 0, 4 }, heading = 90 }
    uno:preset { ammo_capacity = 255, starting_ammo = 0 }
    local send = helpers.console(uno)
    uno.reloader:click()
    for _ = 1, 40 do
      send(0xFF, SHOT, 1, 0)
      wait(math.random(20) .. "ms")
    end
    expect({ uno.probe.hits, uno.probe.ammo, link.infrared.lost }, { 40, 255, 0 })
  end)

  case("the timers hold across the wrap of millis()", function()
    local old = device { name = "old", kind = "gun", at = { 0, 4 }, heading = 90, wraps_in = "1s" }
    old:fire()
    old.reloader:click()
    during("1.99s", reads(old, "ammo", 29))
    within("20ms", reads(old, "ammo", 30))
  end)

  case("walls stop walking, and a player slides along them", function()
    wall { from = { 2, -5 }, to = { 2, 5 } }
    ada:go { ahead = 1 }
    wait "1s"
    expect_near(ada.at[1], 1.5, 0.1)
    ada:go { north = 1 }
    wait "1s"
    expect(ada.at[1] < 2 and ada.at[2] > 1.5)
  end)
end
