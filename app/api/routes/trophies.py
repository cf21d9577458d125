"""The champions whose names are on each trophy."""

from datetime import datetime
from zoneinfo import ZoneInfo

from fastapi import APIRouter

from app.api.auth import NodeDep, Visitor
from app.api.listings import listings
from app.api.views.json import Json, present

router = APIRouter(tags=["Tournaments"])


@router.get("/api/trophies")
async def list_trophies(node: NodeDep, caller: Visitor) -> Json:
    """Newest champion first. Admins share the club's trophies; anyone else's are their own."""
    live = [tournament for tournament in node.tournaments.listed() if tournament.settings.trophy]
    trophies: dict[tuple[str | None, str], Json] = {}
    for line in listings(caller, node.roster, live, await node.archive.tournaments_with("trophy")):
        if "winner" in line:
            creator = await node.accounts.find(line["createdBy"])
            keeper = None if creator and creator.admin else line["createdBy"]
            empty = present(name=line["trophy"], keeper=keeper, champions=[])
            trophy = trophies.setdefault((keeper, line["trophy"].casefold()), empty)
            trophy["champions"].append(_champion(line))
    return {"trophies": sorted(trophies.values(), key=lambda trophy: "keeper" in trophy)}


def _champion(line: Json) -> Json:
    return {
        "year": datetime.fromtimestamp(
            line["startsAt"] // 1000, ZoneInfo(line.get("timeZone", "UTC"))
        ).year,
        **line["winner"],
        "tournament": {key: line[key] for key in ("id", "fullName", "startsAt", "nbPlayers")},
    }
