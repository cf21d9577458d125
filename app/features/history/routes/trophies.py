"""The champions whose names are on each trophy."""

from datetime import datetime
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Response

from app.features.history.listings import listing_steps
from app.main.node import Node
from app.platform.identity.caller import Caller
from app.transport.auth import NodeDep, Visitor
from app.transport.documents import listed
from app.transport.json import Json, present
from app.transport.steps import Steps
from app.transport.turns import in_slices
from app.transport.wire import text

router = APIRouter(tags=["Tournaments"])


@router.get("/api/trophies", response_model=Json)
async def list_trophies(node: NodeDep, caller: Visitor) -> Response:
    """Newest champion first. Admins share the club's trophies; anyone else's are their own."""
    return await listed(caller, "trophies", lambda: _trophies_text(node, caller))


async def _trophies_text(node: Node, caller: Caller | None) -> str:
    live = [tournament for tournament in node.tournaments.listed() if tournament.settings.trophy]
    archived = await node.archive.tournaments_with("trophy")
    lines = await in_slices(lambda: listing_steps(caller, node.roster, live, archived))
    won = [line for line in lines if "winner" in line]
    creators = {name: await node.accounts.find(name) for name in {w["createdBy"] for w in won}}
    admins = {name for name, creator in creators.items() if creator and creator.admin}
    return await in_slices(lambda: _engraved(won, admins))


def _engraved(won: list[Json], admins: set[str]) -> Steps[str]:
    trophies: dict[tuple[str | None, str], Json] = {}
    for line in won:
        keeper = None if line["createdBy"] in admins else line["createdBy"]
        empty = present(name=line["trophy"], keeper=keeper, champions=[])
        trophy = trophies.setdefault((keeper, line["trophy"].casefold()), empty)
        trophy["champions"].append(_champion(line))
        yield
    return text({"trophies": sorted(trophies.values(), key=lambda trophy: "keeper" in trophy)})


def _champion(line: Json) -> Json:
    return {
        "year": datetime.fromtimestamp(
            line["startsAt"] // 1000, ZoneInfo(line.get("timeZone", "UTC"))
        ).year,
        **line["winner"],
        "tournament": {key: line[key] for key in ("id", "fullName", "startsAt", "nbPlayers")},
    }
