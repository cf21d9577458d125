from typing import Annotated

from app.features.tournaments.schemas import Listing
from app.transport.wire import Ok, Wire, doc


class Entered(Ok):
    invited: Annotated[list[str], doc("Those who were only invited, and have yet to accept")]


class CrowdEntered(Entered):
    nb_players: int


class Invitation(Wire):
    name: Annotated[str, doc("Who is invited: the reader, or one of their bots")]
    tournament: Listing


class Invitations(Wire):
    invitations: list[Invitation]
