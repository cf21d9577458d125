-- The lengths of these games' logs. KEYS[1] is their tournament's key prefix.
local lengths = {}
for i, game in ipairs(cmsgpack.unpack(ARGV[1])) do
  lengths[i] = redis.call('LLEN', KEYS[1] .. 'game:' .. game)
end
return lengths
