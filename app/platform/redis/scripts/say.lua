-- Adds a line to a chat, once, and gives it as stored; or nothing if its author is muted.
-- KEYS[1] is the key prefix. A line is a JSON object whose first field is its id.
local id, name, line, kept_lines, kept_s = unpack(cmsgpack.unpack(ARGV[1]))
local chat, muted = KEYS[1] .. 'chat', KEYS[1] .. 'muted'
if redis.call('SISMEMBER', muted, name) == 1 then return false end
local opening = '{"id":"' .. id .. '"'
for _, stored in ipairs(redis.call('LRANGE', chat, 0, -1)) do
  if string.sub(stored, 1, #opening) == opening then return stored end
end
redis.call('RPUSH', chat, line)
redis.call('LTRIM', chat, -kept_lines, -1)
redis.call('EXPIRE', chat, kept_s)
redis.call('EXPIRE', muted, kept_s)
return line
