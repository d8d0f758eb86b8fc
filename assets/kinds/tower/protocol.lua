-- The decoder of both ends' segments. The grammar is that of protocol.c in the firmware.

local MESSAGES = {
  I = { "hello", "id", "epoch" },
  H = { "hit", "hits" },
  A = { "answer", "epoch", "hits" },
  R = { "clear" },
  T = { "trigger", "trigger" },
  D = { "disable", "ms" },
}

---A segment may hold several messages: it gets the fields of all, and the type of the last.
---@param bytes string
---@return table? # nil unless it is whole messages
return function(bytes)
  local fields = {}
  local rest = bytes:gsub("%s", ""):gsub("(%u):?(%d*),?(%d*);", function(letter, ...)
    local names = MESSAGES[letter]
    if not names then
      return nil
    end
    fields.type = names[1]
    for place = 2, #names do
      fields[names[place]] = tonumber((select(place - 1, ...)))
    end
    return ""
  end)
  return rest == "" and fields.type and fields or nil
end
