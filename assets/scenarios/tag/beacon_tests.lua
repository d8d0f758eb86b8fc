-- Bases and packs.

local helpers = require "helpers"
local case, reads, hurt_to, beacon, bring = helpers.case, helpers.reads, helpers.hurt_to, helpers.beacon, helpers.bring
local RESPAWN, PACK = helpers.RESPAWN, helpers.PACK

return function(ada, bo)
  case("a base respawns its team after 3 s, and its repeats do not restart the countdown", function()
    ada:fire()
    hurt_to(ada, 0)
    bring(beacon("base", 0), ada)
    within("1.1s", reads(ada, "respawn", 3))
    during("2.99s", reads(ada, "health", 0))
    within("20ms", reads(ada, "health", 100))
    expect(ada.probe.ammo, 30)
    expect(link.infrared.received >= 5)
  end)

  case("another team's base does nothing", function()
    hurt_to(ada, 0)
    bring(beacon("base", 1), ada)
    during("10s", reads(ada, "respawn", 0))
    expect(link.infrared.received > 10)
  end)

  case("a respawn has the delay that its message gives, and must come from a base", function()
    hurt_to(ada, 0)
    for _, sender in ipairs { 0x00, 0x11, 0x20, 0x30, 0xE0 } do
      ada.data.send(sender, RESPAWN, 0, 0)
    end
    expect(ada.probe.health, 0)
    ada.data.send(0x10, RESPAWN, 200, 0)
    expect(ada.probe.respawn, 200)
    ada.data.send(0x10, RESPAWN, 0, 0)
    expect({ ada.probe.health, ada.probe.respawn }, { 100, 0 })
  end)

  case("a base heals 10 a second, up to the capacity", function()
    hurt_to(ada, 5)
    bring(beacon("base", 0), ada)
    within("1.1s", reads(ada, "health", 15))
    wait "5.99s"
    expect(ada.probe.health, 65)
    within("4s", reads(ada, "health", 100))
    during("3s", reads(ada, "health", 100))
  end)

  case("a base keeps its team through a power cycle", function()
    local base = beacon("base", 2)
    base:reboot()
    within("10ms", reads(base, "team", 2))
    expect(base.light[1], "#ffbe00")
  end)

  case("a shot beside a base's beacon is lost with it, and one in the gap hits", function()
    local base, beacon_at = beacon("base", 1), nil
    fault.drop {
      from = base,
      when = function()
        beacon_at = now()
        return false
      end,
    }
    bring(base, ada)
    local function await_beacon()
      beacon_at = nil
      repeat
        wait "5ms"
      until beacon_at
    end
    await_beacon()
    bo:fire()
    expect({ ada.probe.hits, link.infrared.lost }, { 0, 2 })
    await_beacon()
    wait "100ms"
    bo:fire()
    expect(ada.probe.hits, 1)
  end)

  case("most shots beside a base's beacon get through", function()
    local send = helpers.console(ada)
    bring(beacon("base", 1), ada)
    for _ = 1, 100 do
      send(0xFF, helpers.SHOT, 0, 0)
      wait(math.random(200, 900) .. "ms")
    end
    expect_near(ada.probe.hits, 78, 18)
  end)

  case("a health pack gives 25 to any team, once in 5 s, up to the capacity", function()
    ada:preset { team = 7, starting_health = 40 }
    bring(beacon("pack", "health"), ada)
    for _, health in ipairs { 65, 90, 100 } do
      within("1.1s", reads(ada, "health", health))
      during("4.99s", reads(ada, "health", health))
    end
  end)

  case("an ammunition pack gives 15, and does not wait for a health pack", function()
    local health, ammo = beacon("pack", "health"), beacon("pack", "ammo")
    ada:preset { starting_ammo = 0, starting_health = 40 }
    bring(health, ada)
    within("1.1s", reads(ada, "health", 65))
    health:power_off()
    bring(ammo, ada)
    within("1.1s", reads(ada, "ammo", 15))
    during("4.99s", reads(ada, "ammo", 15))
    within("1.1s", reads(ada, "ammo", 30))
  end)

  case("a pack must come from a pack, have a known type, and find the gun alive", function()
    hurt_to(ada, 50)
    for _, sender in ipairs { 0x00, 0x10, 0x30, 0xE0 } do
      ada.data.send(sender, PACK, 0, 20)
    end
    ada.data.send(0x22, PACK, 2, 20)
    expect(ada.probe.health, 50)
    hurt_to(ada, 0)
    ada.data.send(0x20, PACK, 0, 20)
    expect(ada.probe.health, 0)
  end)
end
