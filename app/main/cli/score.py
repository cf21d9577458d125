"""`flambeau score`: an arena's standings from its PGN, with no server."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from arena.errors import Refused
from arena.formats.arena.teams import MAX_LEADERS, TeamRow
from arena.tournament.settings import USUAL_LEADERS

if TYPE_CHECKING:
    from arena.pgn.recount import Recount


def register(cli: typer.Typer) -> None:
    cli.command()(score)


def score(
    games: Annotated[
        Path, typer.Argument(metavar="GAMES.pgn", help="An arena's games, or - for standard input.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line a player.")] = False,
    teams_only: Annotated[bool, typer.Option("--teams", help="Print the teams instead.")] = False,
    leaders: Annotated[
        int, typer.Option(min=1, max=MAX_LEADERS, help="How many players score for a team.")
    ] = USUAL_LEADERS,
) -> None:
    """Work out an arena's standings from its PGN, Flambeau's or Lichess's."""
    from arena.pgn.recount import recount
    from arena.pgn.syntax import decode

    try:
        counted = recount(
            decode(sys.stdin.buffer.read() if str(games) == "-" else games.read_bytes())
        )
    except OSError as error:
        raise Refused(f"cannot read {games}: {error.strerror}") from None
    except Refused as refusal:
        raise Refused(f"{games}: {refusal}", code=refusal.code) from None
    rows = [_row(counted, name) for name in counted.standings.names()]
    teams = [_team_row(*ranked) for ranked in enumerate(counted.ranked_teams(leaders), 1)]
    if teams_only and not teams:
        raise Refused(f"{games}: no game has a WhiteTeam or BlackTeam tag")
    if as_json:
        typer.echo("\n".join(json.dumps(row) for row in (teams if teams_only else rows)))
    else:
        if teams:
            _print_teams(teams)
        if not teams_only:
            typer.echo("\n" if teams else "", nl=False)
            _print_table(rows)
    for note in counted.notes:
        typer.echo(note, err=True)


def _row(counted: "Recount", name: str) -> dict[str, Any]:
    """A row of Lichess's results, which leaves out what a player does not have."""
    standings, player = counted.standings, counted.players[name]
    sheet = standings.sheet(name)
    row = {
        "rank": standings.rank(name),
        "score": sheet.total,
        "rating": standings.rating(name),
        "username": name,
        "title": "BOT" if player.bot else None,
        "performance": sheet.performance,
        "team": player.team,
        "sheet": {"scores": sheet.digits},
    }
    return {key: value for key, value in row.items() if value is not None}


def _team_row(rank: int, row: TeamRow) -> dict[str, Any]:
    return {
        "rank": rank,
        "id": row.team,
        "score": row.score,
        "performance": row.performance,
        "nbPlayers": row.players,
        "players": [{"username": leader.name, "score": leader.score} for leader in row.leaders],
    }


def _print_teams(teams: list[dict[str, Any]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(
        Column("Rank", justify="right"),
        Column("Team", overflow="fold"),
        Column("Score", justify="right"),
        Column("Performance", justify="right"),
        Column("Leaders", overflow="fold"),
        box=None,
    )
    for team in teams:
        leaders = ", ".join(f"{p['username']} {p['score']}" for p in team["players"])
        table.add_row(*(str(team[key]) for key in ("rank", "id", "score", "performance")), leaders)
    Console(markup=False, emoji=False, highlight=False).print(table)


def _print_table(rows: list[dict[str, Any]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(
        Column("Rank", justify="right"),
        Column("Player", overflow="fold"),
        Column("Score", justify="right"),
        Column("Performance", justify="right"),
        Column("Games, oldest first", overflow="fold"),
        box=None,
    )
    for row in rows:
        cells = row["rank"], row["username"], row["score"], row.get("performance", "")
        table.add_row(*map(str, cells), row["sheet"]["scores"][::-1])
    Console(markup=False, emoji=False, highlight=False).print(table)
