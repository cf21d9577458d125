"""An arena's standings from its PGN, through the code that scores live arenas."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from arena.errors import Refused
from arena.formats.arena.standings import Standings
from arena.formats.arena.teams import TeamRow, TeamStandings
from arena.game.events import Player, Status
from arena.pgn.read import ASSUMED_RATING, RecordedGame, read_games


@dataclass(frozen=True, slots=True)
class Recount:
    """`players` has each player as last seen. `notes` say what had to be assumed or left out."""

    standings: Standings
    players: dict[str, Player]
    notes: list[str]

    def ranked_teams(self, leaders: int) -> list[TeamRow]:
        """Empty unless the games name teams."""
        teams = TeamStandings(leaders)
        for name, player in self.players.items():
            teams.update(self.standings, name, player.team)
        return teams.ranked({player.team for player in self.players.values() if player.team})


def recount(pgn: str) -> Recount:
    """Raises `Refused` for PGN that cannot be read, naming the game and the cause."""
    listed = read_games(pgn)
    if not listed:
        raise Refused("there is no game in it", code="badPgn")
    games = _in_playing_order(_without_repeats(listed))
    standings = Standings(streakable=all(game.streakable for game in games))
    for player in _in_entry_order(games):
        standings.enter(player.name, player.rating)
    players = {}
    for game in games:
        counts = game.counted and game.result.status is not Status.STARTED
        if counts:
            standings.record(game.created, game.result)
        for color, seat in game.seats.items():
            player = game.created.player(color)
            players[player.name] = player
            standings.rerate(player.name, player.rating + (seat.rating_change if counts else 0))
    removed = {g.created.player(c).name for g in games for c, s in g.seats.items() if s.removed}
    for name in removed:
        standings.remove(name)
        del players[name]
    notes = _notes(games, repeats=len(listed) - len(games), removed=len(removed))
    return Recount(standings, players, list(notes))


def _without_repeats(games: list[RecordedGame]) -> list[RecordedGame]:
    """Two exports pasted together may overlap. Only its start tells a game from a replay."""
    first: dict[object, RecordedGame] = {}
    for game in games:
        key = (game.created, game.result, *game.text.moves) if game.has_start else game.text.number
        first.setdefault(key, game)
    return list(first.values())


def _in_playing_order(games: list[RecordedGame]) -> list[RecordedGame]:
    undated = [game for game in games if not game.has_start]
    if len(undated) == len(games):
        return games
    if undated:
        raise undated[0].text.refusal("it needs UTCDate and UTCTime to be ordered among the others")
    # If one player starts two games in the same second, the first was over at once.
    return sorted(games, key=lambda g: (g.created.at_ms, g.result.plies, g.created.white.name))


def _in_entry_order(games: list[RecordedGame]) -> list[Player]:
    """Players with no entry number come last, in the order of their first games."""
    seats = [(seat, game.created.player(c)) for game in games for c, seat in game.seats.items()]
    seats.sort(key=lambda pair: math.inf if pair[0].entry is None else pair[0].entry)
    return [player for _, player in seats]


def _notes(games: list[RecordedGame], *, repeats: int, removed: int) -> Iterator[str]:
    if removed:
        yield f"Left out as players whom the organiser removed: {removed}."
    if repeats:
        yield f"Left out as repeats of other games: {repeats}."
    if unfinished := sum(g.counted and g.result.status is Status.STARTED for g in games):
        yield f"Left out as games with no result: {unfinished}."
    if len(games) > 1 and not games[0].has_start:
        yield "The games have no start times, so the first in the file is taken as the oldest."
    if not all(seat.has_rating for game in games for seat in game.seats.values()):
        yield f"Some ratings are missing; {ASSUMED_RATING} stands in for them in performances."
    if not any(game.shows_berserk for game in games):
        yield "The games have no clocks or no time control, so berserk points cannot be seen."
    if (events := len({game.text.tags.get("Event") for game in games})) > 1:
        yield f"The games name {events} different events, and are scored as one arena."
