"""The names of openings.

The lines are those of Open Chess Naming (the package `ocn-chess`, CC BY 4.0), under the names and
codes that it quotes from Lichess's list of openings (CC0).
"""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import islice

import chess

from app.features.games.schemas import Opening
from arena.game.start import Start, Variant

#: No named line is longer.
_DEEPEST_PLY = 40
_AS_BITS = str.maketrans(
    dict.fromkeys("pnbrqkPNBRQK", "1") | {str(gap): "0" * gap for gap in range(1, 9)}
)


def load() -> None:
    """It takes a tenth of a second, for which no move should wait."""
    _occupancies()
    _by_name()


def opening_of(start: Start, moves: Sequence[str]) -> Opening | None:
    """The last named position that the game passed through, by whatever order of moves."""
    found = Opening(start.eco, start.name, 0) if start.name else None
    if start.variant is Variant.CHESS960:
        return found
    board = start.board()
    for ply, uci in enumerate(moves[:_DEEPEST_PLY], 1):
        board.push(chess.Move.from_uci(uci))
        if named := _named(board):
            found = Opening(named.eco, named.name, ply)
    return found


def named_start(board: chess.Board, name: str = "", eco: str = "") -> Start:
    """The start at `board`. What is not given comes from the last named position on the way."""
    earlier = board.copy()
    while not (named := _named(earlier)) and earlier.move_stack:
        earlier.pop()
    return (
        Start.of(board, name or named.name, eco or named.eco)
        if named
        else Start.of(board, name, eco)
    )


def search(term: str, most: int) -> list[Start]:
    """Those whose code or name has every word, the broadest first."""
    words = _folded(term).split()
    found = (start for text, start in _by_name() if all(word in text for word in words))
    return list(islice(found, most))


def _named(board: chess.Board) -> Start | None:
    """Writing out a position is slow, and few have their pieces where a named one has."""
    if board.chess960 or board.occupied not in _occupancies():
        return None
    return _by_position().get(board.epd())


@cache
def _by_position() -> dict[str, Start]:
    names = {
        row["ocn1"]: (row["lichess_name"], row["lichess_eco"])
        for row in _rows("ocn-1.lichess-xref.tsv")
        if row["match_kind"] == "exact"
    }
    return {
        row["fen_key"]: Start(Variant.FROM_POSITION, row["fen"], *names[row["ocn1"]])
        for row in _rows("ocn-1.positions.tsv")
        if row["ocn1"] in names
    }


@cache
def _occupancies() -> frozenset[int]:
    boards = (epd.partition(" ")[0].translate(_AS_BITS).split("/") for epd in _by_position())
    return frozenset(int("".join(rank[::-1] for rank in ranks), 2) for ranks in boards)


@cache
def _by_name() -> list[tuple[str, Start]]:
    """Of the positions that share a name, the earliest."""

    def breadth(start: Start) -> tuple[int, int, str]:
        return len(re.findall("[:,]", start.name)), int(start.fen.split()[-1]), start.name

    first: dict[str, Start] = {}
    for start in sorted(_by_position().values(), key=breadth):
        first.setdefault(start.name, start)
    return [(_folded(f"{start.eco} {start.name}"), start) for start in first.values()]


def _folded(text: str) -> str:
    """Without case, accents or apostrophes."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("defence", "defense"))
    return re.sub(r"[^\w ]", "", plain)


def _rows(table: str) -> Iterator[dict[str, str]]:
    with (files("ocn") / "data" / table).open(encoding="utf-8") as lines:
        yield from csv.DictReader(lines, delimiter="\t")
