"""`flambeau demo`: a server with an arena of house bots always in play."""

import logging
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from arena.errors import Refused

_SHORTEST_MINUTES, _LONGEST_MINUTES = 0.1, 720


def register(cli: typer.Typer) -> None:
    cli.command()(demo)


def demo(
    host: Annotated[
        str | None,
        typer.Option(help="Address to listen on; 0.0.0.0 for all.", show_default="127.0.0.1"),
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="Port to listen on; 0 for any free one.", show_default="8000")
    ] = None,
    data_dir: Annotated[
        Path | None,
        typer.Option(
            help="Where data is kept.", show_default="a folder that is removed at the end"
        ),
    ] = None,
    minutes: Annotated[float, typer.Option(help="The length of each arena.")] = 3,
    once: Annotated[bool, typer.Option("--once", help="Stop after the first winner.")] = False,
) -> None:
    """Run the server with an arena of house bots to watch or join."""
    # Imported late, so that other commands start quickly.
    from app.features.house_bots.player.demo import DemoOver, run_demo
    from app.main.processes import supervisor
    from app.platform.settings import Settings

    if not _SHORTEST_MINUTES <= minutes <= _LONGEST_MINUTES:
        raise Refused(f"Bad --minutes: it should be from {_SHORTEST_MINUTES} to {_LONGEST_MINUTES}")
    settings = Settings(host=host, port=port, data_dir=data_dir)
    # The leaderboard announces starts and finishes itself, and log lines would tear it.
    logging.getLogger("app.features.site.monitor").setLevel(logging.WARNING)
    with ExitStack() as stack, suppress(DemoOver):
        if data_dir is None:
            # The variables may name a real club's folder and stores.
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="flambeau-demo-")))
            settings = settings.but(data_dir=folder.resolve(), redis_url=None, database_url=None)
        supervisor.serve(settings, partial(run_demo, minutes=minutes, once=once))
