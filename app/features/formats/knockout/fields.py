"""The fields of a cup."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from app.features.formats.fixtures.fields import HallFields, Ladder, parse_ladder
from app.transport.fields import given
from arena.errors import bad
from arena.formats.knockout.options import Draw, KnockoutOptions
from arena.tournament.settings import TournamentSettings
from clocks.time_control import TimeControl
from pairing.knockout.sizing import MOST_EXEMPT_ROUNDS, MOST_PLAYERS

_EXEMPTION = re.compile(r"([^:]{1,40})(?::([0-9]{1,2}))?")


class KnockoutFields(HallFields):
    usual_clock = TimeControl(300_000, 3_000)

    draw: Draw | None = Field(
        None,
        description="`lot`, the default, or `seed` fixes the bracket. `everyRound` draws"
        " each round afresh",
    )
    ladder: Ladder | None = Field(
        None,
        description="A match's stages, in place of the clock: `2x10+5` is two games at"
        " 10+5, and `5/4+3` is Armageddon",
    )
    third_place: bool | None = Field(None, description="The losers of the semi-finals play a match")
    prequalified: list[str] | None = Field(
        None,
        max_length=MOST_PLAYERS,
        description="`name` skips one round, and `name:2` two. They must still enter",
    )
    byes: list[str] | None = Field(
        None, max_length=MOST_PLAYERS, description="They get byes before the strongest do"
    )

    def applied_to(self, settings: TournamentSettings) -> TournamentSettings:
        old: KnockoutOptions = settings.options
        ladder, prequalified, byes = old.ladder, old.prequalified, old.byes
        if self.ladder is not None:
            ladder = parse_ladder("ladder", self.ladder) if self.ladder.strip() else ()
        if self.prequalified is not None:
            prequalified = tuple(map(_exemption, _words(self.prequalified)))
        if self.byes is not None:
            byes = tuple(_words(self.byes))
        _check_names([name for name, _ in prequalified], byes)
        third_place = given(self.third_place, old.third_place)
        options = KnockoutOptions(
            given(self.draw, old.draw), ladder, third_place, prequalified, byes
        )
        control = ladder[0].time_control if ladder else settings.time_control
        return replace(super().applied_to(settings), options=options, time_control=control)


def _words(items: Sequence[str]) -> list[str]:
    return re.sub(r" ?: ?", ":", " ".join(" ".join(items).lower().split())).split()


def _exemption(word: str) -> tuple[str, int]:
    found = _EXEMPTION.fullmatch(word)
    if not (found and 1 <= (rounds := int(found[2] or 1)) <= MOST_EXEMPT_ROUNDS):
        raise bad(
            "prequalified",
            "'{word}' is not a name, or name:rounds with 1 to {most} rounds",
            code="badField.notAnExemption",
            word=word[:50],
            most=MOST_EXEMPT_ROUNDS,
        )
    return found[1], rounds


def _check_names(prequalified: Sequence[str], byes: Sequence[str]) -> None:
    seen = set()
    for field, names in (("prequalified", prequalified), ("byes", byes)):
        if len(names) > MOST_PLAYERS:
            raise bad(
                field,
                "a cup has at most {most} players",
                code="badField.cupSize",
                most=MOST_PLAYERS,
            )
        for name in names:
            if name in seen:
                raise bad(
                    field,
                    "{name} is named twice, as prequalified or for a bye",
                    code="badField.sparedTwice",
                    name=name[:40],
                )
            seen.add(name)
