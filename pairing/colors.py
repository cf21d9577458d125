"""Who gets White. A history is a string of "w" and "b", oldest game first."""

from random import Random

MAX_RUN = 3
"""The most games running that a player should have with one colour."""

_ALL_WHITE = "w" * MAX_RUN
_ALL_BLACK = "b" * MAX_RUN


def required_color(history: str) -> str | None:
    """The colour that must come next to keep a run within `MAX_RUN`, or None if either will do."""
    if history.endswith(_ALL_WHITE):
        return "b"
    if history.endswith(_ALL_BLACK):
        return "w"
    return None


def gets_white(history: str, opponent_history: str, rng: Random) -> bool:
    """Whether the first player has the better claim to White. Equal claims are settled by lot."""
    claim, opponent_claim = _claim_to_white(history), _claim_to_white(opponent_history)
    if claim == opponent_claim:
        return rng.random() < 0.5
    return claim > opponent_claim


def _claim_to_white(history: str) -> tuple[int, int]:
    """A run at its limit comes first; then the surplus of Blacks and the current run together."""
    run = len(history.rstrip("w")) - len(history.rstrip("b"))  # positive for a run of Blacks
    surplus = history.count("b") - history.count("w")
    return (run if abs(run) >= MAX_RUN else 0), surplus + run
