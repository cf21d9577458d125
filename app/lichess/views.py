"""Makes Lichess's shapes of a game."""

from app.features.games import views as games
from app.features.games.schemas import SideClock
from app.lichess import schemas
from app.transport.wire import plain
from arena.game.events import GameCreated, Player, Status
from arena.game.game import Game
from arena.host import Host
from clocks.color import BLACK, WHITE
from clocks.time_control import TimeControl

_STATUS_IDS = {
    Status.STARTED: 20,
    Status.ABORTED: 25,
    Status.MATE: 30,
    Status.RESIGN: 31,
    Status.STALEMATE: 32,
    Status.TIMEOUT: 33,
    Status.DRAW: 34,
    Status.OUT_OF_TIME: 35,
    Status.NO_START: 37,
    Status.RULING: 38,
    Status.INSUFFICIENT_MATERIAL_CLAIM: 39,
}


def game_full(game: Game, now_ms: int) -> schemas.GameFullLine:
    created, control = game.created, game.created.time_control
    odds = control.black_odds
    return schemas.GameFullLine(
        id=created.id,
        variant=games.variant(created.start.variant),
        speed=control.speed,
        perf=schemas.PerfName(created.perf_type.label),
        rated=game.is_rated,
        created_at=created.at_ms,
        white=games.player(created.white),
        black=games.player(created.black),
        initial_fen=created.start.initial_fen or "startpos",
        clock=schemas.ClockInMs(
            initial=control.initial_ms,
            increment=control.increment_ms,
            black_initial=control.black_initial_ms,
            increment_from_move=control.increment_from_move if control.is_armageddon else None,
            black=SideClock(odds.initial_ms, odds.increment_ms) if odds else None,
        ),
        tournament_id=games.tournament_id(created),
        state=game_state(game, now_ms),
    )


def game_state(game: Game, now_ms: int) -> schemas.GameStateLine:
    return schemas.GameStateLine(
        moves=" ".join(game.moves),
        wtime=game.remaining_ms(WHITE, now_ms),
        btime=game.remaining_ms(BLACK, now_ms),
        winc=game.increment_ms(WHITE),
        binc=game.increment_ms(BLACK),
        status=game.status,
        winner=game.winner,
        wdraw=game.draw_offer is WHITE,
        bdraw=game.draw_offer is BLACK,
        wtakeback=game.takeback_offer is WHITE,
        btakeback=game.takeback_offer is BLACK,
        expiration=_expiration(game, now_ms),
    )


def game_meta(game: GameCreated) -> schemas.GameMeta:
    return schemas.GameMeta(game.id, clock_label(game.time_control), game.start.variant)


def own_game(game: Game, source: str, name: str, now_ms: int) -> schemas.OwnGame:
    created = game.created
    color = WHITE if created.white.name == name else BLACK
    return schemas.OwnGame(
        id=created.id,
        game_id=created.id,
        full_id=created.id,
        color=color,
        fen=game.fen,
        last_move=game.moves[-1] if game.moves else "",
        has_moved=game.has_moved(color),
        is_my_turn=game.turn is color and not game.ended,
        seconds_left=game.remaining_ms(color, now_ms) // 1000,
        opponent=_opponent(created.player(color.other)),
        source=source,
        tournament_id=games.tournament_id(created),
        status=schemas.NumberedStatus(_STATUS_IDS[game.status], game.status),
        winner=game.winner,
        variant=games.variant(created.start.variant),
        speed=created.time_control.speed,
        perf=created.perf_type,
        rated=game.is_rated,
        compat=schemas.COMPAT,
    )


def now_playing(
    hosted: list[tuple[Game, Host]], name: str, most: int, now_ms: int
) -> schemas.NowPlaying:
    rows = [own_game(game, games.source(game.created, host), name, now_ms) for game, host in hosted]
    rows.sort(key=lambda row: (not row.is_my_turn, row.seconds_left))
    return schemas.NowPlaying(rows[:most], sum(row.is_my_turn for row in rows))


def clock_label(control: TimeControl) -> str:
    return f"{plain(round(control.initial_ms / 60_000, 2))}+{plain(control.increment_ms / 1000)}"


def _opponent(player: Player) -> schemas.Opponent:
    return schemas.Opponent(
        id=player.name.lower(),
        username=player.name,
        title=games.title(player),
        rating=player.rating,
        provisional=player.provisional,
        team=player.team,
    )


def _expiration(game: Game, now_ms: int) -> schemas.Expiration | None:
    if (left_ms := game.countdown_ms(now_ms)) is None:
        return None
    allowed_ms = max(game.created.first_move_ms, left_ms)
    return schemas.Expiration(idle_millis=allowed_ms - left_ms, millis_to_move=allowed_ms)
