-- One heartbeat. It strikes off silent nodes, records their outages, stores what changed in the
-- caller's presence, and answers with what changed in the others'. KEYS[1] is the key prefix.
-- A shard's heartbeat names no node, and so records only the silences of everybody.
local prefix = KEYS[1]
local beat = cmsgpack.unpack(ARGV[1])
local beats, outages = prefix .. 'beats', prefix .. 'outages'
local KEPT_OUTAGES = 100

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

-- With no players named, an outage is everybody's.
local function record(since, players)
  if players and #players == 0 then return end
  local serial = redis.call('INCR', prefix .. 'outage')
  redis.call('ZADD', outages, serial, cjson.encode({serial, since, now, players}))
  redis.call('ZREMRANGEBYSCORE', outages, 0, serial - KEPT_OUTAGES)
end

local function held_by(node)
  local players, held = {}, redis.call('HGETALL', prefix .. 'held:' .. node)
  for i = 1, #held, 2 do
    if held[i + 1] ~= '[]' then players[#players + 1] = held[i] end
  end
  return players
end

local last = tonumber(redis.call('GET', prefix .. 'last'))
if last and not beat.afresh and now - last > beat.silence_ms then record(last) end
redis.call('SET', prefix .. 'last', now)

local others, known = {}, false
local nodes = redis.call('HGETALL', beats)
for i = 1, #nodes, 2 do
  local node, heard = nodes[i], tonumber(nodes[i + 1])
  local held, changes = prefix .. 'held:' .. node, prefix .. 'changes:' .. node
  if now - heard > beat.silence_ms then
    record(heard, held_by(node))
    redis.call('HDEL', beats, node)
    redis.call('UNLINK', held, changes)
  elseif node == beat.node then
    known = true
  else
    local version, changed = beat.seen[node] or 0, {}
    local names = redis.call('ZRANGEBYSCORE', changes, '(' .. version, '+inf', 'WITHSCORES')
    for j = 1, #names, 2 do
      changed[#changed + 1] = {names[j], redis.call('HGET', held, names[j])}
      version = tonumber(names[j + 1])
    end
    others[#others + 1] = {node, heard, version, changed}
  end
end

-- A node that was struck off must come back under a new name.
local alive = known or beat.first
if alive then
  redis.call('HSET', beats, beat.node, now)
  for name, visits in pairs(beat.changes) do
    redis.call('HSET', prefix .. 'held:' .. beat.node, name, visits)
    redis.call('ZADD', prefix .. 'changes:' .. beat.node, beat.version, name)
  end
  if beat.silent_since and not known then record(beat.silent_since, held_by(beat.node)) end
  if beat.waits then record(unpack(beat.waits)) end
end

-- Redis may have gone back to an earlier state, as after a failover.
local seen_outage = beat.outage
if seen_outage > tonumber(redis.call('GET', prefix .. 'outage') or 0) then seen_outage = 0 end
return {
  time[1] * 1000000 + time[2], alive and 1 or 0, others,
  redis.call('ZRANGEBYSCORE', outages, '(' .. seen_outage, '+inf'),
}
