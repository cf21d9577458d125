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
from arena.formats.round_robin.options import RoundRobinOptions
from arena.formats.swiss.championship import CHAMPIONSHIP
from arena.tournament.rounds.rounds import Rounds
from arena.tournament.settings import TournamentSettings
from pairing.fide import TieBreak

_BUCHHOLZ = {TieBreak.BUCHHOLZ, TieBreak.BUCHHOLZ_CUT_1}


class RoundRobinFields(RoundsFields):
    double_round_robin: bool | None = Field(None, description="Everyone meets twice")

    def championship(self) -> TournamentSettings:
        swiss = CHAMPIONSHIP.options
        options = RoundRobinOptions(interval_ms=swiss.interval_ms, playoff=swiss.playoff)
        return replace(CHAMPIONSHIP, system="roundRobin", options=options)

    def applied_to(self, settings: TournamentSettings) -> TournamentSettings:
        if _BUCHHOLZ & set(self.tie_breaks or ()):
            raise bad(
                "tieBreaks",
                "Buchholz cannot part players who all met the same opponents",
                code="badField.buchholz",
            )
        settings = super().applied_to(settings)
        double = given(self.double_round_robin, settings.options.double)
        return replace(settings, options=replace(settings.options, double=double))


@adds_to(Head)
class RoundRobinHead(Wire):
    double_round_robin: bool


class RoundRobinView(RoundsView):
    fields = RoundRobinFields

    def head(self, rounds: Rounds, now_ms: int, sight: Sight) -> RoundsHead:
        own = RoundRobinHead(rounds.tournament.settings.options.double)
        return extend(super().head(rounds, now_ms, sight), own)


VIEW = RoundRobinView()
