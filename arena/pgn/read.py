"""Games read from PGN, ours or Lichess's, as the values that live games give."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

import chess
import chess.pgn

from arena.game.events import GameCreated, GameResult, Player, Status
from arena.pgn.syntax import RESULT, GameText, split_games
from clocks.color import BLACK, WHITE, Color
from clocks.time_control import TimeControl

ASSUMED_RATING = 1500

_UNKNOWN = ("", "?", "-", "????.??.??", "??:??:??")
_WINNERS = {"1-0": WHITE, "0-1": BLACK}
_TIME_CONTROL = re.compile(r"(\d{1,6}(?:\.\d+)?)(?:\+(\d{1,6}(?:\.\d+)?))?")
_CLOCK = re.compile(r"\[%clk\s+(\d{1,3}):(\d\d?):(\d\d?(?:\.\d+)?)\s*\]")


@dataclass(frozen=True, slots=True)
class Seat:
    """What PGN says of one player beyond `Player`."""

    has_rating: bool
    rating_change: int
    entry: int | None
    removed: bool


@dataclass(frozen=True, slots=True)
class RecordedGame:
    """PGN does not tell every ending apart: a finished game has the status `RULING`.

    `shows_berserk` is false when the text would look the same had a player gone berserk.
    """

    text: GameText
    created: GameCreated
    result: GameResult
    seats: dict[Color, Seat]
    has_start: bool
    shows_berserk: bool
    counted: bool
    streakable: bool


def read_games(pgn: str) -> list[RecordedGame]:
    """In the file's order. Raises `Refused`, naming the game and the cause."""
    return [_read(text) for text in split_games(pgn)]


def _read(text: GameText) -> RecordedGame:
    white, black = _player(text, WHITE), _player(text, BLACK)
    if white.name == black.name:
        raise text.refusal("White and Black are the same player")
    control, start_ms = _time_control(text), _start_ms(text)
    game_id = text.tags.get("GameId", "")
    created = GameCreated(game_id, white, black, control or TimeControl(0), 0, start_ms or 0)
    first_clocks_ms = _first_clocks_ms(text, _check_moves(text))
    # Our own PGN always tags berserk, so its clocks need no guessing at.
    is_ours = "CreatedAt" in text.tags
    halved = set() if is_ours or control is None else _halved(control, first_clocks_ms)
    is_berserk = {c: _flag(text, f"{c.title()}Berserk", default=c in halved) for c in Color}
    score = _score(text)
    result = GameResult(
        game_id,
        Status.STARTED if score == "*" else Status.RULING,
        _winner(text, score),
        _plies(text, score),
        created.at_ms,
        white_berserk=is_berserk[WHITE],
        black_berserk=is_berserk[BLACK],
    )
    return RecordedGame(
        text,
        created,
        result,
        {color: _seat(text, color) for color in Color},
        has_start=start_ms is not None,
        shows_berserk=is_ours or any(is_berserk.values()) or bool(control and first_clocks_ms),
        counted=_flag(text, "Counted", default=True),
        streakable=_flag(text, "Streakable", default=True),
    )


def _known(text: GameText, *names: str) -> str | None:
    """The first of these tags that has a value."""
    values = (text.tags.get(name, "") for name in names)
    return next((value for value in values if value not in _UNKNOWN), None)


def _number(text: GameText, name: str) -> int | None:
    value = _known(text, name)
    if value is not None and not re.fullmatch(r"[+-]?\d{1,15}", value):
        raise text.refusal(f"{name} must be a whole number, not {value!r}")
    return None if value is None else int(value)


def _flag(text: GameText, name: str, *, default: bool) -> bool:
    value = _known(text, name)
    if value not in (None, "0", "1"):
        raise text.refusal(f'{name} must be "0" or "1", not {value!r}')
    return default if value is None else value == "1"


