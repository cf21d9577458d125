"""Whose turn it is to sit out, in an arena with an odd number of players."""

from arena.game.events import GameCreated


class Turns:
    """A player has sat out if they had no game for half of one that others played."""

    def __init__(self) -> None:
        self._in_a_row: dict[str, int] = {}
        self._earned_gaps: dict[str, int] = {}
        #: The middle and the end of each player's last game.
        self._last_ms: dict[str, tuple[int, int]] = {}

    def games_in_a_row(self, name: str) -> int:
        return self._in_a_row.get(name, 0)

    def earned_gap(self, name: str) -> int:
        """The smallest rating gap of their games since they sat out: one close game ends it."""
        return self._earned_gaps.get(name, 0)

    def record(self, game: GameCreated, ended_ms: int) -> None:
        names = game.white.name, game.black.name
        gap = abs(game.white.rating - game.black.rating)
        for name, opponent in (names, names[::-1]):
            _, free_ms = self._last_ms.get(name, (0, 0))
            middle_ms, _ = self._last_ms.get(opponent, (0, 0))
            has_sat_out = free_ms < middle_ms
            self._in_a_row[name] = 1 if has_sat_out else self.games_in_a_row(name) + 1
            self._earned_gaps[name] = gap if has_sat_out else min(gap, self.earned_gap(name))
        self._last_ms |= dict.fromkeys(names, ((game.at_ms + ended_ms) // 2, ended_ms))
