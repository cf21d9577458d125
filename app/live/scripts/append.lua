-- Appends to the logs of one tournament. KEYS[1] is its key prefix; ARGV[1] is a list of appends.
-- Answers two numbers for each: where its entries lie (or why not), and where its result lies.
-- A script does not roll back, so each append makes all its checks before its first write.
local prefix = KEYS[1]
local log, ids = prefix .. 'log', prefix .. 'ids'
local REFUSED, LATE = -1, -2
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function push(key, entries)
  local length
  for _, entry in ipairs(entries) do length = redis.call('RPUSH', key, entry) end
  return length - #entries
end

local function push_once(id, entries)
  local index = push(log, entries)
  redis.call('HSET', ids, id, index)
  return index
end

local function already(id)
  return tonumber(redis.call('HGET', ids, id))
end

local append = {}

-- A game's append is identified by its place and its stamped entry.
function append.game(id, expected, entries, result, expires_ms)
  local key = prefix .. 'game:' .. id
  if redis.call('LLEN', key) ~= expected then
    if redis.call('LINDEX', key, expected) ~= entries[1] then return REFUSED end
    return expected, result and already(id)
  end
  if now > expires_ms then return LATE end
  push(key, entries)
  return expected, result and push_once(id, {result})
end

function append.facts(id, entries, first)
  local index = already(id)
  if index then return index end
  if (redis.call('EXISTS', log) == 0) ~= first then return REFUSED end
  return push_once(id, entries)
end

function append.decision(id, entry, token, number, expires_ms, games)
  local index = already(id)
  if index then return index end
  if redis.call('GET', prefix .. 'lease') ~= token
      or tonumber(redis.call('GET', prefix .. 'decisions') or 0) ~= number
      or now > expires_ms then
    return REFUSED
  end
  redis.call('INCR', prefix .. 'decisions')
  for _, game in ipairs(games) do redis.call('RPUSH', prefix .. 'game:' .. game[1], game[2]) end
  return push_once(id, {entry})
end

local answers = {}
for _, wanted in ipairs(cmsgpack.unpack(ARGV[1])) do
  local index, result_index = append[wanted[1]](unpack(wanted, 2))
  answers[#answers + 1] = index
  answers[#answers + 1] = result_index or REFUSED
end
return answers
