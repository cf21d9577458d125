"""A tournament's players: pages of the leaderboard, rows of results, one player's games."""

from collections.abc import Callable

from app.api.views import formats
from app.api.views.game import player_json
from app.api.views.json import Json, plain, present
from app.api.views.sight import Sight
from arena.formats.fixed import FixedGames
from arena.tournament.records import GameRecord
from arena.tournament.tournament import Tournament
from clocks.color import Color

PAGE_SIZE = 10

IsOnline = Callable[[str], bool]


def page(
    tournament: Tournament, number: int, is_online: IsOnline, sight: Sight, size: int = PAGE_SIZE
) -> Json:
    start = (number - 1) * size
    names = tournament.ranked(start, start + size)
    rows = [row(tournament, name, is_online, sight) for name in names]
    return {"page": number, "players": rows}


def podium(tournament: Tournament, is_online: IsOnline, sight: Sight) -> list[Json]:
    """The first three, and whoever shares a rank with the third."""
    names = tournament.ranked(0, PAGE_SIZE)
    return [row(tournament, n, is_online, sight) for n in names if tournament.rank(n) <= 3]


def row(tournament: Tournament, name: str, is_online: IsOnline, sight: Sight) -> Json:
    entrant = tournament.entrants[name]
    playing = entrant.playing
    return {
        "rank": tournament.rank(name),
        **player_json(entrant.player),
        "score": plain(tournament.score(name)),
        **present(
            displayName=sight.real_name(name),
            withdraw=entrant.paused or None,
            away=not (tournament.finished or is_online(name)) or None,
            gameId=playing and playing.created.id,
        ),
        **formats.row_fields(tournament, name, sight),
    }


def result_row(tournament: Tournament, name: str, sight: Sight, *, sheet: bool) -> Json:
    """A line of Lichess's results."""
    fields = row(tournament, name, lambda name: True, sight)
    fields["username"] = fields.pop("name")
    for unwanted in ("id", "gameId"):
        fields.pop(unwanted, None)
    if isinstance(tournament, FixedGames):
        # Their pages show the pairing rating, which the unrated lack.
        fields.pop("provisional", None)
        fields = present(**fields | {"rating": tournament.entrants[name].card.rating})
    if (full := fields.pop("sheet", None)) and sheet:
        fields["sheet"] = {"scores": full["scores"]}
    return fields


def me(tournament: Tournament, name: str) -> Json | None:
    """Where a reader stands, if they have entered."""
    entrant = tournament.entrants.get(name)
    if entrant is None:
        return None
    playing = entrant.playing
    return present(
        rank=tournament.rank(name),
        score=plain(tournament.score(name)),
        team=entrant.player.team,
        withdraw=entrant.paused,
        unpaid=not tournament.has_paid(name) or None,
        mayResumeAt=entrant.may_resume_ms if entrant.paused and entrant.may_resume_ms else None,
        gameId=playing and playing.created.id,
    )


def worth(tournament: Tournament, record: GameRecord, color: Color) -> Json:
    """What a game did, or may do, for one of its players."""
    counted = record.counted if record.result else None
    return present(counted=counted, ratingDiff=record.rating_diff(color)) | formats.game_fields(
        tournament, record, color
    )


def player_page(tournament: Tournament, name: str, is_online: IsOnline, sight: Sight) -> Json:
    return {
        "player": row(tournament, name, is_online, sight),
        "pairings": [
            _pairing(tournament, r, name) for r in reversed(tournament.entrants[name].games)
        ],
    }


def _pairing(tournament: Tournament, record: GameRecord, name: str) -> Json:
    color, result = record.color_of(name), record.official
    fields: Json = {
        "id": record.created.id,
        "color": color,
        "op": player_json(record.opponent_of(name)),
        "status": result.status if result else "started",
    }
    if result:
        fields |= present(
            win=result.winner and result.winner is color,
            berserk=result.is_berserk(color) or None,
            endedAt=result.at_ms,
            ruled=record.ruling and True,
        )
    return fields | worth(tournament, record, color)
