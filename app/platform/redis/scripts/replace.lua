-- Replaces items of the list KEYS[1], all or none. An empty replacement removes its item.
-- Answers 0, and changes nothing, if the list is not as it was read. `fence` is a lease to take away.
local length, changes, fence, fence_ms = unpack(cmsgpack.unpack(ARGV[1]))
local list = KEYS[1]
if length and redis.call('LLEN', list) ~= length then return 0 end
for _, change in ipairs(changes) do
  if redis.call('LINDEX', list, change[1]) ~= change[2] then return 0 end
end
for _, change in ipairs(changes) do redis.call('LSET', list, change[1], change[3]) end
redis.call('LREM', list, 0, '')
if fence then redis.call('SET', fence, 'rewritten', 'PX', fence_ms) end
return 1
