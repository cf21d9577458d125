"""Refusals that HTTP tells apart. Any other `Refused` is a 400."""

from arena.errors import Refused


class Unauthenticated(Refused):
    """We do not know who is asking."""


class Forbidden(Refused):
    """We know who is asking, and they may not."""


class NotFound(Refused):
    """There is no such thing, or none that the asker may know of."""


class TooLarge(Refused):
    """A body is over the stated size."""


class TooMany(Refused):
    """A stated limit was reached."""


class Unavailable(Refused):
    """A store is away. The same request may be sent again."""

    def __init__(self, sentence: str = "The server cannot store this now; try again") -> None:
        super().__init__(sentence, code="tryAgain")
