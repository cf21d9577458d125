-- Keeps a tournament's log from lapsing, and writes it again if it has. KEYS[1] is its key prefix.
local entries, decisions = unpack(cmsgpack.unpack(ARGV[1]))
local log = KEYS[1] .. 'log'
if #entries > 0 and redis.call('EXISTS', log) == 0 then
  for _, entry in ipairs(entries) do redis.call('RPUSH', log, entry) end
  redis.call('SET', KEYS[1] .. 'decisions', decisions)
end
for _, suffix in ipairs({'log', 'ids', 'decisions'}) do redis.call('PERSIST', KEYS[1] .. suffix) end
