"""A game as PGN or as JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from msgspec.structs import asdict, replace

from app.features.games import views as games
from app.features.games.openings import opening_of
from app.features.history import schemas
from app.features.history.fields import ExportOptions
from app.features.history.seen_game import Event, SeenGame
from app.features.tournaments.formats import Unplayed
from app.features.tournaments.schemas import Worth
from app.transport.wire import text
from arena.game.game import Game
from arena.pgn.write import san_moves, write_pgn
from clocks.color import BLACK, WHITE, Color


@dataclass(frozen=True, slots=True)
class Export:
    """How one request wants its games written."""

    base_url: str
    options: ExportOptions
    as_json: bool

    def line(self, seen: SeenGame) -> str:
        return text(self._json(seen)) + "\n" if self.as_json else self._pgn(seen)

    def unplayed_line(self, event: Event, unplayed: Unplayed) -> str:
        game, site = unplayed.game, f"{self.base_url}/tournament/{event.id}"
        tags = unplayed.tags | _date(event, game)
        pgn = self._trimmed(
            write_pgn(
                game, event=event.name, site=site, tags=tags, clocks=False, moves=self.options.moves
            )
        )
        if not self.as_json:
            return pgn
        shown = self._exported(game, event, dict.fromkeys(Color, Worth()))
        inside = pgn if self.options.pgn_in_json else None
        return text(replace(shown, clocks=None, slot=unplayed.slot, pgn=inside)) + "\n"

    def _pgn(self, seen: SeenGame) -> str:
        game, event, options, created = seen.as_ruled, seen.event, self.options, seen.game.created
        tags = {**seen.tags, **(_date(event, game) if event else {})}
        for color in Color:
            if (diff := seen.worth[color].rating_diff) is not None:
                tags[f"{color.title()}RatingDiff"] = f"{diff:+}"
        if options.opening is not False and (opening := opening_of(created.start, game.moves)):
            tags |= {"ECO": opening.eco or "?", "Opening": opening.name}
        if options.last_fen:
            tags["LastFEN"] = game.fen
        kind = f"{'Rated' if created.rated else 'Casual'} {created.perf_type} game"
        pgn = write_pgn(
            game,
            event=event.name if event else kind,
            site=f"{self.base_url}/game/{created.id}",
            counted=seen.counts,
            tags=tags,
            clocks=options.clocks,
            moves=options.moves,
            evaluations=game.evaluations if options.evals and game.ended else (),
        )
        return self._trimmed(pgn)

    def _trimmed(self, pgn: str) -> str:
        return pgn if self.options.tags else pgn.partition("\n\n")[2]

    def _json(self, seen: SeenGame) -> schemas.ExportedGame:
        game, options = seen.as_ruled, self.options
        return replace(
            self._exported(game, seen.event, seen.worth),
            counted=seen.worth[WHITE].counted,
            opening=opening_of(game.created.start, game.moves) if options.opening else None,
            last_fen=game.fen if options.last_fen else None,
            pgn=self._pgn(seen) if options.pgn_in_json else None,
        )

    def _exported(
        self, game: Game, event: Event | None, worth: Mapping[Color, Worth]
    ) -> schemas.ExportedGame:
        created, control = game.created, game.created.time_control
        source = games.source_of(created, event.system if event else None)
        named = schemas.ExportedEvent(event.id, event.name) if event else None
        return schemas.ExportedGame(
            id=created.id,
            rated=game.is_rated,
            variant=created.start.variant,
            initial_fen=created.start.initial_fen,
            speed=control.speed,
            perf=created.perf_type,
            created_at=created.at_ms,
            last_move_at=game.ended.at_ms if game.ended else game.last_move_ms,
            status=game.status,
            winner=game.winner,
            reason=game.ended.reason if game.ended else None,
            players=schemas.ExportedPlayers(*(_seat(game, c, worth[c]) for c in (WHITE, BLACK))),
            moves=" ".join(san_moves(game)) if self.options.moves else None,
            clocks=[ms // 10 for ms in game.clocks_ms] if self.options.clocks else None,
            clock=schemas.ExportedClock(
                **asdict(games.clock(control)), total_time=control.estimated_ms // 1000
            ),
            source=source,
            tournament=event.id if event else None,
            arena_tour=named if source == "arena" else None,
            swiss_tour=named if source == "swiss" else None,
        )


def _seat(game: Game, color: Color, worth: Worth) -> schemas.ExportedSeat:
    player = game.created.player(color)
    return schemas.ExportedSeat(
        **asdict(worth),
        user=schemas.ExportedUser(player.name.lower(), player.name, games.title(player)),
        rating=player.rating,
        provisional=player.provisional,
        team=player.team,
        berserk=game.is_berserk(color),
    )


def _date(event: Event, game: Game) -> dict[str, str]:
    day = datetime.fromtimestamp(game.created.at_ms // 1000, ZoneInfo(event.time_zone))
    return {"Date": f"{day:%Y.%m.%d}"}
