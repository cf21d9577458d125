"""Creating, editing and ending a tournament. Each is one write."""

from contextlib import suppress

from app import policy
from app.accounts.caller import Caller
from app.api.access import until
from app.api.forms.teams import TournamentFormWithTeams
from app.arbiter import submit_ruling
from app.errors import Forbidden, Unavailable
from app.live.followed import LiveTournament
from app.live.resends import Attempt
from app.live.tournaments import Command
from app.node import Node
from arena.tournament.events import Fact
from arena.tournament.settings import TournamentSettings
from arena.tournament.tournament import Tournament


async def create(
    node: Node, caller: Caller, form: TournamentFormWithTeams, attempt: Attempt
) -> LiveTournament:
    caller.require("tournament:write")
    with_teams = await form.teams(node.teams, caller)
    settings = with_teams(form.settings(caller.user.name, node.time.now_ms()))
    _require_admin_for(caller, settings.hidden or settings.publish_names)
    live = await node.tournaments.create(caller.user.name, settings, attempt=attempt)
    if settings.starts_ms <= node.time.now_ms():
        await until(live, lambda t: t.started_ms is not None or t.finished is not None)
    return live


async def edit(
    node: Node,
    live: LiveTournament,
    caller: Caller,
    form: TournamentFormWithTeams,
    attempt: Attempt,
    *,
    then: Command = lambda tournament, now_ms: (),
) -> LiveTournament:
    """`then` gives facts to store in the same step."""
    with_teams, by = await form.teams(node.teams, caller, live.state.settings), caller.user.name

    def command(tournament: Tournament, now_ms: int) -> list[Fact]:
        old = tournament.settings
        new = with_teams(form.settings(tournament.creator, now_ms, old))
        _require_admin_for(
            caller, (new.hidden, new.publish_names) != (old.hidden, old.publish_names)
        )
        if tournament.finished and policy.may_moderate(caller):
            return tournament.amend(new, now_ms, by=by)
        facts = tournament.edit(new, now_ms, by=by, reason=form.reason or "")
        _refuse_rating_entrants(tournament, caller, new)
        return [*facts, *then(tournament, now_ms)]

    if live.state.finished:
        return await submit_ruling(node, live, command, attempt)
    await node.tournaments.submit(live, command, attempt)
    with suppress(Unavailable):
        await node.upkeep.renew(live)
    return live


async def end(node: Node, live: LiveTournament, command: Command, attempt: Attempt) -> None:
    live = await submit_ruling(node, live, command, attempt)
    await until(live, lambda tournament: tournament.finished is not None)
    await node.upkeep.settle_fees(live)


def _require_admin_for(caller: Caller, is_needed: bool) -> None:
    if is_needed and not policy.may_moderate(caller):
        raise Forbidden("Only an admin may hide an event or publish real names", code="adminOnly")


def _refuse_rating_entrants(
    tournament: Tournament, caller: Caller, wanted: TournamentSettings
) -> None:
    """People who entered an unrated tournament did not agree to a rated one."""
    if wanted.rated and not tournament.settings.rated and not caller.is_trusted:
        for name, entrant in tournament.entrants.items():
            if name != caller.user.name and not entrant.player.bot:
                raise Forbidden(
                    f"rated: {name} entered an unrated tournament; only an admin can change that",
                    code="enteredUnrated",
                )
