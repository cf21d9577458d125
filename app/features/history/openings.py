"""The name of a game's opening.

The lines are those of Open Chess Naming (the package `ocn-chess`, CC BY 4.0), under the names and
codes that it quotes from Lichess's list of openings (CC0).
"""

import csv
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

import chess

from app.features.history.schemas import Opening

#: No named line is longer.
_DEEPEST_PLY = 40


def opening_of(moves: Sequence[str]) -> Opening | None:
    """The last named position that the game passed through, by whatever order of moves."""
    board, found = chess.Board(), None
    for uci in moves[:_DEEPEST_PLY]:
        board.push(chess.Move.from_uci(uci))
        if named := _by_position().get(board.epd()):
            found = Opening(*named, board.ply())
    return found


@cache
def _by_position() -> dict[str, tuple[str, str]]:
    names = {
        row["ocn1"]: (row["lichess_eco"], row["lichess_name"])
        for row in _rows("ocn-1.lichess-xref.tsv")
        if row["match_kind"] == "exact"
    }
    rows = _rows("ocn-1.positions.tsv")
    return {row["fen_key"]: names[row["ocn1"]] for row in rows if row["ocn1"] in names}


def _rows(table: str) -> Iterator[dict[str, str]]:
    with (files("ocn") / "data" / table).open(encoding="utf-8") as lines:
        yield from csv.DictReader(lines, delimiter="\t")
