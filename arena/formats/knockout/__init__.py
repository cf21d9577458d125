"""A cup: losers leave until one player is left."""

from arena.formats.knockout.cup import Cup
from arena.formats.knockout.events import Drawn, Qualified, Redrawn
from arena.formats.knockout.options import KnockoutOptions
from arena.tournament.fixtures.slots import EVENTS
from arena.tournament.format import Kind

_OWN = {"qualify": Qualified, "drawBracket": Drawn, "redraw": Redrawn}

KIND = Kind("knockout", KnockoutOptions, EVENTS | _OWN, Cup)
