-- Adds to the game what its tests have in common.

---@param game table
return function(game)
  local server = game.server
  local all_have_joined, assign_teams = game.all_have_joined, game.assign_teams

  ---@param device Device
  ---@param probe string
  ---@param value integer
  ---@return fun(): boolean
  local function reads(device, probe, value)
    return function()
      return device.probe[probe] == value
    end
  end

  ---@param display Part
  ---@param text string
  ---@return fun(): boolean
  local function shows(display, text)
    return function()
      return display.text:find(text, 1, true) ~= nil
    end
  end

  ---Leaves red1's row selected.
  local function set_up()
    within("20s", all_have_joined)
    assign_teams()
    wait "100ms"
  end

  ---A dart, and the time for the server to hear of it.
  ---@param target Device
  local function score(target)
    within("1.1s", reads(target, "locked", 0))
    target:hit()
    wait "100ms"
  end

  ---A plain target, with its row selected.
  ---@param key string
  ---@return Client
  local function plain_target(key)
    local client = link.tcp:connect(server, 9000)
    wait "10ms"
    for _ = 1, server.probe.online do
      server:press "down"
    end
    server:press(key)
    return client
  end

  ---@param client Client
  ---@param bytes string
  local function send_all(client, bytes)
    local sent = 0
    while sent < #bytes and not client.closed do
      sent = sent + client:write(bytes:sub(sent + 1, sent + 4000))
      wait "1ms"
    end
  end

  game.reads = reads
  game.shows = shows
  game.set_up = set_up
  game.score = score
  game.plain_target = plain_target
  game.send_all = send_all
end
