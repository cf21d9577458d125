"""A tournament's conditions of entry, each with whether the reader meets it."""

from app.features.entries.cards import player_of
from app.features.entries.teams import team_pass
from app.main.node import Node
from app.platform.identity.caller import Caller
from app.transport.json import Json
from arena.errors import Refused
from arena.tournament.admission import admit
from arena.tournament.settings import Entry
from arena.tournament.tournament import Tournament

_MET = "ok"


async def verdicts(node: Node, caller: Caller | None, tournament: Tournament) -> Json:
    found = [
        {"condition": words, "verdict": await _verdict(node, caller, tournament, condition)}
        for words, condition in _conditions(tournament.settings.entry).items()
    ]
    return {"accepted": all(each["verdict"] == _MET for each in found), "list": found}


def _conditions(entry: Entry) -> dict[str, Entry]:
    """Each condition by itself. An entry code is none: it is asked for on joining."""
    alone = {
        f"Member of the team {entry.team}": Entry(team=entry.team),
        "Member of the club": Entry(members_only=entry.members_only),
        "On the organiser's list": Entry(allow_list=entry.allow_list),
        f"Rated at least {entry.min_rating}": Entry(min_rating=entry.min_rating),
        f"Rated at most {entry.max_rating}": Entry(max_rating=entry.max_rating),
        "Not a bot": Entry(bots=entry.bots),
    }
    return {words: condition for words, condition in alone.items() if condition != Entry()}


async def _verdict(
    node: Node, caller: Caller | None, tournament: Tournament, condition: Entry
) -> str:
    if caller is None:
        return "Sign in to enter"
    user = caller.user
    if user.name in tournament.entrants or user.name in tournament.invited:
        return _MET
    player = await player_of(node.accounts, user, tournament.settings.time_control.speed)
    try:
        admit(condition, player, password=None, by_organiser=False, is_member=caller.is_member)
        if condition.team:
            await team_pass(node.teams, user, condition.team, required=True)
    except Refused as refusal:
        return str(refusal)
    return _MET
