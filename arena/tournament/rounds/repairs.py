"""Mending the last round before it has results: unpairing it, or in a hall, swapping players."""

from collections.abc import Iterable

from arena.errors import Refused
from arena.tournament.events import Fact
from arena.tournament.fixtures.hall import fixtures_of
from arena.tournament.fixtures.slots import Fixture
from arena.tournament.rounds.events import Bye, Swapped, Unpaired
from arena.tournament.rounds.sheet import Round
from arena.tournament.rounds.table import Table


def unpair(table: Table, now_ms: int, *, by: str, reason: str) -> list[Fact]:
    _require_no_result(_last_round(table).boards)
    return [Unpaired(len(table.rounds), by, reason, now_ms)]


def swap(table: Table, one: str, other: str, now_ms: int, *, by: str, reason: str) -> list[Fact]:
    """One of the two may have no game in the round, and then takes the other's."""
    fixtures_of(table.tournament)
    round = _last_round(table)
    turns = [round.of_player(name) for name in (one, other)]
    boards = [turn for turn in turns if not isinstance(turn, Bye)]
    if one == other or not boards:
        raise Refused("Name two players, at least one of whom has a game", code="badSwap")
    if table.is_round_robin and turns[0] is not turns[1]:
        raise Refused("In a round robin only colours can be swapped", code="badSwap.roundRobin")
    for name, turn in zip((one, other), turns, strict=True):
        if isinstance(turn, Bye) and table.excuse(name):
            raise Refused("{name} has withdrawn, or has not paid", code="badSwap.absent", name=name)
    _require_no_result(boards)
    return [Swapped(len(table.rounds), one, other, by, reason, now_ms)]


def _last_round(table: Table) -> Round:
    table.tournament.require_open()
    if not table.rounds:
        raise Refused("No round has been paired", code="noSuchRound.none")
    return table.rounds[-1]


def _require_no_result(boards: Iterable[Fixture]) -> None:
    for board in boards:
        if board.has_result:
            raise Refused(
                "{white} against {black} already has a result",
                code="hasResult",
                white=board.slot.white,
                black=board.slot.black,
            )
