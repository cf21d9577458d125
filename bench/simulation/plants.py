"""Mistakes to put into the engine for one run, to show that the simulation catches them."""

from unittest import mock

from app.engine.log import codec
from app.engine.log.logs import Logs
from app.engine.play.clock_credit import ClockCredit
from app.engine.tournament.lease_runner import LeaseRunner
from bench.simulation import redis


def _in_script(script, *changes):
    sources = {name: redis.source_of(name) for name in redis.SCRIPTS}
    for right, wrong in changes:
        assert sources[script].count(right) == 1, f"{script}.lua no longer has: {right}"
        sources[script] = sources[script].replace(right, wrong)
    return mock.patch.object(redis, "source_of", sources.get)


def tell_before_storing():
    append = Logs.append_to_game

    def hasty(logs, live, events, *rest):
        append(logs, live, events, *rest)
        live.accept(live.state.length, live.mark, [*map(codec.encode, events)], events)

    return mock.patch.object(Logs, "append_to_game", hasty)


def no_fencing():
    return _in_script("append", ("redis.call('GET', prefix .. 'lease') ~= token", "false"))


def credit_counted_twice():
    events = ClockCredit.events
    return mock.patch.object(ClockCredit, "events", lambda *arguments: 2 * [*events(*arguments)])


def resend_applied_twice():
    return _in_script("append", ("if already(id) then return REPEATED end", ""))


def lost_seat():
    return _in_script("seats", ("redis.call('HSET', KEYS[1], white, seat, black, seat)", ""))


def deaf_sleeper():
    return mock.patch.object(LeaseRunner, "_follow", LeaseRunner._look)


PLANTS = {
    plant.__name__: plant
    for plant in (
        tell_before_storing,
        no_fencing,
        credit_counted_twice,
        resend_applied_twice,
        lost_seat,
        deaf_sleeper,
    )
}
