"""Everyone meets everyone."""

from functools import partial

from arena.formats.round_robin.options import RoundRobinOptions
from arena.formats.round_robin.round_robin import RoundRobin
from arena.tournament.format import Kind
from arena.tournament.rounds.events import EVENTS
from arena.tournament.rounds.rounds import Rounds

_USUAL = partial(RoundRobinOptions, annuls=True)

KIND = Kind("roundRobin", _USUAL, EVENTS, partial(Rounds, pairer=RoundRobin))
