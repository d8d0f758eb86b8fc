-- An attack that was overtaken by the news of its sender's fall turned a shown win into a draw.

local base = based_on { scenario = "duel" }
local ada, bo = base.devices.ada, base.devices.bo
local WON, LOST = 1, 2

link.radio:set { profile = "plain" }

test("a fallen wand's late attack does not take back a win", function()
  wait "1s"
  bo:cast("fire", "ball")
  ada:cast("fire", "wall")
  ada:cast("fire", "ball")
  bo:cast("fire", "wall")
  ada:cast("fire", "ball")
  fault.delay {
    from = ada,
    by = "3s",
    when = function(packet)
      return packet.fields.type == "attack"
    end,
  }
  ada:cast("air", "wall")
  bo:cast("fire", "wall")
  wait "100ms"
  during("13s", function()
    return bo.probe.result == WON and ada.probe.result == LOST
  end)
end)
