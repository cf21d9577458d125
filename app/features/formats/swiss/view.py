import re
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.features.formats.rounds.fields import RoundsFields
from app.features.formats.rounds.schemas import RoundsHead, RoundsWarning
from app.features.formats.rounds.view import RoundsView
from app.features.formats.swiss import schemas
from app.features.tournaments.schemas import Ruling
from app.features.tournaments.sight import Sight
from app.platform.identity.user import is_username
from app.transport.fields import given
from app.transport.wire import Wire, extend
from arena.errors import bad
from arena.formats.swiss.championship import CHAMPIONSHIP
from arena.formats.swiss.events import HandPaired, RoundsChanged
from arena.formats.swiss.options import SwissOptions
from arena.formats.swiss.swiss import Swiss
from arena.tournament.events import Fact
from arena.tournament.rounds.rounds import Rounds
from arena.tournament.settings import TournamentSettings


class SwissFields(RoundsFields):
    nb_rounds: Annotated[int, Field(ge=1, le=30)] | None = Field(
        None, description="A Swiss must have it"
    )
    max_byes: Annotated[int, Field(ge=0, le=30)] | None = Field(
        None, description="In a Swiss, the half-point byes that a player may ask for; by default 1"
    )
    accelerated: bool | None = Field(None, description="In a Swiss, FIDE's Baku acceleration")
    forbidden_pairings: str | None = Field(
        None,
        max_length=20_000,
        description="In a Swiss, lines of usernames. Nobody meets anyone from their own line",
    )

    def championship(self) -> TournamentSettings:
        return CHAMPIONSHIP

    def require_for_new(self, usual: TournamentSettings) -> None:
        if not (self.nb_rounds or usual.options.count):
            raise bad("nbRounds", "say how many rounds there are", code="badField.noRounds")

    def applied_to(self, settings: TournamentSettings) -> TournamentSettings:
        settings = super().applied_to(settings)
        old: SwissOptions = settings.options
        count, most_byes = given(self.nb_rounds, old.count), given(self.max_byes, old.most_byes)
        options = replace(
            old,
            count=count,
            most_byes=most_byes,
            accelerated=given(self.accelerated, old.accelerated),
            forbidden=old.forbidden
            if self.forbidden_pairings is None
            else _groups(self.forbidden_pairings),
        )
        return replace(settings, options=options)


def _groups(text: str) -> tuple[tuple[str, ...], ...]:
    lines = [line for line in text.lower().splitlines() if line.strip()]
    groups = [tuple(dict.fromkeys(re.findall(r"[^\s,;]+", line))) for line in lines]
    for line, group in zip(lines, groups, strict=True):
        if len(group) < 2 or not all(map(is_username, group)):
            raise bad(
                "forbiddenPairings",
                "'{line}' is not two or more usernames",
                code="badField.forbiddenLine",
                line=line[:60],
            )
    return tuple(groups)


class SwissView(RoundsView):
    fields = SwissFields

    def head(self, rounds: Rounds, now_ms: int, sight: Sight) -> RoundsHead:
        options: SwissOptions = rounds.tournament.settings.options
        forbidden = "\n".join(map(" ".join, options.forbidden)) if sight.fees else ""
        own = schemas.SwissHead(options.most_byes, options.accelerated, forbidden)
        return extend(super().head(rounds, now_ms, sight), own)

    def warnings(self, rounds: Rounds, sight: Sight) -> list[RoundsWarning]:
        swiss, warnings = rounds.pairer, super().warnings(rounds, sight)
        assert isinstance(swiss, Swiss)
        if len(rounds.tournament.entrants) < swiss.players_advised:
            text = (
                f"With fewer than {swiss.players_advised} players, {swiss.options.count} rounds "
                "may run out of legal pairings. Play fewer rounds, or a round robin."
            )
            warnings.insert(0, RoundsWarning("tooManyRounds", text))
        return warnings

    def ruling(self, fact: Fact) -> Ruling:
        part: Wire
        match fact:
            case HandPaired():
                kind, part = "pairing", schemas.PairingRuling(fact.number, fact.pairs, fact.byes)
            case RoundsChanged():
                kind, part = "rounds", schemas.RoundsRuling(fact.count, fact.was)
            case _:
                return super().ruling(fact)
        return extend(Ruling(type=kind, by=fact.by, reason=fact.reason, at=fact.at_ms), part)


VIEW = SwissView()
