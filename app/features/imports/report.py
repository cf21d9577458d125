"""A report file as it was read, and the checks on its rounds."""

from dataclasses import dataclass, field
from datetime import date

from arena.errors import Refused
from arena.tournament.verdict import Verdict
from clocks.time_control import TimeControl
from pairing.trf import Cell, Line

#: White's letter and Black's. A game with neither has no result yet.
VERDICTS: dict[str, Verdict | None] = {
    **dict.fromkeys(("10", "WL"), Verdict.WHITE_WINS),
    **dict.fromkeys(("01", "LW"), Verdict.BLACK_WINS),
    **dict.fromkeys(("==", "DD"), Verdict.DRAW),
    "+-": Verdict.BLACK_ABSENT,
    "-+": Verdict.WHITE_ABSENT,
    "--": Verdict.BOTH_ABSENT,
    "  ": None,
}


@dataclass(frozen=True, slots=True)
class Board:
    """By pairing number. `letters` are White's result and Black's."""

    white: int
    black: int
    letters: str


@dataclass(slots=True)
class Report:
    name: str = ""
    arbiter: str = ""
    starts: date | None = None
    ends: date | None = None
    round_dates: list[date | None] = field(default_factory=list)
    planned: int = 0
    is_round_robin: bool = False
    top_seed_white: bool | None = None
    time_control: TimeControl | None = None
    is_accelerated: bool = False
    apart: list[list[int]] = field(default_factory=list)
    #: By pairing number, in order, and the line of the file that each is on.
    players: dict[int, Line] = field(default_factory=dict)
    lines: dict[int, int] = field(default_factory=dict)
    rounds: list[list[Board]] = field(default_factory=list)

    def cell(self, number: int, round: int) -> Cell:
        cells = self.players[number].cells
        return cells[round - 1] if round <= len(cells) else Cell(" ")

    def is_over(self, planned: int) -> bool:
        boards = self.rounds[-1] if self.rounds else ()
        return len(self.rounds) >= planned and all(board.letters.strip() for board in boards)

    def read_rounds(self) -> None:
        """Each game must be told the same way by both its players."""
        longest = max(len(player.cells) for player in self.players.values())
        rounds = [self._boards(round) for round in range(1, longest + 1)]
        while rounds and not rounds[-1]:
            rounds.pop()
        for round, boards in enumerate(rounds[:-1], 1):
            if board := next((board for board in boards if not board.letters.strip()), None):
                raise Refused(
                    "Line {line}: round {round} has no result, and yet a later one is paired",
                    code="badTrf.openRound",
                    line=self.lines[board.white],
                    round=round,
                )
        self.rounds = rounds

    def _boards(self, round: int) -> list[Board]:
        boards = []
        for number in self.players:
            own = self.cell(number, round)
            if not own.opponent:
                continue
            is_known = own.opponent in self.players and own.opponent != number
            other = self.cell(own.opponent, round) if is_known else Cell(" ")
            if other.opponent != number:
                raise Refused(
                    "Line {line}: in round {round}, player {other} does not have this opponent",
                    code="badTrf.opponent",
                    line=self.lines[number],
                    round=round,
                    other=own.opponent,
                )
            letters, colors = own.result + other.result, own.color + other.color
            is_forfeit = colors == "--" and letters in ("+-", "-+", "--")
            if letters not in VERDICTS or not (colors in ("wb", "bw") or is_forfeit):
                raise Refused(
                    "Line {line}: round {round} has '{own}', which does not fit '{other}'"
                    " on line {otherLine}",
                    code="badTrf.game",
                    line=self.lines[number],
                    round=round,
                    own=f"{own.color} {own.result}",
                    other=f"{other.color} {other.result}",
                    otherLine=self.lines[own.opponent],
                )
            if own.color == "w" or (is_forfeit and number < own.opponent):
                boards.append(Board(number, own.opponent, letters))
        return boards
