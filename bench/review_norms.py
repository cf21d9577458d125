"""python -m bench.review_norms GAMES.pgn: measures what ratings predict, for the review.

It takes people's rated games with clocks, and prints the figures of `arena/review/unusual.py`.
"""

import argparse
from pathlib import Path
from random import Random
from statistics import fmean, linear_regression, pstdev

import chess.engine
import chess.pgn

from app.features.review.analyst import looks_at
from app.features.review.engine import find_engine
from arena.review.moves import Played, Tally, judge

parser = argparse.ArgumentParser(prog="python -m bench.review_norms")
parser.add_argument("pgn", type=Path)
parser.add_argument("--games", type=int, default=120)
options = parser.parse_args()

sides = []
with options.pgn.open() as file, chess.engine.SimpleEngine.popen_uci(find_engine(None)) as engine:
    starts = [0]
    while chess.pgn.skip_game(file):
        starts.append(file.tell())
    for start in Random(0).sample(starts[:-1], options.games):
        file.seek(start)
        game = chess.pgn.read_game(file)
        nodes = list(game.mainline())
        clocks = [node.clock() for node in nodes]
        thinks = [
            None,
            None,
            *(round(1000 * (a - b)) for a, b in zip(clocks, clocks[2:], strict=False)),
        ]
        moves = [Played(n.move.uci(), ms, False) for n, ms in zip(nodes, thinks, strict=False)]
        judged = judge(moves, looks_at(engine, game.board(), [move.uci for move in moves]))
        for first, tag in enumerate(("WhiteElo", "BlackElo")):
            sides.append((int(game.headers[tag]), Tally.of(judged[first::2])))

print(f"{len(sides)} sides, rated {min(r for r, _ in sides)} to {max(r for r, _ in sides)}")
for name, figure in {
    "accuracy": lambda t: t.accuracy / t.graded if t.graded >= 10 else None,
    "agreement": lambda t: 100 * t.agreed / t.choices if t.choices >= 10 else None,
    "time spread": lambda t: t.time_spread,
}.items():
    points = [(rating - 1500, value) for rating, t in sides if (value := figure(t)) is not None]
    slope, at_1500 = linear_regression(*zip(*points, strict=True))
    spread = pstdev(value - at_1500 - slope * above for above, value in points)
    print(
        f"{name}: {at_1500:.2f} at 1500, {100 * slope:.2f} more for each 100;"
        f" one game's deviation {spread:.2f}; mean {fmean(v for _, v in points):.2f}"
    )
print(f"Moves a side: {fmean(t.moves for _, t in sides):.0f}")
