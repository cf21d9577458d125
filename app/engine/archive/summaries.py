"""What the read model keeps of one finished log, and how it is written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, delete, insert

from app.engine.archive.games import GameColumns, correct_games
from app.platform.sql.database import Work
from app.platform.sql.dialects import Lock, hold, upsert
from app.platform.sql.tables import entries, tournament_teams, tournament_viewers, tournaments
from arena.game.perf_type import PerfType
from arena.game.start import Variant
from clocks.time_control import TimeControl

#: A large arena in one transaction would hold up every other write, and pass its deadline.
ROWS_A_WRITE = 500


@dataclass(frozen=True)
class TournamentRow:
    id: str
    name: str
    system: str
    creator: str
    starts_ms: int
    finished_ms: int
    time_zone: str
    initial_ms: int
    increment_ms: int
    black_initial_ms: int | None
    rated: bool
    over_the_board: bool
    private: bool
    hidden: bool
    cancelled: bool
    publish_names: bool
    counts: bool
    ended_early: bool
    team: str | None
    trophy: str
    winner: str | None
    won_by_lot: bool
    players: int
    format_fields: str
    series: str | None = None
    variant: str = Variant.STANDARD.value
    openings: int = 0
    position: str | None = None

    @property
    def time_control(self) -> TimeControl:
        return TimeControl(self.initial_ms, self.increment_ms, self.black_initial_ms)

    @property
    def perf_type(self) -> PerfType:
        return PerfType.of(self.time_control, Variant(self.variant))

    def columns(self) -> dict[str, object]:
        return vars(self) | {
            "folded_name": self.name.casefold(),
            "creator_id": self.creator.lower(),
            "public": not (self.private or self.hidden or self.cancelled),
        }


@dataclass(frozen=True)
class EntryRow:
    name: str
    bot: bool
    rank: int
    score: float
    rating: int
    provisional: bool
    team: str | None
    withdrawn: bool
    games: int
    last_game_ms: int | None
    format_fields: str
    desk_fields: str | None


@dataclass(frozen=True, slots=True)
class LogSummary:
    """A challenge has nothing but its game."""

    games: Sequence[GameColumns]
    tournament: TournamentRow | None = None
    entries: Sequence[EntryRow] = ()
    teams: Sequence[str] = ()
    viewers: Sequence[str] = ()
    #: Apart from the row, since it can be long and few lists need it.
    particulars: str = ""

    def writes(self) -> Iterator[tuple[int, Work[None]]]:
        """Each with its number of rows. Any may be done again, and the tournament comes last."""
        for start in range(0, len(self.games), ROWS_A_WRITE):
            some = self.games[start : start + ROWS_A_WRITE]
            yield len(some), partial(correct_games, corrected=some)
        if self.tournament:
            yield 1 + len(self.entries), partial(self._write_tournament, self.tournament)

    def _write_tournament(self, row: TournamentRow, connection: Connection) -> None:
        hold(connection, Lock.ARCHIVE)
        upsert(connection, tournaments, [row.columns() | {"particulars": self.particulars}])
        for table, lines in (
            (entries, [vars(entry) | {"user_id": entry.name.lower()} for entry in self.entries]),
            (tournament_teams, [{"team_id": id, "starts_ms": row.starts_ms} for id in self.teams]),
            (
                tournament_viewers,
                [{"viewer": viewer, "finished_ms": row.finished_ms} for viewer in self.viewers],
            ),
        ):
            connection.execute(delete(table).where(table.c.tournament_id == row.id))
            if lines:
                connection.execute(insert(table).values(tournament_id=row.id), lines)
