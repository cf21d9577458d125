from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from app.features.cheats.schemas import DisqualificationPreview
from app.features.cheats.service import Disqualifications
from app.transport.auth import SignedIn
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Use, router_for
from app.transport.wire import OK, Ok
from arena.errors import bad

router = router_for("Fair play")


class Direction(BaseModel):
    undo: bool = False


class Disqualification(Direction):
    reason: Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)] = Field(
        "", description="It is on the event's public record. Needed unless you `undo`"
    )

    @property
    def given_reason(self) -> str:
        if not (self.reason or self.undo):
            raise bad("reason", "say why, for the record", code="badField.noReason")
        return self.reason


class Events(Direction):
    tournaments: str = Field(
        pattern=r"^\w+(,\w+){0,49}$", description="Up to 50 ids, with commas between"
    )


class DisqualificationFromEvents(Disqualification, Events):
    pass


@router.post("/api/tournament/{id}/player/{name}/disqualify")
async def disqualify(
    id: str,
    name: str,
    caller: SignedIn,
    form: Annotated[Disqualification, params(Disqualification)],
    once: Once,
    cheats: Use[Disqualifications],
) -> Ok:
    """For the organiser: take a player out, and give their games to their opponents."""
    await cheats.disqualify(caller, [id], name, form.given_reason, once, undo=form.undo)
    return OK


@router.get("/api/user/{name}/disqualify")
async def preview_disqualification(
    name: str,
    caller: SignedIn,
    query: Annotated[Events, params(Events)],
    cheats: Use[Disqualifications],
) -> DisqualificationPreview:
    """What it would change, in events that you organise. It changes nothing."""
    return await cheats.preview(caller, query.tournaments.split(","), name, undo=query.undo)


@router.post("/api/user/{name}/disqualify")
async def disqualify_from_events(
    name: str,
    caller: SignedIn,
    form: Annotated[DisqualificationFromEvents, params(DisqualificationFromEvents)],
    once: Once,
    cheats: Use[Disqualifications],
) -> Ok:
    """Disqualify a player from several events that you organise."""
    ids = form.tournaments.split(",")
    await cheats.disqualify(caller, ids, name, form.given_reason, once, undo=form.undo)
    return OK
