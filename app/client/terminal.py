"""A scoreboard in the terminal: redrawn in place, or as plain lines for a file or a pipe."""

import asyncio
from contextlib import aclosing

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Column, Table
from rich.text import Text

from app.client.connection import Frame
from app.client.scoreboard import Scoreboard

_LINES_AROUND_THE_TABLE = 12
_TOP_GAMES = 3
_LEADERS_IN_A_LINE = 10
_SHEET_GAMES = 20
_POINT_STYLES = {"0": "dim", "1": "", "2": "green", "3": "green"}
_FLAME = "🔥"


def printable(text: object) -> str:
    """Nothing that a terminal would take for a command."""
    return "".join(each if each.isprintable() else " " for each in str(text))


async def show(board: Scoreboard) -> None:
    """Until the winner is announced. Threads do the writing, as a terminal may stop reading."""
    console = Console(markup=False, emoji=False, highlight=False)
    if console.is_terminal and not console.is_dumb_terminal:
        await _redraw(board, console)
    else:
        await _print_lines(board, console)
    await _say(console, _verdict(board), "bold")


async def _redraw(board: Scoreboard, console: Console) -> None:
    async with aclosing(board.changes()) as changes:
        await anext(changes)
        with Live(
            console=console, get_renderable=lambda: draw(board, console), refresh_per_second=3
        ):
            async for _ in changes:
                pass


async def _print_lines(board: Scoreboard, console: Console) -> None:
    said = None
    async with aclosing(board.changes()) as changes:
        async for _ in changes:
            if said is None:
                await _say(console, f"{_title(board.head)}\n{_invitation(board)}")
            leaders = ", ".join(
                f"{row['rank']}. {row['name']} {row['score']}{' (streak)' * _is_on_fire(row)}"
                for row in board.players[:_LEADERS_IN_A_LINE]
            )
            # The last `tournament` frame comes just before the standings that go with it.
            if board.head["isFinished"] and not board.is_final:
                continue
            if (news := (leaders, board.is_connected, board.is_final)) != said:
                said = news
                await _say(console, printable(f"[{_status(board)}] {leaders or 'No players'}"))


async def _say(console: Console, text: str, style: str = "") -> None:
    safe = text.encode(console.encoding, "replace").decode(console.encoding)
    await asyncio.to_thread(console.print, Text(safe, style), soft_wrap=True)


def draw(board: Scoreboard, console: Console) -> RenderableType:
    head = board.head
    rows = board.players[: max(3, console.height - _LINES_AROUND_THE_TABLE)]
    flame = "*" if console.options.ascii_only else _FLAME
    parts: list[RenderableType] = [
        Text.assemble(
            "\n",
            (_title(head), "bold"),
            "  ",
            (_status(board), "bold cyan" if board.is_connected else "bold red"),
        ),
        Text(_invitation(board) + "\n"),
        _table(rows, flame),
    ]
    if (others := head["nbPlayers"] - len(rows)) > 0:
        parts.append(Text(f"and {others} more", "dim"))
    if head["duels"] and not board.is_final:
        parts.append(Text("\nTop games", "bold"))
        parts += [Text(_duel(duel), no_wrap=True) for duel in head["duels"][:_TOP_GAMES]]
    return Group(*parts)


def _table(rows: list[Frame], flame: str) -> Table:
    table = Table(
        Column("#", justify="right", no_wrap=True),
        Column("Player", no_wrap=True),
        Column("Rating", justify="right", style="dim", no_wrap=True),
        Column("Score", justify="right", no_wrap=True),
        Column("", min_width=2),
        Column("Games", overflow="fold"),
        Column("", style="dim"),
        box=None,
        pad_edge=False,
    )
    for row in rows:
        state = "paused" if row.get("withdraw") else "away" if row.get("away") else ""
        table.add_row(
            Text(printable(row["rank"])),
            Text(printable(row["name"])),
            Text(printable(row.get("rating", ""))),
            Text(printable(row["score"]), "bold"),
            Text(flame * _is_on_fire(row)),
            _sheet(row),
            Text("playing" if "gameId" in row else state),
        )
    return table


def _sheet(row: Frame) -> Text:
    """The latest games, oldest first."""
    digits = printable(row.get("sheet", {}).get("scores", ""))[:_SHEET_GAMES][::-1]
    return Text.assemble(*((each, _POINT_STYLES.get(each, "bold dark_orange")) for each in digits))


def _is_on_fire(row: Frame) -> bool:
    return bool(row.get("sheet", {}).get("fire"))


def _duel(duel: Frame) -> str:
    sides = (f"#{side['k']} {side['n']}" if "k" in side else side["n"] for side in duel["p"])
    return printable(" v ".join(sides))


def _title(head: Frame) -> str:
    clock = head["clock"]
    return printable(f"{head['fullName']} ({clock['limit'] / 60:g}+{clock['increment']:g})")


def _invitation(board: Scoreboard) -> str:
    return printable(f"{'Results' if board.is_final else 'Watch or join'}: {board.link}")


def _status(board: Scoreboard) -> str:
    head, now_ms = board.head, board.connection.now_ms()
    if head["isFinished"]:
        return "finished"
    if not board.is_connected:
        return "reconnecting"
    if not head["isStarted"]:
        return f"starts in {_duration(head['startsAt'] - now_ms)}"
    if "finishesAt" in head:
        return f"{_duration(head['finishesAt'] - now_ms)} left"
    return printable(f"round {head['round']}") if head.get("round") else "in play"


def _duration(duration_ms: int) -> str:
    minutes, seconds = divmod(max(0, -(-duration_ms // 1000)), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _verdict(board: Scoreboard) -> str:
    if winner := board.head.get("winner"):
        return printable(f"Winner: {winner['name']}")
    return "The tournament ended with no winner"
