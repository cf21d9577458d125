"""`flambeau serve`."""

from pathlib import Path
from typing import Annotated

import typer


def register(cli: typer.Typer) -> None:
    cli.command()(serve)


def serve(
    host: Annotated[
        str | None,
        typer.Option(help="Address to listen on; 0.0.0.0 for all.", show_default="127.0.0.1"),
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="Port to listen on; 0 for any free one.", show_default="8000")
    ] = None,
    data_dir: Annotated[
        Path | None, typer.Option(help="Where data is kept.", show_default="./flambeau-data")
    ] = None,
    redis_url: Annotated[
        str | None,
        typer.Option(help="An outside Redis 7+.", show_default="a private one in the data folder"),
    ] = None,
    database_url: Annotated[
        str | None,
        typer.Option(help="A PostgreSQL database.", show_default="SQLite in the data folder"),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(help="Processes that serve.", show_default="1")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(help="The address that links and QR codes use.")
    ] = None,
) -> None:
    """Run the server. Each flag is also a variable, such as FLAMBEAU_DATA_DIR."""
    # Imported late, so that other commands start quickly.
    from app.main.processes import supervisor
    from app.platform.settings import Settings

    supervisor.serve(
        Settings(
            host=host,
            port=port,
            data_dir=data_dir,
            redis_url=redis_url,
            database_url=database_url,
            workers=workers,
            public_url=public_url,
        )
    )
