-- Seats both players of each game, if both seats are still as the caller saw them.
local seated = {}
for i, claim in ipairs(cmsgpack.unpack(ARGV[1])) do
  local seat, white, white_was, black, black_was = unpack(claim)
  local now = redis.call('HMGET', KEYS[1], white, black)
  seated[i] = 0
  if now[1] == seat and now[2] == seat then
    seated[i] = 1
  elseif (now[1] or '') == white_was and (now[2] or '') == black_was then
    redis.call('HSET', KEYS[1], white, seat, black, seat)
    seated[i] = 1
  end
end
return seated
