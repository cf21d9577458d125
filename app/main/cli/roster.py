"""`flambeau user import`: accounts from a club's spreadsheet."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.main.cli.user import AsJson, DatabaseUrl, DataDir, commands, with_database
from arena.errors import Refused

if TYPE_CHECKING:
    from app.features.roster.importing import Plan
    from app.platform.sql.database import Database


@commands.command("import")
def import_roster(
    file: Annotated[Path, typer.Argument(help="CSV, TSV or xlsx, or - for standard input.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show it, and store nothing.")] = False,
    link: Annotated[
        bool, typer.Option("--link", help="Let a Username column name accounts that exist.")
    ] = False,
    encoding: Annotated[str | None, typer.Option(help="If it is not Unicode or Western.")] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(help="What a column is, by letter or heading: C=club, Dues=paid, D=ignored."),
    ] = None,
    new_fees: Annotated[
        bool, typer.Option("--new-fees", help="Count the Paid column afresh, for a new event.")
    ] = False,
    data_dir: DataDir = None,
    database_url: DatabaseUrl = None,
    as_json: AsJson = False,
) -> None:
    """Make or update an account for each row of a roster, all or none."""
    from msgspec import to_builtins

    from app.engine.cluster.time import ServerTime
    from app.features.roster.importing import BadRoster
    from app.features.roster.reading import MAX_FILE_BYTES
    from app.features.roster.service import Roster, RosterFile
    from app.features.roster.views import brief
    from app.platform.identity.caller import OPERATOR

    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refused(f"cannot read {file}: {error.strerror}") from None
    given = RosterFile(data, encoding, column or [], link, new_fees)

    async def work(database: "Database") -> "Plan":
        roster = Roster(database, ServerTime())
        try:
            return await (roster.preview if dry_run else roster.import_file)(OPERATOR, given)
        except BadRoster as refusal:
            return refusal.plan

    plan = with_database(data_dir, database_url, work)
    if not as_json or plan.problems:
        _print_columns(plan)
    plan.require_sound()
    if as_json:
        typer.echo("\n".join(json.dumps(to_builtins(brief(line.member))) for line in plan.lines))
    else:
        _print_table(plan)
        typer.echo("\nNothing was stored." if dry_run else "\nAn admin can now print their cards.")
    for note in plan.notes:
        typer.echo(note, err=True)


def _print_columns(plan: "Plan") -> None:
    from app.features.roster.reading import printable

    for column in plan.layout:
        if column.heading or column.example:
            heading = printable(column.heading[:60])
            typer.echo(f"Column {column.letter} ({heading}): {column.verdict}", err=True)
    typer.echo("To read a column otherwise, add an option such as --column B=club.\n", err=True)


def _print_table(plan: "Plan") -> None:
    from rich.console import Console
    from rich.table import Column, Table

    headings = "Username", "Name", "Rating", "Source", "Member", "Paid", "Change"
    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=None)
    for line in plan.lines:
        member = line.member
        ticks = ("yes" if tick else "no" for tick in (member.is_member, member.has_unused_tick))
        rating = str(member.rating or "")
        table.add_row(
            member.user.name, member.name, rating, member.rating_source, *ticks, line.change.value
        )
    Console(markup=False, emoji=False, highlight=False).print(table)
