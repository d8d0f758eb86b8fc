-- Above 1,500 devices the native engine looks ahead in the agenda.
link.radio:set { range = 1.1 }

test("a crowd in a line hears its neighbours, also as it dwindles", function()
  local all = {}
  for number = 1, 1700 do
    all[number] = device { firmware = "../../bench/field.c", at = { number, 0 }, loop_time = "10ms" }
  end
  wait "95ms"
  expect(link.radio.received, 4 * 2 * 1699)
  for number = 1, 1698 do
    all[number]:power_off()
  end
  wait "20ms"
  local before = link.radio.received
  wait "100ms"
  expect(link.radio.received - before, 5 * 2)
end)
