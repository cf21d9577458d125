"""Finding a user's challenges, and telling both sides what becomes of them."""

from collections.abc import Callable

from app.engine.log.replica import LiveChallenge
from app.lichess.views import challenge_event
from app.main.node import Node
from app.platform.errors import NotFound
from app.transport.json import Json
from arena.challenge import Challenge
from arena.tournament import ids
from arena.tournament.events import Finished, TournamentEvent


def open_challenges(node: Node, name: str) -> list[Challenge]:
    """Those that `name` has made or been sent, oldest first."""
    return [
        each for each in node.challenges.listed() if each.answer is None and name in each.players
    ]


def open_challenge_events(node: Node, name: str) -> list[Json]:
    return [challenge_event(c, name, node.settings.base_url) for c in open_challenges(node, name)]


async def own_challenge(node: Node, public_id: str, name: str) -> tuple[LiveChallenge, Challenge]:
    live = await node.challenges.find(ids.tournament_of(public_id))
    if live and live.state.game_id == public_id and name in live.state.players:
        return live, live.state
    raise NotFound("No such challenge", code="noSuchChallenge")


class ChallengeNews:
    """An accepted challenge needs no news: its game starts."""

    def __init__(self, node: Node, tell: Callable[[str, Json], None]) -> None:
        self._base_url, self._tell = node.settings.base_url, tell
        node.challenges.on_follow.append(self._follow)

    def _follow(self, live: LiveChallenge) -> None:
        live.listen(self._changed)
        if live.state.answer is None:
            self._announce(live.state)

    def _changed(self, live: LiveChallenge, event: TournamentEvent) -> None:
        challenge = live.state
        if isinstance(event, Finished) and not challenge.games:
            self._announce(challenge)

    def _announce(self, challenge: Challenge) -> None:
        for name in challenge.players:
            self._tell(name, challenge_event(challenge, name, self._base_url))
