-- The kind around chatter.c.
return {
  firmware = "chatter.c",
  loop_time = "1us",
  parts = {
    button = button { pin = 2 },
    count = analog { pin = 1, value = 1 },
    size = analog { pin = 3, value = 1 },
    to = analog { pin = 4 },
    blocked = analog { pin = 5 },
  },
  verbs = {
    send = function(self, options)
      options = options or {}
      self.count:set(options.count or 1)
      self.size:set(options.size or 1)
      self.to:set(options.to and options.to.id or 0)
      self.button:click "10ms"
    end,
    heard = function(self)
      return table.concat(self:logs(), " ")
    end,
    gets = function(self, count)
      return function()
        return self.probe.received == count
      end
    end,
  },
  decode = function(bytes)
    return { type = "chat", number = bytes:byte(1) }
  end,
}
