"""Why a ready player has no game yet."""

from collections.abc import Container, Sequence
from enum import StrEnum
from itertools import islice

from pairing.matchmaker.seeker import Candidate, is_clean, may_meet

_SAMPLE = 12  # opponents looked at for each player, which keeps a huge pool linear


class Wait(StrEnum):
    """The values go to clients, and never change."""

    ALONE = "alone"
    ODD_ONE_OUT = "oddOneOut"
    ONLY_TEAMMATES = "onlyTeammates"
    TEAM_TURN = "teamTurn"
    NO_REMATCH = "noRematch"
    COLOR_RUN = "colorRun"
    CLOSER_RATING = "closerRating"

    @property
    def text(self) -> str:
        return _TEXTS[self]


_TEXTS = {
    Wait.ALONE: "Waiting for another player to be ready.",
    Wait.ODD_ONE_OUT: "An odd number of players were ready. You are next.",
    Wait.ONLY_TEAMMATES: "Only your team-mates are ready. Waiting for another team's player.",
    Wait.TEAM_TURN: "Your team outnumbers the others, so its players take turns by waiting time.",
    Wait.NO_REMATCH: "Waiting for a new opponent, to avoid an immediate rematch.",
    Wait.COLOR_RUN: "Waiting for another opponent, so that nobody has a colour four times running.",
    Wait.CLOSER_RATING: "Looking for an opponent nearer your level. The search widens as you wait.",
}


def explain_waits(
    unpaired: Sequence[Candidate], *, queued: Container[Candidate], others_started: bool
) -> dict[str, Wait]:
    """A reason for each of `unpaired`. The `queued` are behind others of their own team."""
    if len(unpaired) == 1 and unpaired[0] not in queued:
        return {unpaired[0].name: Wait.ODD_ONE_OUT if others_started else Wait.ALONE}
    rivals = {
        team: list(islice((p for p in unpaired if team is None or p.team != team), _SAMPLE))
        for team in {player.team for player in unpaired}
    }
    return {
        player.name: Wait.TEAM_TURN if player in queued else _explain(player, rivals[player.team])
        for player in unpaired
    }


def _explain(player: Candidate, rivals: Sequence[Candidate]) -> Wait:
    if not rivals:
        return Wait.ONLY_TEAMMATES
    if any(rival is not player and is_clean(player, rival) for rival in rivals):
        return Wait.CLOSER_RATING
    if any(rival is not player and may_meet(player, rival) for rival in rivals):
        return Wait.COLOR_RUN
    return Wait.NO_REMATCH
