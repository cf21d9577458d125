"""What a report file becomes: a tournament's settings, and the first facts of its log."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime, time
from itertools import cycle, islice
from math import ceil, comb
from typing import Any
from zoneinfo import ZoneInfo

from app.features.imports.report import VERDICTS, Board, Report
from arena.errors import Refused
from arena.formats.round_robin.options import RoundRobinOptions
from arena.formats.swiss.events import ByeAsked
from arena.tournament.events import Fact, Withdrew
from arena.tournament.fixtures.slots import Slot
from arena.tournament.rounds.events import Bye, Imported, RoundPaired
from arena.tournament.settings import TournamentSettings
from clocks.time_control import TimeControl
from pairing.round_robin import berger_rounds

USUAL_CONTROL = TimeControl(90 * 60_000, 30_000)

_MOST_IN_A_ROUND_ROBIN = RoundRobinOptions().most_players
_BYES = {1.0: Bye.PAIRING, 0.5: Bye.REQUESTED, 0.0: Bye.ABSENT}


def planned_rounds(report: Report, asked: int | None) -> int:
    return max(asked or report.planned, len(report.rounds), 1)


def fields_for(report: Report, planned: int) -> dict[str, Any]:
    """As in a request that creates it."""
    control = report.time_control or USUAL_CONTROL
    fields = {
        "name": report.name[:80] or None,
        "overTheBoard": True,
        "clockTime": control.initial_ms / 60_000,
        "clockIncrement": control.increment_ms / 1000,
    }
    if size := _round_robin_field(report):
        games = ceil(planned / (size - 1 + size % 2))
        if _is_whole(games):
            return fields | {"system": "roundRobin", "gamesPerPairing": games}
    if report.is_round_robin and not report.is_over(planned):
        raise Refused(
            "This round robin does not follow Berger's tables, so it cannot be carried on",
            code="badTrf.notBerger",
        )
    return fields | {"system": "swiss", "nbRounds": planned, "accelerated": report.is_accelerated}


def dated(settings: TournamentSettings, report: Report, now_ms: int) -> TournamentSettings:
    """A file has days and no hours, so each day is taken at noon."""
    starts = report.starts or next(filter(None, report.round_dates), None)
    return replace(settings, starts_ms=_noon(starts, settings) if starts else now_ms)


def with_families(
    settings: TournamentSettings, report: Report, names: Mapping[int, str]
) -> TournamentSettings:
    if settings.system != "swiss":
        return settings
    groups = tuple(tuple(names[n].lower() for n in group if n in names) for group in report.apart)
    return replace(settings, options=replace(settings.options, forbidden=groups))


def facts(
    report: Report, settings: TournamentSettings, names: Mapping[int, str], by: str, now_ms: int
) -> Iterator[Fact]:
    """They follow the entries."""
    rounds = [_round(report, n, settings, names) for n in range(1, len(report.rounds) + 1)]
    letters = {
        slot.id: board.letters
        for round, paired in enumerate(rounds, 1)
        for slot, board in zip(paired.slots, _in_order(report, round), strict=True)
    }
    ranks = {names[number]: player.rank for number, player in report.players.items() if player.rank}
    yield Imported(
        rounds=tuple(rounds),
        results={slot: v for slot, each in letters.items() if (v := VERDICTS[each])},
        unplayed=tuple(slot for slot, each in letters.items() if each.isalpha()),
        ranks=ranks if len(ranks) == len(names) else {},
        ends_ms=_noon(report.ends, settings) if report.ends else None,
        arbiter=report.arbiter,
        at_ms=now_ms,
    )
    for number, player in report.players.items() if settings.system == "swiss" else ():
        for round, cell in enumerate(player.cells[len(rounds) :], len(rounds) + 1):
            if cell.result == "H" and round <= settings.options.count:
                yield ByeAsked(names[number], round, True, by, now_ms)
            elif (
                cell.result == "Z" and rounds and round == len(rounds) + 1 <= settings.options.count
            ):
                yield Withdrew(names[number], now_ms, by_organiser=True)


def _round(
    report: Report, round: int, settings: TournamentSettings, names: Mapping[int, str]
) -> RoundPaired:
    # Results that are still to come can be rated. The others have been, where they were played.
    slots = tuple(
        Slot(
            f"{round}.{place}",
            names[board.white],
            names[board.black],
            settings.time_control,
            settings.rated and not board.letters.strip(),
            str(round),
        )
        for place, board in enumerate(_in_order(report, round), 1)
    )
    field = list(report.players)[
        : _round_robin_field(report) if settings.system != "swiss" else None
    ]
    cells = {number: report.cell(number, round) for number in report.players}
    byes = {names[n]: _BYES[cell.points] for n, cell in cells.items() if not cell.opponent}
    if settings.system != "swiss":
        byes |= {names[n]: Bye.REST for n in field if byes.get(names[n]) is Bye.ABSENT}
    day = report.round_dates[round - 1] if round <= len(report.round_dates) else None
    return RoundPaired(
        slots,
        byes,
        tuple((names[number], report.players[number].rating) for number in field),
        _noon(day, settings) if day else settings.starts_ms,
        _is_top_seed_white(report),
    )


def _in_order(report: Report, round: int) -> list[Board]:
    """A file has no board numbers, so the leaders come first."""

    def place(board: Board) -> tuple[float, float, int]:
        numbers = (board.white, board.black)
        scores = [sum(c.points for c in report.players[n].cells[: round - 1]) for n in numbers]
        return -max(scores), -sum(scores), min(numbers)

    return sorted(report.rounds[round - 1], key=place)


def _is_top_seed_white(report: Report) -> bool:
    if report.top_seed_white is not None:
        return report.top_seed_white
    first = _in_order(report, 1)[:1]
    return all(board.white < board.black for board in first)


def _round_robin_field(report: Report) -> int:
    """How many of its first players are in a round robin that we can carry on; 0 if none are."""
    numbers = {number: place for place, number in enumerate(report.players, 1)}
    played = [{frozenset((numbers[b.white], numbers[b.black])) for b in r} for r in report.rounds]
    count, met = len(numbers), Counter(pair for round in played for pair in round)
    # Once every round is paired, their order no longer matters.
    if report.is_round_robin and count <= _MOST_IN_A_ROUND_ROBIN and len(met) == comb(count, 2):
        games = {len(played) / (count - 1 + count % 2), *met.values()}
        if len(games) == 1 and _is_whole(games.pop()):
            return count
    for size in range(min(count, _MOST_IN_A_ROUND_ROBIN) if report.is_round_robin else 0, 1, -1):
        tables = [set(map(frozenset, boards)) for boards in berger_rounds(size, double=True)]
        singles = [set(map(frozenset, boards)) for boards in berger_rounds(size, double=False)]
        if played in (list(islice(cycle(tables), len(played))), singles[: len(played)]):
            return size
    return 0


def _is_whole(games_per_pairing: float) -> bool:
    return games_per_pairing == 1 or games_per_pairing % 2 == 0


def _noon(day: date, settings: TournamentSettings) -> int:
    return int(datetime.combine(day, time(12), ZoneInfo(settings.time_zone)).timestamp()) * 1000
