-- The mark of each of these games' last entries. KEYS[1] is their tournament's key prefix.
local marks = {}
for i, game in ipairs(cmsgpack.unpack(ARGV[1])) do
  marks[i] = redis.sha1hex(redis.call('LINDEX', KEYS[1] .. 'game:' .. game, -1) or '')
end
return marks
