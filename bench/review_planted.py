"""python -m bench.review_planted [--seed N]: where a review ranks two planted cheats among ten."""

import argparse
import time

from tests.support.club import Club
from tests.support.planted import EVERY_MOVE, EVERY_THIRD_MOVE, HONEST, play_league
from tests.support.servers import Server, wait_until

parser = argparse.ArgumentParser(prog="python -m bench.review_planted")
parser.add_argument("--seed", type=int, default=0)
kinds = {EVERY_MOVE: "every move", EVERY_THIRD_MOVE: "every third move", HONEST: "no help"}
field = [EVERY_MOVE, EVERY_THIRD_MOVE, *[HONEST] * 8]

with Server() as server, Club(server) as club:
    organiser = club.person()
    id, names = play_league(club, organiser, field, plies=70, seed=parser.parse_args().seed)
    organiser.post(path := f"/api/tournament/{id}/review")
    wait_until(lambda: time.sleep(1) or organiser.get(path)["isDone"], "the review", 3_600)
    for player in organiser.get(path)["players"]:
        figures = ", ".join(f"{n} {player[n]['value']:.0f}%" for n in ("accuracy", "agreement"))
        print(
            f"{player['unusualness']:5.1f}  {kinds[field[names.index(player['name'])]]}: {figures}"
        )
