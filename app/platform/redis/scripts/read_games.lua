-- These games' whole logs, an entry a line. KEYS[1] is their tournament's key prefix.
local logs = {}
for i, game in ipairs(cmsgpack.unpack(ARGV[1])) do
  logs[i] = table.concat(redis.call('LRANGE', KEYS[1] .. 'game:' .. game, 0, -1), '\n')
end
return logs
