"""The players who are disqualified, and what that makes of their games.

It is laid over the results and never replaces them, so that undoing it brings each one back.
"""

from arena.tournament.events import Disqualified, Removed
from arena.tournament.records import GameRecord
from arena.tournament.verdict import Verdict
from clocks.color import BLACK, WHITE
from clocks.time_control import TimeControl


class Cheats:
    def __init__(self) -> None:
        self.found: dict[str, Disqualified] = {}
        #: For one who had been removed before, and will stay so.
        self.removals: dict[str, Removed] = {}
        #: By game, the ruling that an award hides.
        self._hidden: dict[str, Verdict | None] = {}

    def award(
        self,
        white: str,
        black: str,
        control: TimeControl,
        was: Verdict | None,
        *,
        trusted: bool = False,
    ) -> Verdict | None:
        """None if the result stands. With `trusted`, as far as ratings are concerned."""
        if not self.found or was is None or was.is_forfeit:
            return None
        colors = [
            color
            for color, name in ((WHITE, white), (BLACK, black))
            if name in self.found and (self.found[name].trusted or not trusted)
        ]
        if len(colors) == 2:
            return Verdict.BOTH_ABSENT
        if not colors or was.winner(control) is colors[0].other:
            return None
        return Verdict.BLACK_WINS if colors[0] is WHITE else Verdict.WHITE_WINS

    def rule(self, record: GameRecord, verdict: Verdict) -> None:
        self._hidden.pop(record.created.id, None)
        record.ruling = verdict
        self.follow(record)

    def follow(self, record: GameRecord) -> None:
        game = record.created
        ruling = record.ruling = self._hidden.pop(game.id, record.ruling)
        was = (ruling or Verdict.of(record.result)) if record.result else None
        if awarded := self.award(game.white.name, game.black.name, game.time_control, was):
            self._hidden[game.id], record.ruling = ruling, awarded
