"""`flambeau user`: accounts, straight in the database, whether or not a server is running."""

import json
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

if TYPE_CHECKING:
    from app.features.accounts.service import Accounts
    from app.platform.sql.database import Database

T = TypeVar("T")

DataDir = Annotated[Path | None, typer.Option(help="The server's data folder.")]
DatabaseUrl = Annotated[str | None, typer.Option(help="The server's database, if not in there.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print a line of JSON for each account.")]

commands = typer.Typer(help="Make accounts and sign-in links.", no_args_is_help=True)


def register(cli: typer.Typer) -> None:
    cli.add_typer(commands, name="user")


@commands.command()
def add(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="The usernames.")],
    bot: Annotated[bool, typer.Option("--bot", help="Make bot accounts.")] = False,
    admin: Annotated[bool, typer.Option("--admin", help="Make admins.")] = False,
    arbiter: Annotated[bool, typer.Option("--arbiter", help="Make trusted arbiters.")] = False,
    rating: Annotated[int | None, typer.Option(help="Start every speed at this rating.")] = None,
    data_dir: DataDir = None,
    database_url: DatabaseUrl = None,
    as_json: AsJson = False,
) -> None:
    """Make accounts, all or none. Each gets a token with every scope and a one-time link."""
    from app.platform.identity.user import NewUser

    new = [NewUser(name, bot=bot, admin=admin, arbiter=arbiter, rating=rating) for name in names]
    made = with_accounts(data_dir, database_url, lambda accounts: accounts.enrol(new))
    if admin or arbiter:
        _record(data_dir, database_url, f"user add --{'admin' if admin else 'arbiter'}", names)
    rows = [{"username": m.user.name, "token": m.token, "signInPath": m.sign_in_path} for m in made]
    _show(rows, as_json=as_json)


@commands.command()
def link(
    name: Annotated[str, typer.Argument(help="The username.")],
    data_dir: DataDir = None,
    database_url: DatabaseUrl = None,
    as_json: AsJson = False,
) -> None:
    """Make a fresh one-time sign-in link for an account."""
    from app.platform.identity.caller import OPERATOR

    user, path = with_accounts(
        data_dir, database_url, lambda accounts: accounts.sign_in_link(OPERATOR, name, reset=False)
    )
    _record(data_dir, database_url, "user link", [name])
    _show([{"username": user.name, "signInPath": path}], as_json=as_json)


def with_accounts(
    data_dir: Path | None, database_url: str | None, work: Callable[["Accounts"], Awaitable[T]]
) -> T:
    from app.features.accounts.service import Accounts

    return with_database(data_dir, database_url, lambda database: work(Accounts(database)))


def with_database(
    data_dir: Path | None, database_url: str | None, work: Callable[["Database"], Awaitable[T]]
) -> T:
    import asyncio

    from app.platform.settings import Settings
    from app.platform.sql.database import Database

    async def run() -> T:
        database = Database(
            Settings(data_dir=data_dir, database_url=database_url).sql_url, timeout_s=30
        )
        await database.open()
        try:
            return await work(database)
        finally:
            await database.close()

    return asyncio.run(run())


def _record(data_dir: Path | None, database_url: str | None, action: str, names: list[str]) -> None:
    from app.features.audit.store import AuditLine, add_lines
    from app.platform.identity.powers import Power

    at = time.time_ns() // 1_000_000
    lines = [
        AuditLine(at=at, power=Power.ADMIN, action=action, user=name.lower(), details={})
        for name in names
    ]
    with_database(data_dir, database_url, lambda d: d.write(lambda c: add_lines(c, lines)))


def _show(rows: list[dict[str, str]], *, as_json: bool) -> None:
    if as_json:
        print("\n".join(map(json.dumps, rows)))
        return
    # Plain columns: a secret that is folded or shortened to fit the terminal cannot be copied.
    headings = {"username": "Username", "token": "Token", "signInPath": "Sign-in path"}
    widths = {key: max(len(row[key]) for row in [headings, *rows]) for key in rows[0]}
    for row in [headings, *rows]:
        print("  ".join(row[key].ljust(width) for key, width in widths.items()).rstrip())
    print("\nA sign-in path goes after the server's address, and works once within 30 days.")
