"""Berger tables."""


def berger_rounds(players: int, *, double: bool = False) -> list[list[tuple[int, int]]]:
    """Each round's (White, Black), numbered from 1. In an odd field one player rests each round.

    A double round robin swaps the last two rounds of its first cycle, as FIDE recommends, so
    that nobody has one colour three times running at the turn.
    """
    last = players + players % 2
    circle = last - 1
    cycle = []
    for index in range(circle):
        pivot = index * (last // 2) % circle
        boards = [(last, pivot + 1) if index % 2 else (pivot + 1, last)]
        boards += [
            ((pivot + step) % circle + 1, (pivot - step) % circle + 1)
            for step in range(1, last // 2)
        ]
        cycle.append([board for board in boards if max(board) <= players])
    if not double:
        return cycle
    returns = [[(black, white) for white, black in boards] for boards in cycle]
    return cycle[:-2] + cycle[-2:][::-1] + returns
