"""A UCI engine as a strategy."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import chess
import chess.engine

from app.client.connection import Frame
from app.client.game import GameView
from app.client.rest import Rest
from app.client.strategy import Strategy
from arena.errors import Refused

_START_S = 20
_QUIT_S = 2
#: Kept from the engine's clock, for the move's way to the server.
_MARGIN_MS = 150
_FIRST_MOVE_S = 1
_MOST_CP = 100_000


class Engine(Strategy):
    """One process plays every game. If it dies it is started again, once for each move."""

    def __init__(
        self,
        path: str,
        options: dict[str, str],
        move_s: float | None,
        report: Callable[[str], None],
        *,
        evaluations: bool = False,
    ) -> None:
        self._info = chess.engine.INFO_SCORE if evaluations else chess.engine.INFO_NONE
        self._path, self._options, self._move_s, self._report = path, options, move_s, report
        self._running: tuple[asyncio.SubprocessTransport, chess.engine.UciProtocol] | None = None
        self._turns = asyncio.Lock()
        self._colors: dict[str, str] = {}
        self._challenges: asyncio.Queue[str] = asyncio.Queue()

    async def start(self) -> chess.engine.UciProtocol:
        try:
            _, engine = self._running = await chess.engine.UciProtocol.popen(self._path)
            async with asyncio.timeout(_START_S):
                await engine.initialize()
        except (TimeoutError, chess.engine.EngineError):
            raise Refused(f"{self._path} does not answer as a UCI engine") from None
        except OSError as error:
            raise Refused(f"Cannot run the engine {self._path}: {error.strerror}") from None
        try:
            await engine.configure({n: _typed(engine, n, v) for n, v in self._options.items()})
        except chess.engine.EngineError as error:
            raise Refused(f"--option: {error}") from None
        return engine

    async def stop(self) -> None:
        if self._running:
            (transport, engine), self._running = self._running, None
            try:
                with suppress(TimeoutError, chess.engine.EngineError):
                    if transport.get_returncode() is None:
                        await asyncio.wait_for(engine.quit(), _QUIT_S)
            finally:
                transport.close()

    async def choose_move(self, game: GameView) -> chess.Move | None:
        async with self._turns:
            with suppress(chess.engine.EngineTerminatedError):
                return await self._search(game)
            self._report("The engine has stopped; starting it again.")
            await self.stop()
            try:
                return await self._search(game)
            except chess.engine.EngineTerminatedError as error:
                raise Refused(f"The engine has stopped twice on one move: {error}") from None

    async def answer_challenges(self, rest: Rest, *, accept: bool) -> None:
        """One game at a time: a second would wait for the engine with its clock running."""
        while True:
            path = f"/api/challenge/{await self._challenges.get()}"
            try:
                if accept and not self._colors:
                    await rest.post(f"{path}/accept", {})
                else:
                    await rest.post(f"{path}/decline", {"reason": "later"})
            except Refused as refusal:
                self._report(f"A challenge went unanswered: {refusal}")

    def hear(self, frame: Frame) -> None:
        match frame:
            case {"type": "connected"}:
                self._report("Connected.")
            case {"type": "challenge", "challenge": {"direction": "in", "id": challenge}}:
                self._challenges.put_nowait(challenge)
            case {"type": "disconnected"}:
                self._report("The connection is lost; trying again.")
            case {"type": "gameStart", "game": game, "color": color} if game not in self._colors:
                self._colors[game] = color
                opponent = frame["black" if color == "white" else "white"]["name"]
                self._report(f"Game {game}: {color} against {opponent}.")
            case {"type": "gameEnd" | "game", "game": game, "status": status} if (
                status != "started" and game in self._colors
            ):
                outcomes = {self._colors.pop(game): "won", None: "no winner"}
                self._report(
                    f"Game {game}: {outcomes.get(frame.get('winner'), 'lost')} ({status})."
                )

    async def _search(self, game: GameView) -> chess.Move | None:
        engine = self._running[1] if self._running else await self.start()
        try:
            played = await engine.play(
                game.board.copy(), self._limit(game), game=game.id, info=self._info
            )
        except chess.engine.EngineTerminatedError:
            raise
        except chess.engine.EngineError as error:
            raise Refused(f"The engine failed in game {game.id}: {error}") from None
        if score := played.info.get("score"):
            game.evaluation = _evaluation(score.white())
        # A null move is false, and resigns as no move does.
        return played.move or None

    def _limit(self, game: GameView) -> chess.engine.Limit:
        if game.countdown_ms is not None:
            first_s = min(self._move_s or _FIRST_MOVE_S, _FIRST_MOVE_S, game.countdown_ms / 4000)
            return chess.engine.Limit(time=first_s)

        def clock_s(color: str) -> float:
            return max(1, game.remaining_ms(color) - _MARGIN_MS) / 1000

        return chess.engine.Limit(
            time=self._move_s and min(self._move_s, clock_s(game.color) / 10),
            white_clock=clock_s("white"),
            black_clock=clock_s("black"),
            white_inc=game.increment_ms("white") / 1000,
            black_inc=game.increment_ms("black") / 1000,
        )


def _evaluation(score: chess.engine.Score) -> dict[str, int]:
    if (mate := score.mate()) is not None:
        return {"mate": mate}
    return {"cp": max(-_MOST_CP, min(score.score() or 0, _MOST_CP))}


def _typed(engine: chess.engine.UciProtocol, name: str, value: str) -> str | bool:
    """python-chess would take any word but `false` for a tick."""
    if name in engine.options and engine.options[name].type == "check":
        if value.lower() not in ("true", "false"):
            raise Refused(f"--option: {name} is true or false, not {value[:40]!r}")
        return value.lower() == "true"
    return value


@asynccontextmanager
async def uci_engine(
    path: str,
    options: dict[str, str],
    move_s: float | None,
    *,
    report: Callable[[str], None],
    evaluations: bool = False,
) -> AsyncIterator[Engine]:
    engine = Engine(path, options, move_s, report, evaluations=evaluations)
    try:
        await engine.start()
        yield engine
    finally:
        await engine.stop()
