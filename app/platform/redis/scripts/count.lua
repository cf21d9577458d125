-- Counts an attempt in the window that the first one opened. Gives the ms left if it is one too many.
local limit, window_ms = unpack(cmsgpack.unpack(ARGV[1]))
if tonumber(redis.call('GET', KEYS[1]) or 0) >= limit then
  return math.max(1, redis.call('PTTL', KEYS[1]))
end
if redis.call('INCR', KEYS[1]) == 1 then redis.call('PEXPIRE', KEYS[1], window_ms) end
return 0
