-- Lets these keys of a tournament lapse. KEYS[1] is its key prefix.
local seconds, suffixes = unpack(cmsgpack.unpack(ARGV[1]))
for _, suffix in ipairs(suffixes) do redis.call('EXPIRE', KEYS[1] .. suffix, seconds) end
