"""The list of tournaments on the home page."""

from app.engine.archive.archive import TournamentSummary
from app.features.history.listings import listing_steps
from app.features.tournaments import policy
from app.features.tournaments.schemas import Stage
from app.main.node import Node
from app.platform.identity.caller import Caller
from app.transport.json import present
from app.transport.steps import Steps, encoded
from app.transport.turns import in_slices
from app.transport.wire import text
from arena.tournament.tournament import Tournament

_LISTED_FINISHED = 30
#: Of those to come, and as many of those in play.
_PAGE_SIZE = 200


async def home_text(node: Node, caller: Caller | None, page: int) -> str:
    live = node.tournaments.listed()
    archived = await _latest_finished(node, caller) if page == 1 else []

    def make() -> Steps[str]:
        coming, playing, over = yield from _by_stage(caller, live)
        start, stop = (page - 1) * _PAGE_SIZE, page * _PAGE_SIZE
        shown = coming[start:stop] + playing[start:stop] + (over if page == 1 else [])
        known = {each.id for each in live}
        stored = [each for each in archived if each.id not in known]
        lines = yield from listing_steps(caller, node.roster, shown, stored)
        lists = {}
        for name, status in (
            ("created", Stage.CREATED),
            ("started", Stage.STARTED),
            ("finished", Stage.FINISHED),
        ):
            ordered = lines if status == Stage.FINISHED else lines[::-1]
            lists[name] = yield from encoded(line for line in ordered if line["status"] == status)
        has_more = max(len(coming), len(playing)) > stop
        return text(present(**lists, nextPage=page + 1 if has_more else None))

    return await in_slices(make)


def _by_stage(caller: Caller | None, live: list[Tournament]) -> Steps[list[list[Tournament]]]:
    """The reader's own come first, then the largest, so that empty events crowd out no real one."""
    name = caller.user.name if caller else ""
    stages: list[list[Tournament]] = [[], [], []]
    for each in live:
        if policy.may_find(caller, each):
            stages[2 if each.finished else int(each.started_ms is not None)].append(each)
        yield

    def place(each: Tournament) -> tuple[bool, int, int, str]:
        is_own = name == each.creator or name in each.entrants
        return not is_own, -len(each.entrants), each.starts_ms, each.id

    return [sorted(stage, key=place) for stage in stages]


async def _latest_finished(node: Node, caller: Caller | None) -> list[TournamentSummary]:
    archived = await node.archive.finished_tournaments(
        limit=_LISTED_FINISHED, include_private=policy.may_moderate(caller)
    )
    if caller:
        archived += await node.archive.finished_tournaments(
            limit=_LISTED_FINISHED, creator=caller.user.name, include_private=True
        )
    return archived
