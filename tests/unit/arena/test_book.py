import pytest

from arena.book import MOST_OPENINGS, read_book
from arena.errors import Refused

A = "rnbqkbnr/pppp1ppp/8/4p3/4PP2/8/PPPP2PP/RNBQKBNR b KQkq -"
B = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -"


def read(text):
    return read_book(text, chess960=False)


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}",
        f"\ufeffOur openings\r\n\r\n# sharp\r\n{A} 0 2\r\n,,\r\n  {B} 0 2 \r\n\x1a",
        f"{A} bm exf4; hmvc 0;\r{B} ;D1 30",
        f'fen\n"{A} 0 2"\n"{B} 0 2"',
        f"{A.replace(' ', ';')}\n{B.replace(' ', chr(9))}",
        f"1\t{A}\n2\t{B.replace(' ', '_')}",
        "1. e4 e5 2. f4\n1.e4 c5",
        "1. e4 e5\n2. f4 *\n\n1. e4 {best} c5 (1... e5) *",
        "e4 e5 f4\ne2e4 c7c5",
        '[Event "?"]\n\n1. e4 e5 2. f4 *\n\n[Event "?"]\n1. e4 c5',
        f'My book\n\n[FEN "{A} 0 2"]\n[SetUp "1"]\n\n*\n[Result "1-0"]\n\n1. e4 c5 $1 1-0',
    ],
)
def test_a_book_reads_the_same_however_it_was_saved(text):
    assert [line.board.epd() for line in read(text)] == [A, B]


@pytest.mark.parametrize(
    "text",
    [
        f'{A} bm exf4; id "Gambit du roi";',
        f"Gambit du roi,{A} 0 2",
        f"{A} 0 2;Gambit du roi",
        f"{A}\tGambit du roi",
        "Gambit du roi: 1. e4 e5 2. f4",
        '[Opening "Gambit du roi"]\n1. e4 e5 2. f4 *',
    ],
)
def test_an_opening_keeps_the_name_beside_it(text):
    assert [(line.name, line.board.epd()) for line in read(text)] == [("Gambit du roi", A)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{A}\n\n{B[1:]}", r"is not a FEN.*\(line 3\)"),
        (f"{A[9:]}\n{B}", r"is not a FEN.*\(line 1\)"),
        (f"{A}\nThe Sicilian", r"neither a FEN nor moves \(line 2\)"),
        ("1. e4 e5\n1. e4 e4", r"e4 is not a legal move.*\(line 2\)"),
        ("1. e4 e5\n1. e5", r"e5 is not a legal move.*\(line 2\)"),
        ("1. f3 e5 2. g4 Qh4#", r"checkmate \(line 1\)"),
        ('[Variant "Atomic"]\n1. e4 *', "Atomic is not played here"),
        ('[Event "?"]\n1. e4 (1. d4', "never closed"),
        ("Nothing yet", "no FEN, EPD or PGN"),
        pytest.param(f"{A}\n" * (MOST_OPENINGS + 1), "at most 1000", id="too many"),
    ],
)
def test_a_fault_is_named_with_its_line(text, said):
    with pytest.raises(Refused, match=said):
        read(text)
