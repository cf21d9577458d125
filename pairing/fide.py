"""FIDE's Dutch pairings and tie-breaks, computed by Gacrux (https://www.gacrux.no).

No other module imports it. It can run for minutes on a large field, so the server calls these
functions in a process of their own, and only that process pays for the import.
"""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from pairing.trf import Crosstable, write_trf


class TieBreak(StrEnum):
    BUCHHOLZ_CUT_1 = "BH/C1"
    BUCHHOLZ = "BH"
    SONNEBORN_BERGER = "SB"
    DIRECT_ENCOUNTER = "DE"
    WINS = "WIN"
    KOYA = "KS"
    BUCHHOLZ_CUT_2 = "BH/C2"
    MEDIAN_BUCHHOLZ_1 = "BH/M1"
    MEDIAN_BUCHHOLZ_2 = "BH/M2"
    FORE_BUCHHOLZ = "FB"
    AVERAGE_OF_OPPONENTS_BUCHHOLZ = "AOB"
    SONNEBORN_BERGER_CUT_1 = "SB/C1"
    PROGRESSIVE_SCORES = "PS"
    PROGRESSIVE_SCORES_CUT_1 = "PS/C1"
    GAMES_WON = "WON"
    GAMES_WITH_BLACK = "BPG"
    WINS_WITH_BLACK = "BWG"
    ROUNDS_ELECTED_TO_PLAY = "REP"
    AVERAGE_RATING = "ARO"
    AVERAGE_RATING_CUT_1 = "ARO/C1"
    PERFORMANCE = "TPR"
    PERFECT_PERFORMANCE = "PTP"
    AVERAGE_PERFORMANCE = "APRO"
    AVERAGE_PERFECT_PERFORMANCE = "APPO"

    @property
    def is_buchholz(self) -> bool:
        return "BUCHHOLZ" in self.name


class Draw(NamedTuple):
    """(White, Black) by pairing number, first board first."""

    boards: list[tuple[int, int]]
    bye: int | None


class Place(NamedTuple):
    """Players whom nothing separates share a `rank`. Direct encounter's value is a place, or 0."""

    rank: int
    values: tuple[float, ...]


def pair_next_round(table: Crosstable, absent: Collection[int]) -> Draw | None:
    """None when no legal pairing is left."""
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch

    tournament = _read(table, [("XXZ", " ".join(map(str, absent)))] if absent else [])
    engine = pairing_dutch(tournament, _played(table) + 1, {"experimental": [], "verbose": 0})
    try:
        brackets = engine.compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    pairs = [(pair["w"], pair["b"]) for bracket in brackets if bracket for pair in bracket["pairs"]]
    if sum(number > 0 for pair in pairs for number in pair) != len(table.lines) - len(absent):
        return None
    boards = sorted((pair for pair in pairs if all(pair)), key=lambda p: _board_order(table, p))
    return Draw(boards, next((max(pair) for pair in pairs if not all(pair)), None))


def break_ties(table: Crosstable, tie_breaks: Sequence[TieBreak]) -> list[Place]:
    """Each line's place, by points and then these tie-breaks."""
    from gacrux.tiebreak import tiebreak

    tournament = _read(table, [])
    options = {
        "tiebreak": ["PTS", *(code.value for code in tie_breaks)],
        "check": False,
        "pre_determined": table.is_round_robin,
        "swiss": not table.is_round_robin,
    }
    answer = tiebreak(tournament, _played(table), options).compute_tiebreaks(tournament, options)
    return [
        Place(player["rank"], tuple(float(value or 0) for value in player["tiebreakScore"][1:]))
        for player in sorted(answer["competitors"], key=lambda player: player["cid"])
    ]


def _read(table: Crosstable, more: list[tuple[str, str]]) -> Any:
    from gacrux.trf2json import trf2json

    reader = trf2json()
    reader.parse_file(write_trf(table, more=more), 0)
    if reader.get_status():
        raise ValueError(f"Gacrux cannot read the crosstable: {reader.chessjson['status']}")
    return reader.get_tournament(1)


def _played(table: Crosstable) -> int:
    return len(table.lines[0].cells)


def _board_order(table: Crosstable, pair: tuple[int, int]) -> tuple[float, float, int]:
    """The higher score, then the sum of both, then the better-ranked player's number."""
    round = _played(table) + 1
    better, other = sorted((-table.pairing_score(number, round), number) for number in pair)
    return better[0], better[0] + other[0], better[1]
