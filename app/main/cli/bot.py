"""`flambeau bot` and `flambeau enter`: clients of a running server."""

import re
from typing import Annotated
from urllib.parse import quote

import typer

from arena.errors import Refused
from arena.tournament.ids import is_tournament_id

USUAL_URL = "http://127.0.0.1:8000"

Url = Annotated[str, typer.Option(help="The server's address.")]
Password = Annotated[str | None, typer.Option(help="The tournament's entry code.")]


def register(cli: typer.Typer) -> None:
    cli.command()(bot)
    cli.command()(enter)


def bot(
    engine: Annotated[str, typer.Option(metavar="PATH", help="A UCI engine.")],
    token: Annotated[str, typer.Option(envvar="FLAMBEAU_TOKEN", help="The bot's token.")],
    tournament: Annotated[
        str | None, typer.Option(metavar="ID", help="Its id, or its link. Without it: challenges.")
    ] = None,
    url: Url = USUAL_URL,
    password: Password = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A UCI option. May be repeated.")
    ] = None,
    move_seconds: Annotated[
        float | None, typer.Option(min=0.001, max=3600, help="Think no longer than this a move.")
    ] = None,
    evaluations: Annotated[
        bool, typer.Option("--evaluations", help="Report the engine's scores to spectators.")
    ] = False,
) -> None:
    """Play a UCI engine in a tournament until it ends, or against whoever challenges it."""
    import asyncio

    from app.client import Player
    from app.client.connection import server_url
    from app.client.engine import uci_engine
    from app.client.rest import Rest

    url, tournament = (server_url(url), None) if tournament is None else _locate(url, tournament)
    options = dict(map(_uci_option, option or ()))

    async def play() -> str | None:
        async with (
            Rest(url, token) as rest,
            uci_engine(
                engine, options, move_seconds, report=typer.echo, evaluations=evaluations
            ) as strategy,
        ):
            answering = asyncio.create_task(strategy.answer_challenges(rest, accept=not tournament))
            try:
                return await Player(url, token, tournament, strategy, password=password).run()
            finally:
                answering.cancel()

    winner = asyncio.run(play())
    typer.echo(f"The tournament is over: {winner} won." if winner else "The tournament is over.")


def enter(
    names: Annotated[list[str], typer.Argument(metavar="BOT...", help="The bots' usernames.")],
    token: Annotated[
        str, typer.Option(envvar="FLAMBEAU_TOKEN", help="The organiser's or the owner's token.")
    ],
    tournament: Annotated[str, typer.Option(metavar="ID", help="Its id, or its link.")],
    url: Url = USUAL_URL,
    password: Password = None,
) -> None:
    """Enter bots in a tournament, or bring them back from a pause."""
    import asyncio

    from app.client.rest import Rest

    url, tournament = _locate(url, tournament)

    async def enter_all() -> None:
        async with Rest(url, token) as rest:
            for name in names:
                path = f"/api/tournament/{tournament}/player/{quote(name, safe='')}"
                is_invited = (await rest.post(path, {"password": password}))["invited"]
                waits = f"{name} is invited. Its owner, or its own token, can now enter it."
                typer.echo(waits if is_invited else f"{name} is entered.")

    asyncio.run(enter_all())


def _locate(url: str, tournament: str) -> tuple[str, str]:
    """A tournament's link names its server too."""
    from app.client.connection import server_url

    link = re.fullmatch(r"(.+://.+)/tournament/(\w+).*", tournament)
    url, found = (link[1], link[2]) if link else (url, tournament)
    if not is_tournament_id(found):
        raise Refused(f"{tournament[:80]!r} is neither a tournament's id nor its link")
    return server_url(url), found


def _uci_option(text: str) -> tuple[str, str]:
    name, has_value, value = text.partition("=")
    if not (name.strip() and has_value):
        raise Refused(f"--option takes NAME=VALUE, such as Threads=2, not {text[:60]!r}")
    return name.strip(), value.strip()
