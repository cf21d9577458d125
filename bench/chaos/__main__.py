"""python -m bench.chaos [--seed N] [--players N] [--faults N]"""

import argparse
import asyncio
import signal
import sys
import time
from functools import partial
from random import Random

from bench.chaos.run import plan, run
from tests.support.postgres import Postgres

parser = argparse.ArgumentParser(prog="python -m bench.chaos")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--players", type=int, default=100)
parser.add_argument("--faults", type=int, default=50)
options = parser.parse_args()

# Unwind on SIGTERM as on Ctrl-C, so that the servers are stopped.
signal.signal(signal.SIGTERM, signal.default_int_handler)
faults, say = plan(Random(options.seed), options.faults, (0.3, 5)), partial(print, flush=True)
began = time.monotonic()
with Postgres() as postgres:
    report = asyncio.run(run(postgres, faults, players=options.players, seed=options.seed, say=say))
print(f"\nSeed {options.seed}, {options.players} players, two nodes\n{report}")
print(f"It took {time.monotonic() - began:.0f} s")
sys.exit(not report.has_passed)
