from typing import Annotated

from app.features.games.schemas import Clock
from app.transport.wire import Instant, Wire, doc


class Candidate(Wire, kw_only=True):
    username: str
    name: str
    rating: int | None = None


class FilePlayer(Wire, kw_only=True):
    number: int
    name: Annotated[str, doc("As in the file")]
    rating: int | None = None
    points: float
    username: Annotated[str, doc("Left out if you must choose among `namesakes`")] | None = None
    is_new: Annotated[bool, doc("The import makes this account")] = False
    namesakes: list[Candidate]


class FilePreview(Wire, kw_only=True):
    name: str
    system: str
    starts_at: Instant
    clock: Clock
    round: Annotated[int, doc("How many are paired")]
    nb_rounds: int
    is_finished: bool
    players: list[FilePlayer]
