"""Results that no game on the server stands behind, as entries of an export with no moves."""

from app.api.exports import ExportOptions
from app.api.views.fixtures import name_tags
from app.api.views.game import export_json, origin_json
from app.api.views.json import text
from app.api.views.sight import Sight
from arena.formats.fixed import FixedGames
from arena.formats.slots import Fixture
from arena.game.events import GameCreated, GameEnded, Player, Status
from arena.game.game import Game
from arena.pgn.write import write_pgn
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict
from clocks.color import Color

_USUAL = ExportOptions.model_validate({})


def lines(
    tournament: Tournament,
    site: str,
    player: str | None,
    sight: Sight,
    options: ExportOptions = _USUAL,
    *,
    as_json: bool,
) -> list[str]:
    """Games over the board and forfeits, newest first."""
    if not isinstance(tournament, FixedGames):
        return []
    return [
        _line(tournament, fixture, fixture.verdict, site, sight, options, as_json=as_json)
        for fixture in reversed(tournament.fixtures.values())
        if fixture.verdict and fixture.record is None
        if not player or player.lower() in (fixture.slot.white.lower(), fixture.slot.black.lower())
    ]


def _line(
    tournament: FixedGames,
    fixture: Fixture,
    verdict: Verdict,
    site: str,
    sight: Sight,
    options: ExportOptions,
    *,
    as_json: bool,
) -> str:
    slot, game = fixture.slot, _game(tournament, fixture, verdict)
    tags = {"Round": slot.round or "-", **name_tags(slot.white, slot.black, sight)}
    tags["Date"] = f"{tournament.settings.local_time(fixture.scheduled_ms):%Y.%m.%d}"
    tags |= {f"{c.title()}Elo": "-" for c in Color if not game.created.player(c).rating}
    if tournament.settings.over_the_board:
        tags |= {"Mode": "OTB"} | ({} if verdict.is_forfeit else {"Termination": "Normal"})
    pgn = options.trimmed(write_pgn(game, event=tournament.settings.name, site=site, tags=tags))
    if not as_json:
        return pgn
    fields = export_json(game, moves=options.moves, clocks=False) | origin_json(tournament)
    return text(fields | {"slot": slot.id} | ({"pgn": pgn} if options.pgn_in_json else {})) + "\n"


def _game(tournament: FixedGames, fixture: Fixture, verdict: Verdict) -> Game:
    slot, control = fixture.slot, fixture.slot.time_control
    white, black = _player(tournament, slot.white), _player(tournament, slot.black)
    game_id = f"{tournament.id}:{slot.id}"
    game = Game(GameCreated(game_id, white, black, control, 0, fixture.scheduled_ms))
    game.apply(verdict.ending(GameEnded(Status.RULING, None, 0, 0, fixture.ended_ms)))
    return game


def _player(tournament: FixedGames, name: str) -> Player:
    entrant = tournament.everyone[name]
    return Player(name, entrant.card.rating or 0, bot=entrant.player.bot)
