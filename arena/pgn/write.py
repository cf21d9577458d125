"""A game as PGN, with all that a recount of its arena needs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from types import MappingProxyType

import chess

from arena.game.events import Evaluated, Status
from arena.game.game import Game
from clocks.color import BLACK, WHITE, Color
from clocks.time_control import TimeControl

_LONGEST_LINE = 79
_RESULTS = {WHITE: "1-0", BLACK: "0-1", None: "1/2-1/2"}
_TERMINATIONS = {
    Status.STARTED: "Unterminated",
    Status.ABORTED: "Abandoned",
    Status.NO_START: "Abandoned",
    Status.OUT_OF_TIME: "Time forfeit",
    Status.TIMEOUT: "Time forfeit",
    Status.RULING: "Adjudication",
}
_TAG_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def write_pgn(
    game: Game,
    *,
    event: str,
    site: str,
    counted: bool = True,
    tags: Mapping[str, str] = MappingProxyType({}),
    clocks: bool = True,
    moves: bool = True,
    evaluations: Iterable[Evaluated] = (),
) -> str:
    """The game, then the two blank lines on which Lichess's clients split a stream of games.

    `tags` adds to or replaces the game's own. A recount honours `WhiteEntry` and `BlackEntry`
    (order of entry), `WhiteRatingDiff`, `BlackRatingDiff` and `Streakable "0"`.
    """
    all_tags = {"Event": event, "Site": site, **dict(_game_tags(game))}
    if not counted:
        all_tags["Counted"] = "0"
    header = "\n".join(_tag_pair(name, value) for name, value in {**all_tags, **tags}.items())
    words = [*(_move_words(game, clocks, evaluations) if moves else ()), _result(game)]
    return f"{header}\n\n{_wrapped(words)}\n\n\n"


def san_moves(game: Game) -> list[str]:
    board = game.created.start.board()
    return [board.san_and_push(chess.Move.from_uci(uci)) for uci in game.moves]


def _game_tags(game: Game) -> Iterator[tuple[str, str]]:
    created, control = game.created, game.created.time_control
    start = datetime.fromtimestamp(created.at_ms // 1000, UTC)
    yield "Date", f"{start:%Y.%m.%d}"
    yield "Round", "-"
    yield "White", created.white.name
    yield "Black", created.black.name
    yield "Result", _result(game)
    yield "GameId", created.id
    yield "UTCDate", f"{start:%Y.%m.%d}"
    yield "UTCTime", f"{start:%H:%M:%S}"
    # Bots can play two games within one second, and streaks depend on their order.
    yield "CreatedAt", str(created.at_ms)
    for color in Color:
        yield from _player_tags(game, color)
    yield "Variant", created.start.variant.label
    if fen := created.start.initial_fen:
        yield "SetUp", "1"
        yield "FEN", fen
    yield "TimeControl", "?" if control.black_odds else _control_text(control)
    if control.black_odds:
        for color in Color:
            yield f"{color.title()}TimeControl", _control_text(control.of(color))
    if control.is_armageddon:
        yield "WhiteClock", _clock_face(control.starting_ms(WHITE))
        yield "BlackClock", _clock_face(control.starting_ms(BLACK))
        yield "IncrementFromMove", str(control.increment_from_move)
        if game.winner:
            yield "Armageddon", game.winner.value
    yield "Termination", _TERMINATIONS.get(game.status, "Normal")
    yield "PlyCount", str(game.ply)


def _player_tags(game: Game, color: Color) -> Iterator[tuple[str, str]]:
    player, side = game.created.player(color), color.value.title()
    yield f"{side}Elo", str(player.rating)
    if player.bot:
        yield f"{side}Title", "BOT"
    if player.team:
        yield f"{side}Team", player.team
    if game.is_berserk(color):
        yield f"{side}Berserk", "1"


def _result(game: Game) -> str:
    if game.ended is None or game.status is Status.ABORTED:
        return "*"
    return _RESULTS[game.ended.winner]


def _move_words(game: Game, clocks: bool, evaluations: Iterable[Evaluated]) -> Iterator[str]:
    """Moves are numbered as the FEN says. A comment is one word, so that no line parts it."""
    board, needs_number = game.created.start.board(), True
    scores = {each.ply: _score_text(each) for each in evaluations}
    for ply, uci in enumerate(game.moves, 1):
        number = f"{board.fullmove_number}{'.' if board.turn else '...'} "
        yield number * (board.turn or needs_number) + board.san_and_push(chess.Move.from_uci(uci))
        notes = [f"[%eval {scores[ply]}]"] if ply in scores else []
        if clocks:
            notes.append(f"[%clk {_clock_face(game.clocks_ms[ply - 1])}]")
        if needs_number := bool(notes):
            yield f"{{ {' '.join(notes)} }}"


def _wrapped(words: list[str]) -> str:
    lines = words[:1]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < _LONGEST_LINE:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)


def _score_text(evaluated: Evaluated) -> str:
    return f"#{evaluated.mate}" if evaluated.cp is None else f"{evaluated.cp / 100:.2f}"


def _control_text(control: TimeControl) -> str:
    return f"{_seconds(control.initial_ms)}+{_seconds(control.increment_ms)}"


def _tag_pair(name: str, value: str) -> str:
    if not _TAG_NAME.fullmatch(name):
        raise ValueError(f"{name!r} cannot name a PGN tag")
    text = _CONTROL_CHARACTER.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{text}"]'


def _seconds(time_ms: int) -> str:
    return f"{time_ms / 1000:.3f}".rstrip("0").rstrip(".")


def _clock_face(time_ms: int) -> str:
    minutes, seconds = divmod(time_ms // 1000, 60)
    tenths = time_ms // 100 % 10
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" + (f".{tenths}" if tenths else "")