def _player(text: GameText, color: Color) -> Player:
    side = color.title()
    name = _known(text, side)
    if name is None:
        raise text.refusal(f"the {side} tag, which names the player, is missing or empty")
    return Player(
        name,
        _number(text, f"{side}Elo") or ASSUMED_RATING,
        bot=text.tags.get(f"{side}Title") == "BOT",
        team=_known(text, f"{side}Team"),
    )


def _seat(text: GameText, color: Color) -> Seat:
    side = color.title()
    return Seat(
        has_rating=bool(_number(text, f"{side}Elo")),
        rating_change=_number(text, f"{side}RatingDiff") or 0,
        entry=_number(text, f"{side}Entry"),
        removed=_flag(text, f"{side}Removed", default=False),
    )


def _score(text: GameText) -> str:
    score = _known(text, "Result") or text.result or "*"
    if not re.fullmatch(RESULT, score):
        raise text.refusal(f"the result must be 1-0, 0-1, 1/2-1/2 or *, not {score!r}")
    if text.result not in (None, "*", score):
        raise text.refusal(f"the Result tag says {score}, but the moves end with {text.result}")
    return score


def _winner(text: GameText, score: str) -> Color | None:
    armageddon = _known(text, "Armageddon")
    if armageddon is None or score == "*":
        return _WINNERS.get(score)
    winner = _WINNERS.get(score, BLACK)
    if armageddon.lower() != winner:
        raise text.refusal(f"{score} in Armageddon is a win for {winner}, not {armageddon!r}")
    return winner


def _plies(text: GameText, score: str) -> int:
    plies = len(text.moves) or _number(text, "PlyCount")
    if plies is None and score == "1/2-1/2":
        raise text.refusal("a draw scores by its length, but it has no moves and no PlyCount tag")
    return plies or 0


def _check_moves(text: GameText) -> Color:
    """Refuse an illegal move, and say who moved first."""
    try:
        board = chess.pgn.Headers(text.tags).board()
    except ValueError as error:
        raise text.refusal(f"cannot set up the board: {error}") from None
    first = WHITE if board.turn else BLACK
    for san in text.moves:
        try:
            board.push_san(san)
        except ValueError as error:
            fault = "ambiguous" if isinstance(error, chess.AmbiguousMoveError) else "not legal"
            number = f"{board.fullmove_number}{'.' if board.turn else '...'}"
            raise text.refusal(f"the move {number} {san[:20]} is {fault}") from None
    return first


def _start_ms(text: GameText) -> int | None:
    if (created_ms := _number(text, "CreatedAt")) is not None:
        return created_ms
    day, hour = _known(text, "UTCDate", "Date"), _known(text, "UTCTime", "StartTime", "Time")
    if day is None or hour is None:
        return None
    try:
        start = datetime.strptime(f"{re.sub('[-/]', '.', day)} {hour}", "%Y.%m.%d %H:%M:%S")
    except ValueError:
        raise text.refusal(f"the start '{day} {hour}' must read like 2024.12.31 19:30:00") from None
    return int(start.replace(tzinfo=UTC).timestamp()) * 1000


def _time_control(text: GameText) -> TimeControl | None:
    found = _TIME_CONTROL.fullmatch(text.tags.get("TimeControl", ""))
    if not found:
        return None
    return TimeControl(round(float(found[1]) * 1000), round(float(found[2] or 0) * 1000))


def _first_clocks_ms(text: GameText, first: Color) -> dict[Color, int]:
    return {
        color: round((int(found[1]) * 3600 + int(found[2]) * 60 + float(found[3])) * 1000)
        for ply, color in ((1, first), (2, first.other))
        if (found := _CLOCK.search(text.comments.get(ply, "")))
    }


def _halved(control: TimeControl, first_clocks_ms: dict[Color, int]) -> set[Color]:
    """Those whose first clock, which PGN rounds to the second, is the berserk time."""
    berserk_ms = control.starting_ms(WHITE, berserk=True)
    if berserk_ms == control.starting_ms(WHITE):
        return set()
    return {color for color, time_ms in first_clocks_ms.items() if abs(time_ms - berserk_ms) < 1000}
