"""python -m bench.simulation [--seed N] [--faults N] [--plant NAME]. Exits 1 on a violation."""

import argparse
import gc
import sys
import time
from collections import Counter
from contextlib import nullcontext
from itertools import count

from bench.simulation.plants import PLANTS
from bench.simulation.world import World

parser = argparse.ArgumentParser(prog="python -m bench.simulation")
parser.add_argument("--seed", type=int, default=1, help="the first seed")
parser.add_argument("--faults", type=int, help="go on to later seeds until there were this many")
parser.add_argument("--plant", choices=PLANTS, help="put this mistake into the engine")
options = parser.parse_args()

# The usual collector would take a good part of the time.
gc.freeze()
gc.set_threshold(100_000)
faults, games, moves, seconds, began_s = Counter(), 0, 0, 0, time.process_time()
with PLANTS.get(options.plant, nullcontext)():
    for seed in count(options.seed):
        outcome = World(seed, **({} if options.faults else {"say": print})).run()
        faults += outcome.faults
        games, moves, seconds = (
            games + outcome.games,
            moves + outcome.moves,
            seconds + outcome.seconds,
        )
        if seed % 10 == 0:
            print(f"Seed {seed}: {faults.total()} faults so far", flush=True)
        if outcome.violations or faults.total() >= (options.faults or 0):
            break

print(f"Seeds {options.seed} to {seed}: {games} games and {moves} moves in {seconds:.0f} virtual s")
print(f"{faults.total()} faults: " + ", ".join(f"{n} {name}" for name, n in faults.most_common()))
print(f"The last run's digest is {outcome.digest[:16]}. CPU: {time.process_time() - began_s:.0f} s")
for violation in outcome.violations:
    print(f"FAIL {violation}\nReplay it with: python -m bench.simulation --seed {seed}")
sys.exit(bool(outcome.violations))
