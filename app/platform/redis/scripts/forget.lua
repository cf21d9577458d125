-- Takes a player's old name out of what heartbeats have stored. KEYS[1] is their key prefix.
-- Answers 0, and changes nothing, while a node says that the player is connected.
local old, new = unpack(cmsgpack.unpack(ARGV[1]))
local prefix = KEYS[1]
local nodes = redis.call('HKEYS', prefix .. 'beats')
for _, node in ipairs(nodes) do
  if (redis.call('HGET', prefix .. 'held:' .. node, old) or '[]') ~= '[]' then return 0 end
end
for _, node in ipairs(nodes) do
  redis.call('HDEL', prefix .. 'held:' .. node, old)
  redis.call('ZREM', prefix .. 'changes:' .. node, old)
end
local outages = prefix .. 'outages'
for _, stored in ipairs(redis.call('ZRANGE', outages, 0, -1)) do
  local first, last = string.find(stored, '"' .. old .. '"', 1, true)
  if first then
    local renamed = string.sub(stored, 1, first) .. new .. string.sub(stored, last)
    redis.call('ZADD', outages, redis.call('ZSCORE', outages, stored), renamed)
    redis.call('ZREM', outages, stored)
  end
end
return 1
