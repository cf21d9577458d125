"""The arena, and the team battle that is played as one."""

from arena.formats.arena.arena import Arena
from arena.formats.arena.events import Extended
from arena.formats.arena.options import ArenaOptions
from arena.tournament.format import Kind

KIND = Kind("arena", ArenaOptions, {"extend": Extended}, Arena)
