"""Redis's data and the commands that the engine uses. Our own Lua scripts run on it unchanged."""

import hashlib
import json
from copy import copy
from importlib import resources

import msgspec
from lupa import lua51

#: The engine's own scripts.
SCRIPTS = ("append", "beat", "expire", "lease", "marks", "publish", "read_games", "revive", "seats")

#: Answers and arguments are converted as Redis converts them.
_HARNESS = """
local call, sha1hex, encode = ...
redis = {sha1hex = sha1hex, call = function(...)
  local answer = call(...)
  if answer == nil then return false end
  return answer
end}
cjson = {encode = encode}
cmsgpack = {unpack = function(value) return value end}
return function(source)
  local script = assert(loadstring(source))
  return function(key, argument)
    KEYS, ARGV = {key}, {argument}
    return script()
  end
end
"""


def source_of(script):
    return (resources.files("app.platform.redis") / "scripts" / f"{script}.lua").read_text()


class SimulatedRedis:
    def __init__(self, clock_us):
        self.clock_us = clock_us
        self.data, self.expiries = {}, {}
        #: Called with a list's key and its new entry, with a lapsed key, and with a message.
        self.on_push = self.on_lapse = self.on_publish = lambda *_: None
        self._lua = lua51.LuaRuntime()
        load = self._lua.execute(_HARNESS, self._call_from_lua, _sha1hex, self._encode)
        self._scripts = {f"{script}.lua": load(source_of(script)) for script in SCRIPTS}

    def snapshot(self):
        return {key: copy(value) for key, value in self.data.items()}, dict(self.expiries)

    def restore(self, snapshot):
        self.data, self.expiries = snapshot

    def execute(self, command, key, *arguments):
        """A script is named with `.lua`, and takes its argument as MessagePack."""
        if script := self._scripts.get(command):
            argument = self._lua.table_from(msgspec.msgpack.decode(*arguments), recursive=True)
            return _from_lua(script(key, argument))
        return getattr(self, command)(key, *arguments)

    def _call_from_lua(self, command, *arguments):
        answer = getattr(self, command.lower())(*arguments)
        return self._lua.table_from(answer) if type(answer) is list else answer

    def _encode(self, table):
        return json.dumps(_from_lua(table), separators=(",", ":"))

    def _get(self, key, empty=None):
        if key in self.expiries and self.expiries[key] < self.clock_us() // 1000:
            self.unlink(key)
            self.on_lapse(key)
        return self.data.get(key, empty)

    def _open(self, key, kind):
        self._get(key)
        return self.data.setdefault(key, kind())

    def _remove(self, key, members):
        held = self._get(key, {})
        removed = sum(held.pop(member, None) is not None for member in members)
        if not held:
            self.unlink(key)
        return removed

    def time(self):
        return [str(part) for part in divmod(self.clock_us(), 1_000_000)]

    def publish(self, channel, message):
        self.on_publish(channel, message)
        return 0

    def exists(self, key):
        return int(self._get(key) is not None)

    def unlink(self, *keys):
        for key in keys:
            self.expiries.pop(key, None)
        return sum(self.data.pop(key, None) is not None for key in keys)

    def expire(self, key, seconds):
        if self.exists(key):
            self.expiries[key] = self.clock_us() // 1000 + 1000 * seconds
        return self.exists(key)

    def persist(self, key):
        return int(self.exists(key) and self.expiries.pop(key, None) is not None)

    def get(self, key):
        return self._get(key)

    def set(self, key, value, px=None, duration_ms=None):
        self.unlink(key)
        self.data[key] = str(value)
        if px:
            self.expiries[key] = self.clock_us() // 1000 + duration_ms
        return "OK"

    def incr(self, key):
        self.data[key] = str(value := int(self._get(key, 0)) + 1)
        return value

    def rpush(self, key, entry):
        (entries := self._open(key, list)).append(entry)
        self.on_push(key, entry)
        return len(entries)

    def llen(self, key):
        return len(self._get(key, ()))

    def lindex(self, key, index):
        entries = self._get(key, ())
        return entries[index] if -len(entries) <= index < len(entries) else None

    def lrange(self, key, first, last):
        return self._get(key, [])[first : last + 1 or None]

    def hset(self, key, *pairs):
        fields = self._open(key, dict)
        before = len(fields)
        fields.update(zip(pairs[::2], map(str, pairs[1::2]), strict=True))
        return len(fields) - before

    def hget(self, key, field):
        return self._get(key, {}).get(field)

    def hexists(self, key, field):
        return field in self._get(key, {})

    def hmget(self, key, *fields):
        """redis-py takes a list, and a script takes words and finds `false` for what is missing."""
        if isinstance(fields[0], list):
            return [self.hget(key, field) for field in fields[0]]
        return [self._get(key, {}).get(field, False) for field in fields]

    def hgetall(self, key):
        return [word for pair in self._get(key, {}).items() for word in pair]

    def hdel(self, key, field):
        return self._remove(key, [field])

    def zadd(self, key, scores, member=None):
        members = self._open(key, dict)
        before = len(members)
        members.update(scores if member is None else {member: scores})
        return len(members) - before

    def zscore(self, key, member):
        return self._get(key, {}).get(member)

    def zrem(self, key, member):
        return self._remove(key, [member])

    def zrange(self, key, first, last):
        return self.zrangebyscore(key, "-inf", "+inf")[first : last + 1 or None]

    def zrangebyscore(self, key, low, high, with_scores=False):
        is_open, low, high = str(low)[0] == "(", float(str(low).lstrip("(")), float(high)
        found = sorted(
            (score, member)
            for member, score in self._get(key, {}).items()
            if low <= score <= high and not (is_open and score == low)
        )
        return [
            word for score, name in found for word in (name, str(score))[: 1 + bool(with_scores)]
        ]

    def zremrangebyscore(self, key, low, high):
        return self._remove(key, self.zrangebyscore(key, low, high))


setattr(SimulatedRedis, "del", SimulatedRedis.unlink)


def _sha1hex(text):
    return hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest()


def _from_lua(value):
    if lua51.lua_type(value) == "table":
        return [_from_lua(value[index]) for index in range(1, len(value) + 1)]
    if isinstance(value, bool):
        return 1 if value else None
    return int(value) if isinstance(value, float) else value
