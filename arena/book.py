"""A list of openings as people save them: PGN, or a FEN, an EPD or some moves on each line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import chess

from arena.errors import Refused, bad
from arena.game.fen import read_fen, require_playable
from arena.pgn.syntax import GameText, split_games

MOST_OPENINGS = 1_000
LONGEST_OPENING_PLIES = 100
LONGEST_NAME = 100

_FIELD = "openings"
_TAG = re.compile(r'^[ \t]*\[ *\w+ *"', re.MULTILINE)
_PIECES = re.compile(r"(?<![\w/])\w+(?:/\w+){4,}")
#: A FEN's fields, which a spreadsheet may have parted otherwise than by spaces.
_FEN_FIELDS = re.compile(
    r"[\w/]+(?:[\s,;]+[wbWB]\b(?:[\s,;]+[-–KQA-Hkqa-h]{1,4}(?![\w'])"
    r"(?:[\s,;]+(?:[-–]|[a-h][1-8]\b)(?:[\s,;]+\d+\b){0,2})?)?)?"
)
_FIRST_MOVE = re.compile(r"\b1\. *(?=[KQRBN]?[a-h][1-8])")
_BARE_MOVES = re.compile(r"(?:[a-h][34]|N[acfh]3|[a-h][12][a-h][34])(?: |$)")
_MORE_MOVES = re.compile(r"\d+\.|[{(*]|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8]|[O0]-[O01]|1-0|1/2")
_EPD_NAME = re.compile(r'\b(?:id|c0) +"+([^"]*)"')
_EPD_OPERATION = re.compile(r"\s*(?:[a-z][a-z0-9_]{1,14} [^;]*;|bm |am )")
_VARIANTS = ("", "standard", "normal", "chess", "from position", "chess960", "fischerandom")


@dataclass(slots=True)
class Line:
    """One opening. `board` has the moves that led to it, if the list gave any."""

    board: chess.Board
    name: str
    eco: str


@dataclass(slots=True)
class _Entry:
    line: int
    fen: str = chess.STARTING_FEN
    moves: list[str] = field(default_factory=list)
    name: str = ""
    eco: str = ""
    variant: str = ""


def read_book(text: str, *, chess960: bool) -> list[Line]:
    """In the list's order. A refusal says on which line the fault is."""
    text = re.sub(r"\r\n?", "\n", text.replace("\ufeff", "").replace("\x1a", ""))
    entries: list[_Entry] = []
    for entry in _games(text) if _TAG.search(text) else _rows(text):
        if len(entries) == MOST_OPENINGS:
            raise bad(
                _FIELD,
                "a book holds at most {most} openings",
                code="badBook.tooMany",
                most=MOST_OPENINGS,
            )
        entries.append(entry)
    if not entries:
        raise bad(_FIELD, "there is no FEN, EPD or PGN in it", code="badBook.empty")
    return [_played(entry, chess960) for entry in entries]


def _played(entry: _Entry, chess960: bool) -> Line:
    try:
        if entry.variant.lower() not in _VARIANTS:
            raise bad(
                _FIELD, "{name} is not played here", code="badBook.variant", name=entry.variant[:40]
            )
        if len(entry.moves) > LONGEST_OPENING_PLIES:
            raise bad(
                _FIELD,
                "an opening has at most {most} moves",
                code="badBook.tooLong",
                most=LONGEST_OPENING_PLIES // 2,
            )
        board = read_fen(_FIELD, entry.fen, chess960=chess960)
        if entry.moves and entry.fen != chess.STARTING_FEN:
            require_playable(_FIELD, board)
        for move in entry.moves:
            _push(board, move)
        require_playable(_FIELD, board)
    except Refused as refusal:
        raise _on_line(entry.line, refusal) from None
    name = " ".join("".join(c if c.isprintable() else " " for c in entry.name).split())
    eco = entry.eco if re.fullmatch(r"[A-E]\d\d", entry.eco) else ""
    return Line(board, name[:LONGEST_NAME], eco)


def _push(board: chess.Board, written: str) -> None:
    try:
        if board.push_san(written):
            return
    except ValueError:
        pass
    raise bad(
        _FIELD,
        "{move} is not a legal move there, or could mean two",
        code="badBook.move",
        move=written[:20],
    )


def _on_line(number: int, refusal: Refused) -> Refused:
    refusal.args = (f"{refusal} (line {number})",)
    refusal.values["bookLine"] = str(number)
    return refusal


def _games(text: str) -> Iterator[_Entry]:
    first = _TAG.search(text)
    assert first
    # A title may stand above the first tag, but moves there are a fault.
    if not _FIRST_MOVE.search(title := text[: first.start()]):
        text = "\n" * title.count("\n") + text[first.start() :]
    for game in _split(text):
        tags = {tag: value for tag, value in game.tags.items() if value not in ("", "?")}
        name = ": ".join(tags[tag] for tag in ("Opening", "Variation") if tag in tags)
        fen, variant = tags.get("FEN", chess.STARTING_FEN), tags.get("Variant", "")
        yield _Entry(game.line, fen, game.moves, name, tags.get("ECO", ""), variant)


def _split(pgn: str) -> Iterator[GameText]:
    try:
        yield from split_games(pgn, may_lack_result=True)
    except Refused as refusal:
        raise bad(
            _FIELD, "the PGN cannot be read ({detail})", code="badBook.pgn", detail=refusal
        ) from None


def _rows(text: str) -> Iterator[_Entry]:
    """Titles above the first opening, and comments anywhere, are passed over."""
    rows: list[tuple[int, list[str]]] = []
    may_wrap = False
    for number, row in enumerate(map(str.strip, text.split("\n")), 1):
        if not row.strip(',;\t" ') or row.startswith(("#", "//", "%", ";", "```")):
            continue
        has_fen, has_moves = bool(_PIECES.search(row)), bool(_FIRST_MOVE.search(row))
        if may_wrap and _MORE_MOVES.match(row) and not (has_fen or has_moves):
            rows[-1][1].append(row)
        elif has_fen or has_moves or rows or _BARE_MOVES.match(row):
            rows.append((number, [row]))
            may_wrap = has_moves and not has_fen
    return (_row(number, " ".join(parts)) for number, parts in rows)


def _row(number: int, row: str) -> _Entry:
    if (pieces := _PIECES.search(row)) and (fen := _FEN_FIELDS.match(row, pieces.start())):
        before, after = row[: fen.start()], row[fen.end() :]
        if named := _EPD_NAME.search(after):
            after = named[1]
        elif _EPD_OPERATION.match(after):
            after = ""
        return _Entry(number, re.sub("[,;]", " ", fen[0]), name=_name(before) or _name(after))
    if not (moves := _FIRST_MOVE.search(row) or _BARE_MOVES.match(row)):
        raise _unreadable(number, row)
    movetext = row[moves.start() :].rstrip(',;\t" ')
    try:
        [game] = split_games(f'[Event ""] {movetext}', may_lack_result=True)
    except (Refused, ValueError):
        raise _unreadable(number, row) from None
    return _Entry(number, moves=game.moves, name=_name(row[: moves.start()]))


def _unreadable(number: int, row: str) -> Refused:
    fault = bad(_FIELD, "'{text}' is neither a FEN nor moves", code="badBook.line", text=row[:60])
    return _on_line(number, fault)


def _name(text: str) -> str:
    """What stands beside an opening on its line, unless that is only a number."""
    name = text.strip(',;:|-#\t" ')
    return name if any(map(str.isalpha, name)) else ""
