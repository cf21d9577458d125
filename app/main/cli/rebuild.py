"""`flambeau rebuild`."""

from functools import partial

import typer

from app.main.cli.user import DatabaseUrl, DataDir
from arena.errors import Refused


def register(cli: typer.Typer) -> None:
    cli.command()(rebuild)


def rebuild(data_dir: DataDir = None, database_url: DatabaseUrl = None) -> None:
    """Make lists, histories and counts again from the archived logs. The server may be running."""
    import asyncio

    from app.main.rebuilding import rebuild_history
    from app.platform.settings import Settings
    from app.platform.sql import dialects

    url = Settings(data_dir=data_dir, database_url=database_url).sql_url
    dialects.require_file(dialects.parse_url(url))
    if unreadable := asyncio.run(rebuild_history(url, partial(print, flush=True), anew=True)):
        raise Refused(
            f"All is rebuilt but these, whose logs cannot be read: {' '.join(unreadable)}"
        )
    print("The history is rebuilt")
