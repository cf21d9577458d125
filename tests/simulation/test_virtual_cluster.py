"""The engine as several nodes in virtual time, on a few fixed seeds."""

import json
import os
import subprocess
import sys

import pytest
import redis

from bench.simulation.plants import PLANTS
from bench.simulation.redis import SimulatedRedis, source_of
from bench.simulation.world import World

#: Gives a script the simulation's time, and leaves it to the history to say when a lease lapses.
TOLD_THE_TIME = """
local real = redis
local redis = {sha1hex = real.sha1hex, call = function(command, ...)
  if command == 'TIME' then return {ARGV[2], ARGV[3]} end
  if command == 'SET' then return real.call(command, ..., (select(2, ...))) end
  return real.call(command, ...)
end}
"""


@pytest.mark.parametrize("seed", range(1, 7))
def test_no_fault_breaks_a_promise_and_every_event_ends(seed):
    outcome = World(seed).run()
    assert outcome.violations == []
    assert outcome.moves > 100
    assert outcome.faults.total() > 10


def test_a_seed_replays_exactly_in_another_process():
    def printed(hash_seed):
        command = [sys.executable, "-m", "bench.simulation", "--seed", "3"]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        output = subprocess.run(command, env=environment, capture_output=True, text=True).stdout
        return output.partition("CPU")[0]

    assert printed("1") == (again := printed("2"))
    assert "digest" in again


@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        ("tell_before_storing", "told of what is not stored"),
        ("no_fencing", "without its lease"),
        ("credit_counted_twice", "holds twice"),
        ("resend_applied_twice", "holds twice"),
        ("lost_seat", " is in "),
        ("deaf_sleeper", "has not woken"),
    ],
)
def test_a_planted_mistake_is_caught(plant, complaint):
    with PLANTS[plant]():
        violation = next(found for seed in range(1, 40) for found in World(seed).run().violations)
    assert complaint in violation


@pytest.mark.parametrize("seed", [3, 10])
def test_the_simulated_redis_agrees_with_a_real_one_on_a_whole_history(seed, own_redis):
    world = World(seed, seconds=40)
    world.history = []
    assert world.run().violations == []
    real = redis.Redis.from_url(own_redis.url, decode_responses=True, protocol=2)
    real.config_set("appendonly", "no")
    for kind, *rest in world.history:
        if kind == "command":
            now_us, words, answer = rest
            assert comparable(ask(real, now_us, *words)) == comparable(answer), words
        elif kind == "lapse":
            real.delete(*rest)
        elif kind == "copy":
            real.eval("redis.call('SELECT', 1) redis.call('FLUSHDB')", 0)
            for key in real.scan_iter():
                real.copy(key, key, destination_db=1)
        else:
            real.swapdb(0, 1)
    assert len(world.history) > 3_000
    assert {key: comparable(held(real, key)) for key in real.scan_iter()} == {
        key: comparable(value) for key, value in world.redis.data.items()
    }
    real.close()


def test_a_lease_lapses_in_the_simulated_redis_as_in_a_real_one(own_redis):
    now_us = 0
    simulated, real = SimulatedRedis(lambda: now_us), own_redis.client
    for either in (simulated.set, lambda *words: real.execute_command("SET", *words)):
        either("lease", "token", "PX", 60_000)
    assert 0 < real.pttl("lease") <= simulated.expiries["lease"] == 60_000
    now_us = 60_000_000
    assert simulated.get("lease") == "token"
    now_us += 1_000
    assert simulated.get("lease") is None


def ask(real, now_us, command, key, *arguments):
    if not command.endswith(".lua"):
        return getattr(real, command)(key, *arguments)
    script = real.register_script(TOLD_THE_TIME + source_of(command.removesuffix(".lua")))
    return script([key], [*arguments, *divmod(now_us, 1_000_000)])


def held(real, key):
    return {
        "string": lambda: real.get(key),
        "list": lambda: real.lrange(key, 0, -1),
        "hash": lambda: real.hgetall(key),
        "zset": lambda: dict(real.zrange(key, 0, -1, withscores=True)),
    }[real.type(key)]()


def comparable(value):
    """A hash has no order, and so neither have the players of an outage."""
    if isinstance(value, dict):
        return {comparable(name): each for name, each in value.items()}
    if isinstance(value, list):
        return [comparable(each) for each in value]
    if isinstance(value, str) and value.startswith("[") and value.endswith('"]]'):
        *outage, players = json.loads(value)
        return (*outage, *sorted(players))
    return value
