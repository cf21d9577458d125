"""Reads TRF by the columns of FIDE's specification. It shares no logic with the writer."""

from typing import NamedTuple

from pairing.trf import Cell, Line


class Player(NamedTuple):
    number: int
    name: str
    rating: int | None
    points: float
    rank: int
    #: (opponent, colour, result) for each round.
    rounds: list[tuple[int, str, str]]


def read_trf(text, rounds=0):
    """The other records by code, and the players. A blank round reads as a zero-point bye."""
    records, players = {}, []
    for line in text.splitlines():
        if not line.startswith("001"):
            records[line[:3]] = line[4:].strip()
            continue
        line = line.ljust(89 + 10 * rounds)
        cells = [line[start : start + 8] for start in range(91, len(line), 10)]
        turns = [(int(c[:4]), c[5], c[7]) if c.strip() else (0, "-", "Z") for c in cells]
        rating = int(line[48:52]) if line[48:52].strip() else None
        points, rank = float(line[80:84]), int(line[85:89])
        players.append(Player(int(line[4:8]), line[14:47].strip(), rating, points, rank, turns))
    return records, players


def lines(players, rounds):
    return tuple(
        Line(tuple(Cell(r, opponent, c) for opponent, c, r in p.rounds[:rounds]), rating=p.rating)
        for p in players
    )
