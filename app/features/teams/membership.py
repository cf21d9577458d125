"""How a user's role in a team changes. Each rule maps the present role to the next, or refuses."""

from app.features.teams.team import Team
from app.platform.errors import Forbidden, NotFound
from app.platform.identity.caller import INSIDE, Role
from arena.errors import Refused

MAX_LEADERS = 30


def join(team: Team, role: Role | None) -> Role:
    if role is Role.BARRED:
        raise Forbidden("Only a leader of {team} can let you in", code="teamBarred", team=team.name)
    if role in INSIDE:
        return role
    return Role.MEMBER if team.open else Role.ASKING


def leave(team: Team, role: Role | None) -> Role | None:
    if team.size > 1:
        _keep_a_leader(team, role)
    return role if role is Role.BARRED else None


def kick(team: Team, role: Role | None) -> Role:
    if role is Role.LEADER:
        raise Refused(
            "A leader cannot be kicked; make them a plain member first", code="teamLeader"
        )
    _require_inside(team, role)
    return Role.BARRED


def accept(team: Team, role: Role | None) -> Role:
    _require_request(team, role)
    return Role.MEMBER


def decline(team: Team, role: Role | None) -> Role:
    _require_request(team, role)
    return Role.BARRED


def promote(team: Team, role: Role | None) -> Role:
    _require_inside(team, role)
    if role is not Role.LEADER and len(team.leaders) >= MAX_LEADERS:
        raise Refused(
            "A team has at most {limit} leaders", code="tooManyLeaders", limit=MAX_LEADERS
        )
    return Role.LEADER


def demote(team: Team, role: Role | None) -> Role:
    _require_inside(team, role)
    _keep_a_leader(team, role)
    return Role.MEMBER


def _keep_a_leader(team: Team, role: Role | None) -> None:
    if role is Role.LEADER and len(team.leaders) == 1:
        raise Refused(
            "{team} needs a leader: name another one first", code="lastLeader", team=team.name
        )


def _require_inside(team: Team, role: Role | None) -> None:
    if role not in INSIDE:
        raise NotFound("That user is not in {team}", code="notInTeam.user", team=team.name)


def _require_request(team: Team, role: Role | None) -> None:
    if role not in (Role.ASKING, Role.BARRED):
        raise NotFound(
            "That user has not asked to join {team}", code="noSuchRequest", team=team.name
        )
