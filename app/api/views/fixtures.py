"""What the views of all formats with fixed games share: players, slots, matches and ladders."""

from collections.abc import Sequence

from app.api.views import formats
from app.api.views.game import clock_json
from app.api.views.json import Json, plain, present
from app.api.views.sight import Sight
from arena.formats.fixed import FixedGames
from arena.formats.match import Match
from arena.formats.slots import Fixture
from arena.tournament.records import GameRecord
from arena.tournament.settings import Stage
from clocks.color import Color


def person_json(tournament: FixedGames, name: str, sight: Sight) -> Json:
    entrant = tournament.everyone[name]
    return present(
        name=name,
        displayName=sight.real_name(name),
        title="BOT" if entrant.player.bot else None,
        pairingRating=entrant.card.rating,
        removed=name in tournament.removed or None,
    )


def fixture_json(tournament: FixedGames, fixture: Fixture, sight: Sight) -> Json:
    slot, record = fixture.slot, fixture.record
    return present(
        slot=slot.id,
        white=person_json(tournament, slot.white, sight),
        black=person_json(tournament, slot.black, sight),
        clock=clock_json(slot.time_control),
        status="over" if fixture.verdict else "playing" if fixture.is_in_play else "waiting",
        gameId=record and record.created.id,
        result=fixture.verdict,
        winner=fixture.winner and slot.color_of(fixture.winner),
        ruled=fixture.ruling is not None or None,
        colorsByLot=slot.by_lot or None,
    )


def match_json(tournament: FixedGames, match: Match, sight: Sight) -> Json:
    """Its games in order, each with its stage from 1. A player's `score` is in the last stage."""
    last = next((stage for stage in reversed(match.stages) if stage), ())
    return present(
        players=[
            person_json(tournament, name, sight)
            | {"score": plain(sum(g.points(name) for g in last))}
            for name in match.players
        ],
        games=[
            fixture_json(tournament, game, sight) | {"stage": number}
            for number, stage in enumerate(match.stages, 1)
            for game in stage
        ],
        winner=match.winner,
    )


def ladder_text(ladder: Sequence[Stage]) -> str:
    """As an organiser writes it."""
    return ",".join(map(_stage_text, ladder))


def name_tags(white: str, black: str, sight: Sight) -> dict[str, str]:
    """`White` and `Black` are usernames; these are the names of the people."""
    names = {"WhiteName": white, "BlackName": black}
    return {tag: real for tag, name in names.items() if (real := sight.real_name(name))}


@formats.pgn_tags.register
def _tags(tournament: FixedGames, record: GameRecord, sight: Sight) -> dict[str, str]:
    fixture = tournament.fixtures.get(record.slot)
    names = name_tags(record.created.white.name, record.created.black.name, sight)
    return {"Round": (fixture and fixture.slot.round) or "-", **names}


@formats.game_fields.register
def _game(tournament: FixedGames, record: GameRecord, color: Color) -> Json:
    fixture = tournament.fixtures.get(record.slot)
    if fixture is None or fixture.record is not record or fixture.verdict is None:
        return {}
    return {"points": plain(fixture.points(fixture.slot.player(color)))}


def _stage_text(stage: Stage) -> str:
    control = stage.time_control
    games = f"{stage.games}x" if stage.games > 1 else ""
    black = f"/{control.black_initial_ms / 60_000:g}" if control.black_initial_ms else ""
    return f"{games}{control.initial_ms / 60_000:g}{black}+{control.increment_ms / 1000:g}"
