-- Appends to the logs of one tournament. KEYS[1] is its key prefix; ARGV[1] is a list of appends.
-- Answers three things for each: where its entries lie (or why not), where its note lies, and the
-- mark of the entry that comes before what it put in the tournament's log.
-- A script does not roll back, so each append makes all its checks before its first write.
local prefix = KEYS[1]
local log, ids = prefix .. 'log', prefix .. 'ids'
local REFUSED, LATE, STALE, REPEATED = -1, -2, -3, -4
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function push(key, entries)
  local length
  for _, entry in ipairs(entries) do length = redis.call('RPUSH', key, entry) end
  return length - #entries
end

-- Whoever decided without knowing of an `ordered` append must decide again.
local function push_once(id, entries, ordered)
  local index = push(log, entries)
  redis.call('HSET', ids, id, index)
  if ordered then redis.call('HSET', ids, 'ordered', index + #entries) end
  return index
end

-- Of the last entry among a log's first `length`.
local function mark(key, length)
  return redis.sha1hex(length > 0 and redis.call('LINDEX', key, length - 1) or '')
end

-- After a failover, a log may have grown back to the length that the caller knows.
local function is_stale(known)
  return known and (known[1] < tonumber(redis.call('HGET', ids, 'ordered') or 0)
      or mark(log, known[1]) ~= known[2])
end

local function already(id)
  return tonumber(redis.call('HGET', ids, id))
end

local append = {}

-- A game's append is identified by its place and its stamped entry. Its `note`, an id and an
-- entry, goes to the tournament's log in the same step.
function append.game(id, expected, known_mark, entries, note, expires_ms)
  local key = prefix .. 'game:' .. id
  if mark(key, expected) ~= known_mark then return REFUSED end
  if redis.call('LLEN', key) ~= expected then
    if redis.call('LINDEX', key, expected) ~= entries[1] then return REFUSED end
    return expected, note and already(note[1])
  end
  if now > expires_ms then return LATE end
  if note and note[1] ~= id and already(note[1]) then return REFUSED end
  push(key, entries)
  return expected, note and push_once(note[1], {note[2]})
end

function append.facts(id, entries, first, known, ordered)
  if already(id) then return REPEATED end
  if (redis.call('EXISTS', log) == 0) ~= first then return REFUSED end
  if is_stale(known) then return STALE end
  return push_once(id, entries, ordered)
end

function append.decision(id, entry, token, number, expires_ms, games, known, ordered)
  local index = already(id)
  if index then return index end
  if redis.call('GET', prefix .. 'lease') ~= token
      or tonumber(redis.call('GET', prefix .. 'decisions') or 0) ~= number
      or now > expires_ms or is_stale(known) then
    return REFUSED
  end
  redis.call('INCR', prefix .. 'decisions')
  for _, game in ipairs(games) do redis.call('RPUSH', prefix .. 'game:' .. game[1], game[2]) end
  return push_once(id, {entry}, ordered)
end

local answers = {}
for _, wanted in ipairs(cmsgpack.unpack(ARGV[1])) do
  local index, note_index = append[wanted[1]](unpack(wanted, 2))
  answers[#answers + 1] = index
  answers[#answers + 1] = note_index or REFUSED
  local place = wanted[1] == 'game' and (note_index or REFUSED) or index
  answers[#answers + 1] = place >= 0 and mark(log, place) or ''
end
return answers
