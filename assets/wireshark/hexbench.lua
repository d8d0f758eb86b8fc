-- Wireshark's dissector for what `hexbench export` writes. A frame holds the fields that the sender's
-- kind has decoded, so this serves every game: hexbench.type == "attack" && hexbench.field == "hp=2"

local protocol = Proto("hexbench", "hexbench packet")
local TEXTS = { "event", "link", "from", "to", "reason", "decoded" } -- in this order, each ended by a zero
local LAYOUT = 1

---@type table<string, ProtoField>
local fields = {
  number = ProtoField.uint32("hexbench.number", "Number"),
  type = ProtoField.string("hexbench.type", "Type"),
  field = ProtoField.string("hexbench.field", "Field"),
  bytes = ProtoField.bytes("hexbench.bytes", "Bytes"),
}
for _, name in ipairs(TEXTS) do
  fields[name] = ProtoField.string("hexbench." .. name, name:sub(1, 1):upper() .. name:sub(2))
end
protocol.fields = fields

---@param tree TreeItem
---@param range TvbRange
---@param decoded string
local function add_decoded(tree, range, decoded)
  tree:add(fields.type, range, decoded:match "^%a[%w_-]*" or "")
  for field in decoded:gmatch " ([%w_]+=%S*)" do
    tree:add(fields.field, range, field)
  end
end

---@param frame Tvb
---@param packet Pinfo
---@param root TreeItem
---@return integer bytes that it has read
function protocol.dissector(frame, packet, root)
  if frame:len() < 5 or frame(0, 1):uint() ~= LAYOUT then
    return 0
  end
  local tree, offset, texts = root:add(protocol, frame()), 5, {}
  tree:add(fields.number, frame(1, 4))
  for _, name in ipairs(TEXTS) do
    local range = frame(offset, frame(offset):strsize())
    texts[name] = range:stringz(ENC_UTF_8)
    offset = offset + range:len()
    if texts[name] ~= "" then
      local item = tree:add(fields[name], range, texts[name])
      if name == "decoded" then add_decoded(item, range, texts[name]) end
    end
  end
  if offset < frame:len() then tree:add(fields.bytes, frame(offset)) end
  packet.cols.protocol, packet.cols.src = texts.link, texts.from
  packet.cols.dst = texts.to ~= "" and texts.to or "all"
  packet.cols.info = ("#%d %s%s: %s"):format(frame(1, 4):uint(), texts.event,
    texts.reason ~= "" and " (" .. texts.reason .. ")" or "", texts.decoded)
  return frame:len()
end

DissectorTable.get("wtap_encap"):add(wtap.USER0, protocol)
