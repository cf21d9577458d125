from typing import Annotated

from app.features.tournaments.schemas import Head, Ruling
from app.transport.wire import Ok, Wire, adds_to, doc


@adds_to(Head)
class SwissHead(Wire):
    max_byes: int
    accelerated: bool = False
    forbidden_pairings: Annotated[str, doc("Only the organiser sees them")] = ""


@adds_to(Ruling)
class PairingRuling(Wire):
    """The type `pairing`."""

    round: int
    pairs: tuple[tuple[str, str], ...]
    byes: tuple[str, ...]


@adds_to(Ruling)
class RoundsRuling(Wire):
    """The type `rounds`."""

    nb_rounds: int
    was: int


class PairedByHand(Ok):
    round: Annotated[int, doc("The round that these pairs are for")]
