-- Takes a free lease, renews ours, or (with a duration of 0) gives ours up. Answers 1 if done.
local token, duration_ms, taking = unpack(cmsgpack.unpack(ARGV[1]))
local holder = redis.call('GET', KEYS[1])
if holder ~= token and (holder or not taking) then return 0 end
if duration_ms == 0 then
  redis.call('DEL', KEYS[1])
else
  redis.call('SET', KEYS[1], token, 'PX', duration_ms)
end
return 1
