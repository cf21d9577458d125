"""`flambeau backup` and `flambeau restore`."""

import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from app.main.cli.user import DatabaseUrl, DataDir

RedisUrl = Annotated[str | None, typer.Option(help="The server's Redis, if it was given one.")]


def register(cli: typer.Typer) -> None:
    cli.command()(backup)
    cli.command()(restore)


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Save accounts, ratings, and live and finished events. The server may be running."""
    from app.main.backup import site
    from app.platform.settings import Settings

    settings = Settings(data_dir=data_dir, redis_url=redis_url, database_url=database_url)
    _unwind_when_stopped("stopped; no backup was made")
    count = site.back_up(settings, file)
    print(f"Saved {file}: all records, and {count} live event{'' if count == 1 else 's'}")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace existing data, after backing it up.")
    ] = False,
) -> None:
    """Bring a backup back, with every server stopped. The time since is charged to nobody."""
    from app.main.backup import site
    from app.platform.settings import Settings

    settings = Settings(data_dir=data_dir, redis_url=redis_url, database_url=database_url)
    _unwind_when_stopped("stopped; run the restore again, with --replace")
    restored = site.restore(settings, file, replace=replace)
    if restored.replaced:
        print(f"What was here before is in {restored.replaced}")
    made = datetime.fromtimestamp(restored.made_ms / 1000, UTC)
    print(f"Restored the backup of {made:%Y-%m-%d %H:%M} UTC. Play resumes when a server starts")


def _unwind_when_stopped(message: str) -> None:
    """SIGTERM must leave neither a partial file nor a Redis that we started."""
    from app.main.processes.process import on_stop_signal

    on_stop_signal(lambda: sys.exit(f"flambeau: {message}"))
