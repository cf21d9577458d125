"""A variant, a position or a book as a request gives it, read into a `Setup`."""

from app.features.games.openings import named_start
from arena.book import read_book
from arena.errors import bad
from arena.game.fen import read_fen, require_playable
from arena.game.start import USUAL, Start, Variant

LONGEST_FEN = 200
LONGEST_BOOK = 500_000


def is_chess960(variant: str) -> bool:
    if variant not in ("", *Variant):
        raise bad(
            "variant",
            "only standard chess and Chess960 are played here",
            code="badField.variant",
        )
    return variant == Variant.CHESS960


def given_position(field: str, fen: str, *, chess960: bool) -> tuple[Start, ...]:
    """A book of one, or none for the usual start."""
    if fen.strip() in ("", "startpos"):
        return ()
    board = read_fen(field, fen, chess960=chess960)
    require_playable(field, board)
    return () if (start := named_start(board)) == USUAL else (start,)


def given_book(text: str, *, chess960: bool) -> tuple[Start, ...]:
    """A long one takes seconds, so call this off the event loop."""
    lines = read_book(text, chess960=chess960) if text.strip() else []
    return tuple(named_start(line.board, line.name, line.eco) for line in lines)
