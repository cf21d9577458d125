"""The champions whose names are on each trophy."""

from datetime import UTC, datetime

import msgspec
from fastapi import APIRouter

from app.api.access import may_see
from app.api.auth import NodeDep, Visitor
from app.api.views import tournament as views
from app.api.views.json import Json, present

router = APIRouter(tags=["Tournaments"])


@router.get("/api/trophies")
async def list_trophies(node: NodeDep, caller: Visitor) -> Json:
    """Newest champion first. Admins share the club's trophies; anyone else's are their own."""
    is_admin = caller is not None and caller.is_admin
    live = node.tournaments.listed()
    lines: dict[str, Json] = {
        summary.id: msgspec.json.decode(summary.listing)
        for summary in await node.archive.tournaments_with("trophy")
        if not summary.private or is_admin or (caller and caller.user.name == summary.creator)
    }
    for tournament in live:
        if tournament.settings.trophy and may_see(tournament, caller):
            lines[tournament.id] = views.listing(tournament)
    trophies: dict[tuple[str | None, str], Json] = {}
    for line in sorted(lines.values(), key=lambda line: -line["startsAt"]):
        if "winner" in line:
            creator = await node.accounts.find(line["createdBy"])
            keeper = None if creator and creator.admin else line["createdBy"]
            empty = present(name=line["trophy"], keeper=keeper, champions=[])
            trophy = trophies.setdefault((keeper, line["trophy"].casefold()), empty)
            trophy["champions"].append(_champion(line))
    return {"trophies": sorted(trophies.values(), key=lambda trophy: "keeper" in trophy)}


def _champion(line: Json) -> Json:
    return {
        "year": datetime.fromtimestamp(line["startsAt"] // 1000, UTC).year,
        **line["winner"],
        "tournament": {key: line[key] for key in ("id", "fullName", "startsAt", "nbPlayers")},
    }
