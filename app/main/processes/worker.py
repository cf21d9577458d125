"""One of several processes of a server. The supervisor passes the socket and a line to itself."""

import asyncio
import json
import os
import socket
import sys
import threading
from contextlib import suppress

from app.main.processes.collector import take_over_collecting
from app.main.processes.log_format import configure_logging
from app.main.processes.process import run_until_stopped
from app.platform.settings import Settings
from arena.errors import Refused


def main(listener_descriptor: int, line: int) -> None:
    with os.fdopen(line, "rb", closefd=False) as incoming:
        received = incoming.readline()
    if not received:
        return
    order = json.loads(received)
    threading.Thread(target=_die_with_supervisor, args=[line], daemon=True).start()
    listener = socket.socket(fileno=listener_descriptor)
    listener.set_inheritable(False)
    os.set_inheritable(line, False)

    take_over_collecting()
    # The slow import comes after the watch on the supervisor has begun.
    from app.main.processes.web_server import web_server

    def report(**fields: str | None) -> None:
        with suppress(ConnectionError):
            os.write(line, json.dumps(fields).encode() + b"\n")

    async def work() -> None:
        settings = Settings(**order["settings"])
        async with web_server(settings, listener, first=order["first"]) as admin_path:
            report(admin_path=admin_path)
            await asyncio.Future()

    configure_logging(order["settings"]["log_format"])
    try:
        run_until_stopped(work)
    except Refused as refusal:
        report(refused=str(refusal))


def _die_with_supervisor(line: int) -> None:
    # No draining: all that was acknowledged is stored, and the next server needs the port now.
    with suppress(ConnectionError):
        os.read(line, 1)
    os._exit(1)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
