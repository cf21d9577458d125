-- Gives the id of an unanswered command in the set KEYS[1] that is not `running`, or adds `fresh`.
local fresh, running, seconds = unpack(cmsgpack.unpack(ARGV[1]))
local is_running = {}
for _, id in ipairs(running) do is_running[id] = true end
for _, id in ipairs(redis.call('SMEMBERS', KEYS[1])) do
  if not is_running[id] then return id end
end
redis.call('SADD', KEYS[1], fresh)
redis.call('EXPIRE', KEYS[1], seconds)
return fresh
