"""A game as a snapshot, and as the frame of each event."""

from typing import Any, TypeVar

from msgspec.structs import asdict

from app.features.games import views
from app.features.watch import frames
from app.features.watch.frames import GameEventFrame, SeatedPlayer, Snapshot
from arena.game import events
from arena.game.events import GameEvent
from arena.game.game import Game
from clocks.color import BLACK, WHITE, Color

F = TypeVar("F", bound=GameEventFrame)
S = TypeVar("S", bound=Snapshot)


def timed(kind: type[F], game: Game, now_ms: int, **more: Any) -> F:
    """`more` are the fields that `kind` has beyond the game's number and clocks."""
    return kind(
        game=game.created.id,
        seq=game.length - 1,
        wtime=game.remaining_ms(WHITE, now_ms),
        btime=game.remaining_ms(BLACK, now_ms),
        countdown=game.countdown_ms(now_ms),
        **more,
    )


def snapshot(kind: type[S], game: Game, now_ms: int, **more: Any) -> S:
    created = game.created
    return timed(
        kind,
        game,
        now_ms,
        tournament=views.tournament_id(created),
        white=_seated(game, WHITE),
        black=_seated(game, BLACK),
        clock=views.clock(created.time_control),
        speed=created.time_control.speed,
        rated=game.is_rated,
        berserkable=created.berserkable,
        abortable=created.abortable,
        variant=created.start.variant,
        initial_fen=created.start.initial_fen,
        opening=created.start.name,
        moves=game.moves,
        status=game.status,
        winner=game.winner,
        reason=game.ended.reason if game.ended else None,
        draw_offer=game.draw_offer,
        takebacks=game.takebacks if game.allows_takebacks else None,
        takeback_offer=game.takeback_offer,
        **more,
    )


def event_frame(game: Game, event: GameEvent) -> GameEventFrame:
    """The frame of the event that `game` has just applied."""
    at_ms = event.at_ms
    if type(event) is events.Moved:
        # As `timed`, written out to spare every move its dictionaries of arguments.
        return frames.MoveFrame(
            game=game.created.id,
            seq=game.length - 1,
            wtime=game.remaining_ms(WHITE, at_ms),
            btime=game.remaining_ms(BLACK, at_ms),
            countdown=game.countdown_ms(at_ms),
            uci=event.uci,
            ply=game.ply,
        )
    match event:
        case events.Berserked():
            return timed(frames.BerserkFrame, game, at_ms, color=event.color)
        case events.DrawOffered():
            return timed(frames.DrawOfferFrame, game, at_ms, color=event.color)
        case events.DrawDeclined():
            return timed(frames.DrawDeclineFrame, game, at_ms, color=event.color)
        case events.TakebackOffered():
            return timed(frames.TakebackOfferFrame, game, at_ms, color=event.color)
        case events.TakebackDeclined():
            return timed(frames.TakebackDeclineFrame, game, at_ms, color=event.color)
        case events.TookBack():
            return timed(frames.TakebackFrame, game, at_ms, ply=game.ply, takebacks=game.takebacks)
        case events.GameEnded():
            return timed(
                frames.GameEndFrame,
                game,
                at_ms,
                rated=game.is_rated,
                status=game.status,
                winner=game.winner,
                reason=event.reason,
            )
    return timed(frames.ClockFrame, game, at_ms)


def _seated(game: Game, color: Color) -> SeatedPlayer:
    player = views.player(game.created.player(color))
    return SeatedPlayer(**asdict(player), berserk=game.is_berserk(color))
