"""Finding a user's challenges, and telling both sides what becomes of them."""

from collections.abc import Callable
from contextlib import suppress

from app.api.lichess.views import challenge_event
from app.api.views.json import Json
from app.errors import NotFound
from app.live.followed import LiveTournament
from app.node import Node
from arena.formats.challenge import Challenge
from arena.tournament import ids
from arena.tournament.events import Finished, TournamentEvent


def open_challenges(node: Node, name: str) -> list[Challenge]:
    """Those that `name` has made or been sent, oldest first."""
    return [
        challenge
        for live in node.tournaments.live.values()
        if isinstance(challenge := live.state, Challenge)
        and challenge.answer is None
        and name in challenge.entrants
    ]


def open_challenge_events(node: Node, name: str) -> list[Json]:
    return [challenge_event(c, name, node.settings.base_url) for c in open_challenges(node, name)]


async def own_challenge(node: Node, public_id: str, name: str) -> tuple[LiveTournament, Challenge]:
    with suppress(NotFound):
        live = await node.tournaments.get(ids.tournament_of(public_id))
        found = live.state
        if isinstance(found, Challenge) and found.game_id == public_id and name in found.entrants:
            return live, found
    raise NotFound("No such challenge", code="noSuchChallenge")


class ChallengeNews:
    """An accepted challenge needs no news: its game starts."""

    def __init__(self, node: Node, tell: Callable[[str, Json], None]) -> None:
        self._base_url, self._tell = node.settings.base_url, tell
        node.tournaments.on_follow.append(self._follow)

    def _follow(self, live: LiveTournament) -> None:
        if isinstance(live.state, Challenge):
            live.listen(self._changed)
            if live.state.answer is None:
                self._announce(live.state)

    def _changed(self, live: LiveTournament, event: TournamentEvent) -> None:
        challenge = live.state
        if isinstance(event, Finished) and isinstance(challenge, Challenge) and not challenge.games:
            self._announce(challenge)

    def _announce(self, challenge: Challenge) -> None:
        for name in challenge.entrants:
            self._tell(name, challenge_event(challenge, name, self._base_url))
