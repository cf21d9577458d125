"""A tournament in rounds as FIDE's report file."""

from dataclasses import replace

from app.api.views.sight import Sight
from app.api.views.steps import Steps, gathered
from arena.formats.rounds.rounds import Rounds
from arena.formats.rounds.sheet import numbered, reported_cells
from pairing.trf import Line, trf_lines


def trf_steps(tournament: Rounds, sight: Sight) -> Steps[str]:
    """The rounds so far. A playoff is not in it, but for the ranks."""
    settings, finished = tournament.settings, tournament.finished
    numbers = numbered(tournament.seeds())
    ranks = numbered(list(tournament.ranks | numbers)) | tournament.ranks
    lines = yield from gathered(_line(tournament, n, numbers, ranks[n], sight) for n in numbers)
    table = replace(
        tournament.crosstable((), 0, tournament.planned_rounds),
        lines=tuple(lines),
        ends=settings.local_time(finished.at_ms).date() if finished else None,
        round_dates=tuple(settings.local_time(r.paired.at_ms).date() for r in tournament.rounds),
    )
    control = settings.time_control
    more = [
        ("102", sight.real_name(tournament.creator) or tournament.creator),
        ("122", f"{control.initial_ms / 60_000:g} min + {control.increment_ms / 1000:g} s a move"),
    ]
    return "".join((yield from gathered(trf_lines(table, settings.name, more))))


def _line(tournament: Rounds, name: str, numbers: dict[str, int], rank: int, sight: Sight) -> Line:
    cells = reported_cells(tournament.rounds, name, numbers)
    line = Line(cells, sight.real_name(name) or name, tournament.everyone[name].card.rating, rank)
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
