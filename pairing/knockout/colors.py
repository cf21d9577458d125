"""Colours in a cup. A history is a string of "w" and "b", oldest game first."""

Claim = tuple[int, int, int]

NO_CLAIM: Claim = (0, 0, 0)


def claim_to_white(history: str) -> Claim:
    """Above `NO_CLAIM` for a player who is due White, and below it for one who is due Black.

    Two games running with one colour weigh most, then the imbalance. A player with as many of
    each alternates. Of two players the greater claim has White, and equal claims go to a lot.
    """
    run = history.endswith("bb") - history.endswith("ww")
    imbalance = history.count("b") - history.count("w")
    turn = 0 if imbalance else history.endswith("b") - history.endswith("w")
    return run, imbalance, turn
