"""How many sockets, streams and downloads may be open at once."""

from contextlib import AbstractContextManager, ExitStack

from starlette.requests import HTTPConnection

from app.platform.identity.caller import Caller
from app.platform.limits import MAX_STREAMS_OF_A_GAME, Places
from app.platform.settings import Settings

Held = AbstractContextManager[object]


class Capacity:
    """Each method gives a place to hold in a `with`, or refuses. Visitors never crowd out users."""

    def __init__(self, settings: Settings) -> None:
        self._of_user = Places(
            settings.connections_per_user,
            "An account may have {limit} sockets and event streams open; close one first",
            code="tooManyConnections.account",
        )
        self._of_game = Places(
            MAX_STREAMS_OF_A_GAME,
            "You have {limit} streams of this game open",
            code="tooManyConnections.game",
        )
        self._of_address = Places(
            settings.visitors_per_address,
            "Visitors from one address may have {limit} sockets open; sign in, or try again later",
            code="tooManyConnections.address",
        )
        self._of_visitors = Places(
            settings.visitors_per_process,
            "This server has room for {limit} visitors; sign in, or try again later",
            code="tooManyConnections.visitors",
        )
        self._own_downloads = Places(
            settings.downloads_per_user,
            "You have {limit} downloads running; wait for one to finish",
            code="tooManyDownloads.own",
        )
        self._downloads = Places(
            settings.downloads_per_process,
            "This server is sending {limit} downloads; try again in a moment",
            code="tooManyDownloads.server",
        )

    def socket(self, connection: HTTPConnection, caller: Caller | None) -> Held:
        if caller:
            return self._of_user.hold(caller.user.name)
        return _both(self._of_address.hold(_address(connection)), self._of_visitors.hold())

    def stream(self, name: str, game: str) -> Held:
        return self._of_game.hold((name, game)) if game else self._of_user.hold(name)

    def download(self, connection: HTTPConnection, caller: Caller | None) -> Held:
        who = (caller.user.name, None) if caller else (None, _address(connection))
        return _both(self._own_downloads.hold(who), self._downloads.hold())


def _both(first: Held, second: Held) -> Held:
    with ExitStack() as stack:
        stack.enter_context(first)
        stack.enter_context(second)
        return stack.pop_all()


def _address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
