"""The Swiss system."""

from functools import partial

from arena.formats.swiss.events import ByeAsked, HandPaired, RoundsChanged
from arena.formats.swiss.options import SwissOptions
from arena.formats.swiss.swiss import Swiss
from arena.tournament.format import Kind
from arena.tournament.rounds.events import EVENTS
from arena.tournament.rounds.rounds import Rounds

_OWN = {"askBye": ByeAsked, "pairByHand": HandPaired, "changeRounds": RoundsChanged}

KIND = Kind("swiss", SwissOptions, EVENTS | _OWN, partial(Rounds, pairer=Swiss))
