"""A tournament in rounds as FIDE's report file."""

from dataclasses import replace

from app.features.tournaments.sight import Sight
from app.transport.steps import Steps, gathered
from arena.tournament.rounds.rounds import Rounds
from arena.tournament.rounds.sheet import numbered, reported_cells
from arena.tournament.rounds.table import Table
from pairing.trf import Line, trf_lines


def trf_steps(rounds: Rounds, sight: Sight) -> Steps[str]:
    """The rounds so far. A playoff is not in it, but for the ranks."""
    tournament, table = rounds.tournament, rounds.table
    settings, finished = tournament.settings, tournament.finished
    numbers = numbered(table.seeds())
    ranks = numbered(list(table.ranks | numbers)) | table.ranks | dict(table.file_ranks)
    imported = table.imported
    ends_ms = finished.at_ms if finished else imported and imported.ends_ms
    arbiter = imported.arbiter if imported and sight.names is not None else ""
    lines = yield from gathered(_line(table, n, numbers, ranks[n], sight) for n in numbers)
    report = replace(
        table.crosstable((), 0, table.planned_rounds),
        lines=tuple(lines),
        ends=settings.local_time(ends_ms).date() if ends_ms else None,
        round_dates=tuple(settings.local_time(r.paired.at_ms).date() for r in table.rounds),
    )
    report = rounds.pairer.with_own_rules(report, list(numbers))
    # Who is kept apart from whom tells of families and schools.
    report = report if sight.fees else replace(report, apart=())
    control = settings.time_control
    more = [
        ("102", arbiter or sight.real_name(tournament.creator) or tournament.creator),
        ("122", f"{control.initial_ms / 60_000:g} min + {control.increment_ms / 1000:g} s a move"),
    ]
    return "".join((yield from gathered(trf_lines(report, settings.name, more))))


def _line(table: Table, name: str, numbers: dict[str, int], rank: int, sight: Sight) -> Line:
    cells = reported_cells(table.rounds, name, numbers)
    line = Line(
        cells, sight.real_name(name) or name, table.fixtures.everyone[name].card.rating, rank
    )
    if (member := sight.details_of(name)) is None:
        return line
    return replace(
        line,
        sex=member.sex or "",
        title=member.title or "",
        federation=member.federation or "",
        fide_id=member.fide_id or "",
        birth_date=member.birth_date or "",
    )
