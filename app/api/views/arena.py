"""What an arena adds to the shared views."""

from app.api.views import formats
from app.api.views.json import Json, plain, present
from app.api.views.sight import Sight
from arena.formats.arena import Arena
from arena.scoring import LONG_DRAW_PLIES, SHORTEST_SCORING_DRAW_PLIES, Score
from arena.tournament.records import GameRecord
from clocks.color import WHITE, Color

#: A row explains this many of its latest scores; a player's own page explains them all.
_EXPLAINED_IN_A_ROW = 20


@formats.listing_fields.register
def _listing(arena: Arena) -> Json:
    options = arena.settings.arena
    return {
        "minutes": plain(options.duration_ms / 60_000),
        "finishesAt": arena.ends_ms,
        "berserkable": options.berserkable and arena.settings.time_control.allows_berserk,
        "streakable": options.streakable,
        "pairBy": options.pair_by,
    }


@formats.live_fields.register
def _live(arena: Arena, now_ms: int, sight: Sight) -> Json:
    return {"pairingsClosed": now_ms >= arena.pairings_close_ms}


@formats.row_fields.register
def _row(arena: Arena, name: str, sight: Sight) -> Json:
    sheet = arena.standings.sheet(name)
    reasons = [score.reason for score in reversed(sheet.scores[-_EXPLAINED_IN_A_ROW:])]
    return present(
        sheet={"scores": sheet.digits, "fire": sheet.on_fire, "reasons": reasons},
        performance=sheet.performance,
    )


@formats.game_fields.register
def _game(arena: Arena, record: GameRecord, color: Color) -> Json:
    created = record.created
    if scores := arena.scores.get(created.id):
        return _score(scores[0] if color is WHITE else scores[1])
    name = created.player(color).name
    if record.result or name not in arena.entrants or created.time_control.is_armageddon:
        return {}
    sheet = arena.standings.sheet(name)
    lengths = (0, SHORTEST_SCORING_DRAW_PLIES, LONG_DRAW_PLIES)
    return {"ifDrawn": [{"fromPly": n, **_score(sheet.preview_draw(n))} for n in lengths]}


@formats.pgn_tags.register
def _tags(arena: Arena, record: GameRecord, sight: Sight) -> dict[str, str]:
    tags = {} if arena.settings.arena.streakable else {"Streakable": "0"}
    for color in Color:
        name = record.created.player(color).name
        if entrant := arena.entrants.get(name):
            tags[f"{color.title()}Entry"] = str(entrant.number)
        elif name in arena.removed:
            tags[f"{color.title()}Removed"] = "1"
    return tags


@formats.csv_cells.register
def _cells(arena: Arena, name: str) -> dict[str, object]:
    sheet = arena.standings.sheet(name)
    return {
        "Performance": sheet.performance,
        "Team": arena.entrants[name].player.team,
        # Spaced, or a spreadsheet would take the sheet for a number and round it.
        "Sheet": " ".join(sheet.digits),
    }


def _score(score: Score) -> Json:
    return {"points": score.points, "reason": score.reason, "text": score.reason.text}
