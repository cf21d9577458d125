from dataclasses import replace

from pydantic import Field

from app.features.formats.rounds.fields import RoundsFields
from app.features.formats.rounds.schemas import RoundsHead
from app.features.formats.rounds.view import RoundsView
from app.features.tournaments.schemas import Head
from app.features.tournaments.sight import Sight
from app.transport.fields import given
from app.transport.wire import Wire, adds_to, extend
from arena.errors import bad
from arena.formats.round_robin.options import MOST_ROUNDS, RoundRobinOptions
from arena.formats.swiss.championship import CHAMPIONSHIP
from arena.tournament.rounds.rounds import Rounds
from arena.tournament.settings import TournamentSettings


class RoundRobinFields(RoundsFields):
    double_round_robin: bool | None = Field(None, description="Everyone meets twice")
    games_per_pairing: int | None = Field(
        None,
        ge=1,
        le=MOST_ROUNDS,
        description="1, or an even number: each start is played with both colours",
    )
    annul_leavers: bool | None = Field(
        None, description="By default true: no game counts of one who leaves before half-way"
    )

    def championship(self) -> TournamentSettings:
        swiss = CHAMPIONSHIP.options
        options = RoundRobinOptions(
            interval_ms=swiss.interval_ms, playoff=swiss.playoff, annuls=True
        )
        return replace(CHAMPIONSHIP, system="roundRobin", options=options)

    def applied_to(self, settings: TournamentSettings) -> TournamentSettings:
        if any(code.is_buchholz for code in self.tie_breaks or ()):
            raise bad(
                "tieBreaks",
                "Buchholz cannot part players who all met the same opponents",
                code="badField.buchholz",
            )
        settings = super().applied_to(settings)
        games = self._games(settings.options.games_per_pairing)
        options = replace(
            settings.options,
            double=games > 1,
            repeats=max(1, games // 2),
            annuls=given(self.annul_leavers, settings.options.annuls),
        )
        return replace(settings, options=options)

    def _games(self, old: int) -> int:
        if (games := self.games_per_pairing) is None:
            return max(old, 2) if given(self.double_round_robin, old > 1) else 1
        if games > 1 and games % 2:
            raise bad(
                "gamesPerPairing",
                "give an even number, so that each player has both colours",
                code="badField.oddGames",
            )
        return games


@adds_to(Head)
class RoundRobinHead(Wire):
    double_round_robin: bool
    games_per_pairing: int
    annul_leavers: bool


class RoundRobinView(RoundsView):
    fields = RoundRobinFields

    def head(self, rounds: Rounds, now_ms: int, sight: Sight) -> RoundsHead:
        options = rounds.tournament.settings.options
        own = RoundRobinHead(options.double, options.games_per_pairing, options.annuls)
        return extend(super().head(rounds, now_ms, sight), own)


VIEW = RoundRobinView()
