"""A tournament's documents, each made once a version for all who may see the same."""

import weakref
from collections.abc import Awaitable, Callable, Hashable

from app.features.tournaments.sight import Sight
from app.transport import turns
from app.transport.documents import shelf
from app.transport.steps import Steps
from arena.tournament.events import Paired
from arena.tournament.tournament import Tournament


def key_of(tournament: Tournament, sight: Sight, query: Hashable) -> Hashable:
    """By the fold and not its id: a log read anew after a loss may be as long, and yet differ."""
    return weakref.ref(tournament), sight, query


async def document(
    tournament: Tournament, sight: Sight, query: Hashable, make: Callable[[], Steps[str]]
) -> bytes:
    """`make` may depend on nothing but the fold, `sight` and `query`, which names the document.

    It sees one version of the fold throughout, except in an arena, which never stands still.
    """

    def version() -> int:
        return tournament.length

    def build() -> Awaitable[str]:
        return turns.in_slices(make, tuple if Paired in tournament.unordered else version)

    return await shelf.get(key_of(tournament, sight, query), build, version)
