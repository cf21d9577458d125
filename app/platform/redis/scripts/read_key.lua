-- A key's type, its time to live, and all that it holds as a flat list.
local key = KEYS[1]
local kind, value = redis.call('TYPE', key).ok, {}
if kind == 'string' then value = {redis.call('GET', key)}
elseif kind == 'list' then value = redis.call('LRANGE', key, 0, -1)
elseif kind == 'set' then value = redis.call('SMEMBERS', key)
elseif kind == 'hash' then value = redis.call('HGETALL', key)
elseif kind == 'zset' then value = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
end
return {kind, redis.call('PTTL', key), value}
