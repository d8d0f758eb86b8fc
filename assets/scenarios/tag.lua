-- Laser tag for 32 guns: you are ada, of the red team

local match = require "tag/match"

local ada = device { name = "ada", kind = "gun", at = { 0, 0 } }
local bo = device { name = "bo", kind = "gun", at = { 4, 0 }, heading = 180 }
local programmer = device { name = "programmer", kind = "programmer", at = { -11.5, 9.7 } }
programmer.data.gun = ada

windows { ada, programmer }
scoreboard { title = "Laser tag" }

local winner

play(function()
  local game = match.new { guns = { ada, bo } }
  ada:mark("yours", true)
  bo:computer(true)
  while true do
    winner = game:play()
    wait "15s"
  end
end)

demo(function()
  ada:computer(true)
  repeat
    wait "1s"
  until winner
end)

require "tag/shot_tests"(ada, bo)
require "tag/option_tests"(ada, bo, programmer)
require "tag/beacon_tests"(ada, bo)
require "hunted/tag"(ada, bo, programmer)

test("a computer player that is out finds its base from behind any wall", function()
  local game = match.new { guns = { ada, bo }, count = 2 }
  spawn(game.play, game)
  ada:computer(true)
  wait "9s"
  ada:preset { starting_health = 0 }
  for _, at in ipairs { { 1.3, -9.3 }, { 1.55, -9.1 }, { -3.2, 8 }, { 10, 0 }, { -6.9, -6.1 }, { 13.5, 10.5 } } do
    ada:move { at = at }
    ada:reboot()
    within("25s", function()
      return ada.probe.respawn == 3
    end)
  end
end)

test("a small match of computer players ends with a winner", function()
  local game = match.new { guns = { ada, bo }, count = 4, goal = 3 }
  ada:computer(true)
  bo:computer(true)
  local team = game:play()
  local tags, outs = 0, 0
  for _, entrant in ipairs(game.entrants) do
    tags = tags + (entrant.team == team and entrant.tags or 0)
    outs = outs + (entrant.team ~= team and #entrant.gun:logs "tagged out" or 0)
  end
  expect(tags >= 3 and outs >= tags and tags > game.score[1 - team])
end)
