"""`flambeau watch`: a live leaderboard in the terminal."""

from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from arena.errors import Refused

if TYPE_CHECKING:
    from app.client.rest import Rest


def register(cli: typer.Typer) -> None:
    cli.command()(watch)


def watch(
    tournament: Annotated[
        str | None, typer.Argument(help="Its id or its link.", show_default="the largest in play")
    ] = None,
    url: Annotated[
        str | None, typer.Option(help="The server.", show_default="http://127.0.0.1:8000")
    ] = None,
    token: Annotated[
        str | None, typer.Option(envvar="FLAMBEAU_TOKEN", help="For a private tournament.")
    ] = None,
) -> None:
    """Follow a tournament's leaderboard until it has a winner."""
    # Imported late, so that other commands start quickly.
    import asyncio

    from app.client.connection import server_url
    from app.client.terminal import printable
    from app.platform.settings import Settings
    from arena.tournament.ids import is_tournament_id

    if tournament and "://" in tournament:
        url = server_url(tournament)
        path = urlsplit(tournament).path
        tournament = path.partition("/tournament/")[2].partition("/")[0] or path.strip("/")
    if tournament and not is_tournament_id(tournament):
        raise Refused(f"{tournament[:80]!r} is neither a tournament's id nor its link")
    try:
        asyncio.run(_watch(server_url(url or Settings().local_url), tournament, token))
    except Refused as refusal:
        is_hidden = refusal.code == "noSuchTournament" and not token
        raise Refused(printable(refusal) + ". A private one needs --token" * is_hidden) from None


async def _watch(url: str, tournament: str | None, token: str | None) -> None:
    from app.client import Connection
    from app.client.rest import Rest
    from app.client.scoreboard import Scoreboard
    from app.client.terminal import show

    if not tournament:
        async with Rest(url, token) as rest:
            tournament = await _most_interesting(rest)
    await show(Scoreboard(Connection(url, token), tournament, f"{url}/tournament/{tournament}"))


async def _most_interesting(rest: "Rest") -> str:
    """The largest in play, or else the next to start, or else the last to finish."""
    lists = await rest.get("/api/tournament")
    started = sorted(lists.get("started", []), key=lambda line: -line["nbPlayers"])
    for line in (*started, *lists.get("created", []), *lists.get("finished", [])):
        return str(line["id"])
    raise Refused("This server has no tournament to watch yet")
