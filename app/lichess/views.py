"""Games and challenges in the shapes that Lichess's clients read."""

from app.features.games.views import clock_json, player_json, tournament_id
from app.transport.json import Json, present
from app.transport.wire import plain
from arena.challenge import Answer, Challenge
from arena.game.events import GameCreated, Status
from arena.game.game import Game
from clocks.color import BLACK, WHITE
from clocks.time_control import Speed, TimeControl

DECLINE_REASONS = {
    "generic": "I am not taking challenges now.",
    "later": "Please ask again later.",
    "tooFast": "This clock is too fast for me.",
    "tooSlow": "This clock is too slow for me.",
    "timeControl": "I do not play with this clock.",
    "rated": "I play only rated games.",
    "casual": "I play only casual games.",
    "standard": "I play only standard chess.",
    "variant": "I do not play this variant.",
    "noBot": "I do not play bots.",
    "onlyBot": "I play only bots.",
}

_VARIANT = {"key": "standard", "name": "Standard", "short": "Std"}
_COMPAT = {"bot": True, "board": True}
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


def game_full(game: Game, now_ms: int) -> Json:
    created, control = game.created, game.created.time_control
    return present(
        type="gameFull",
        id=created.id,
        variant=_VARIANT,
        speed=control.speed,
        perf=_perf(control.speed),
        rated=game.is_rated,
        createdAt=created.at_ms,
        white=player_json(created.white),
        black=player_json(created.black),
        initialFen="startpos",
        clock=present(
            initial=control.initial_ms,
            increment=control.increment_ms,
            blackInitial=control.black_initial_ms,
            incrementFromMove=control.increment_from_move if control.is_armageddon else None,
        ),
        tournamentId=tournament_id(created),
        state=game_state(game, now_ms),
    )


def game_state(game: Game, now_ms: int) -> Json:
    return present(
        type="gameState",
        moves=" ".join(game.moves),
        wtime=game.remaining_ms(WHITE, now_ms),
        btime=game.remaining_ms(BLACK, now_ms),
        winc=game.increment_ms(WHITE),
        binc=game.increment_ms(BLACK),
        status=game.status,
        winner=game.winner,
        wdraw=game.draw_offer is WHITE or None,
        bdraw=game.draw_offer is BLACK or None,
        expiration=_expiration(game, now_ms),
    )


def game_meta(game: GameCreated) -> Json:
    return {"id": game.id, "clock": _shown(game.time_control), "variant": _VARIANT["key"]}


def own_game(game: Game, source: str, name: str, now_ms: int) -> Json:
    """A game as its player's event stream and `nowPlaying` have it."""
    created = game.created
    color = WHITE if created.white.name == name else BLACK
    opponent, tournament = player_json(created.player(color.other)), tournament_id(created)
    opponent["username"] = opponent.pop("name")
    return present(
        id=created.id,
        gameId=created.id,
        fullId=created.id,
        color=color,
        fen=game.fen,
        lastMove=game.moves[-1] if game.moves else "",
        hasMoved=game.ply > (color is BLACK),
        isMyTurn=game.turn is color and not game.ended,
        secondsLeft=game.remaining_ms(color, now_ms) // 1000,
        opponent=opponent,
        source=source,
        tournamentId=tournament,
        status={"id": _STATUS_IDS[game.status], "name": game.status},
        winner=game.winner,
        variant=_VARIANT,
        speed=created.time_control.speed,
        perf=created.time_control.speed,
        rated=game.is_rated,
        compat=_COMPAT,
    )


def challenge_json(challenge: Challenge, reader: str, base_url: str) -> Json:
    terms, control = challenge.terms, challenge.proposed.time_control
    clock = clock_json(control)
    declined = challenge.answered if challenge.answer is Answer.DECLINED else None
    return present(
        id=challenge.game_id,
        url=f"{base_url}/game/{challenge.game_id}",
        status=challenge.answer or "created",
        direction="out" if reader == terms.challenger.name else "in",
        challenger=player_json(terms.challenger),
        destUser=player_json(terms.opponent),
        variant=_VARIANT,
        rated=challenge.proposed.rated,
        speed=control.speed,
        # Lichess's icon is a letter of its own font, which we do not have.
        perf=_perf(control.speed) | {"icon": ""},
        timeControl={
            "type": "clock",
            "limit": clock["initial"],
            "increment": clock["increment"],
            "show": _shown(control),
        },
        color="random" if terms.by_lot else terms.color,
        finalColor=terms.color,
        expiresAt=challenge.expires_ms,
        declineReason=declined and DECLINE_REASONS.get(declined.reason, declined.reason),
        declineReasonKey=declined and declined.reason.lower(),
    )


def challenge_event(challenge: Challenge, reader: str, base_url: str) -> Json:
    """The news of an open, declined or canceled challenge, for a stream or a socket."""
    return {
        "type": "challenge" + (challenge.answer or "").title(),
        "challenge": challenge_json(challenge, reader, base_url),
        "compat": _COMPAT,
    }


def _expiration(game: Game, now_ms: int) -> Json | None:
    """The first-move countdown: the difference of the two numbers is what is left of it."""
    if (left_ms := game.countdown_ms(now_ms)) is None:
        return None
    allowed_ms = max(game.created.first_move_ms, left_ms)
    return {"idleMillis": allowed_ms - left_ms, "millisToMove": allowed_ms}


def _shown(control: TimeControl) -> str:
    return f"{plain(round(control.initial_ms / 60_000, 2))}+{plain(control.increment_ms / 1000)}"


def _perf(speed: Speed) -> Json:
    return {"name": speed[0].upper() + speed[1:]}
