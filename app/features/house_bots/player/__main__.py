"""The process in which house bots think. It ends when the server's end of its input closes."""

import os
import signal
import sys

#: Low enough that the server always comes first, yet a busy machine still lets the bots move.
_NICENESS = 10

if __name__ == "__main__":
    # Ctrl-C reaches the whole process group, and the server stops us in its own time.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(_NICENESS)

    from app.features.house_bots.player import bot_pool as pool

    pool.main(sys.argv[1])
