-- Adds a line to a tournament's chat, unless its author is muted. KEYS[1] is the key prefix.
local name, line, kept_lines, kept_s = unpack(cmsgpack.unpack(ARGV[1]))
local chat, muted = KEYS[1] .. 'chat', KEYS[1] .. 'muted'
if redis.call('SISMEMBER', muted, name) == 1 then return 0 end
redis.call('RPUSH', chat, line)
redis.call('LTRIM', chat, -kept_lines, -1)
redis.call('EXPIRE', chat, kept_s)
redis.call('EXPIRE', muted, kept_s)
return 1
