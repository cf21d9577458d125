"""What the routes of teams answer."""

from typing import Annotated

from app.features.accounts.schemas import LightUser
from app.transport.wire import Ok, Wire, doc


class TeamDetails(Wire):
    id: str
    name: str
    description: str
    open: Annotated[bool, doc("If false, a leader accepts each newcomer")]
    has_password: bool
    leader: Annotated[LightUser, doc("The first of `leaders`")]
    leaders: list[LightUser]
    nb_members: int
    joined: Annotated[bool, doc("You are in it. A token needs a team scope to be told")]
    requested: Annotated[bool, doc("You have asked to join it")]


class FoundTeams(Wire):
    current_page: int
    max_per_page: int
    current_page_results: list[TeamDetails]
    nb_results: int
    previous_page: int | None
    next_page: int | None
    nb_pages: int


class TeamJoined(Ok):
    joined: Annotated[bool, doc("False if a leader has yet to accept you")]
