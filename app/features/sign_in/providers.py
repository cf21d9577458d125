"""The other sites whose accounts sign in here, and who is who on them."""

import re
import secrets
from dataclasses import asdict, dataclass, replace
from functools import partial

import msgspec
from anyascii import anyascii
from sqlalchemy import Connection, delete, insert, select

from app.features.accounts.credentials import digest
from app.features.accounts.service import Accounts
from app.features.accounts.tables import identities
from app.features.community.door import Door
from app.features.sign_in import upstream
from app.features.sign_in.tables import providers
from app.features.sign_in.upstream import Provider, Trip
from app.platform.errors import NotFound, Unauthenticated
from app.platform.identity.caller import Caller
from app.platform.identity.user import User
from app.platform.redis import keys
from app.platform.redis.store import Store
from app.platform.sql.database import Database
from app.platform.sql.dialects import Lock, hold, upsert
from app.transport.wire import text
from arena.errors import Refused

ERRAND_S = 1_800
CALLBACK_PATH = "/auth/callback"
WELCOME_PATH = "/welcome"


@dataclass(frozen=True, slots=True)
class Errand:
    """A browser that has gone to a provider. Its cookie holds only the secret that finds this."""

    provider: str
    trip: Trip
    next: str
    invitation: str
    #: The digest of the id of the account to link, if the browser was signed in.
    linking: str
    #: Who a newcomer has turned out to be, while they choose a username.
    subject: str = ""


class Providers:
    def __init__(self, database: Database, store: Store, accounts: Accounts, door: Door) -> None:
        self._database, self._store, self._accounts, self._door = database, store, accounts, door

    async def listed(self, caller: Caller | None) -> list[tuple[Provider, bool]]:
        """Each with whether the caller's account is linked to it."""
        theirs = select(identities.c.issuer).where(
            identities.c.user_id == (caller.user.id if caller else "")
        )

        def read(connection: Connection) -> list[tuple[Provider, bool]]:
            linked = set(connection.scalars(theirs))
            rows = connection.execute(select(providers).order_by(providers.c.id))
            return [(Provider(*row), row.issuer in linked) for row in rows]

        return await self._database.read(read)

    async def add(self, caller: Caller, provider: Provider) -> None:
        """One of the same name is replaced."""
        caller.require_admin()
        # Whoever chooses the provider can sign in as anyone who is linked to it.
        caller.require_all()
        id = "-".join(re.findall("[a-z0-9]+", anyascii(provider.name).lower()))[:60] or "provider"
        await self._database.write(
            lambda c: upsert(c, providers, [asdict(replace(provider, id=id))])
        )

    async def remove(self, caller: Caller, id: str) -> None:
        """Its links stay, and work again if the same issuer is added."""
        caller.require_admin()
        removal = delete(providers).where(providers.c.id == (await self._get(id)).id)
        await self._database.write(lambda connection: connection.execute(removal))

    async def unlink(self, caller: Caller, id: str) -> None:
        caller.require_all()
        link = delete(identities).filter_by(
            user_id=caller.user.id, issuer=(await self._get(id)).issuer
        )
        await self._database.write(lambda connection: connection.execute(link))

    async def leave(
        self, caller: Caller | None, id: str, site_url: str, *, next: str, invitation: str
    ) -> tuple[str, str]:
        """The provider's page to go to, and the secret for the browser to keep."""
        if caller:
            caller.require_all()
        trip = Trip(site_url + CALLBACK_PATH, *(secrets.token_urlsafe(36) for _ in range(3)))
        url = await upstream.sign_in_url(await self._get(id), trip)
        linking = digest(caller.user.id) if caller else ""
        return url, await self._keep(Errand(id, trip, next, invitation, linking))

    async def come_back(
        self, caller: Caller | None, secret: str, state: str, code: str
    ) -> tuple[str, str | None, str | None]:
        """The page to go to, with a session's secret or else that of a newcomer's errand."""
        errand = await self._errand(secret)
        is_same_person = errand.linking == (digest(caller.user.id) if caller else "")
        if errand.subject or digest(state) != digest(errand.trip.state) or not is_same_person:
            raise _lost()
        await self._store.call(self._store.redis.unlink(_key(secret)))
        if not code:
            return errand.next, None, None
        provider = await self._get(errand.provider)
        subject = await upstream.subject_of(provider, errand.trip, code)
        if caller:
            await self._database.write(partial(_link, provider, subject, user=caller.user))
            return errand.next, None, None
        known = select(identities.c.user_id).filter_by(issuer=provider.issuer, subject=subject)
        if user_id := await self._database.read(lambda connection: connection.scalar(known)):
            return (
                errand.next,
                await self._accounts.sessions.open(await self._accounts.get(user_id)),
                None,
            )
        await self._door.admit(errand.invitation, is_vouched_for=bool(provider.domain))
        return WELCOME_PATH, None, await self._keep(replace(errand, subject=subject))

    async def sign_up(self, secret: str, name: str, *, address: str) -> tuple[str, str]:
        """The page to go to, and the secret of the new account's session."""
        if not (errand := await self._errand(secret)).subject:
            raise _lost()
        provider = await self._get(errand.provider)
        _, session = await self._door.sign_up(
            name,
            None,
            address=address,
            invitation=errand.invitation,
            is_vouched_for=bool(provider.domain),
            then=partial(_link, provider, errand.subject),
        )
        await self._store.call(self._store.redis.unlink(_key(secret)))
        return errand.next, session

    async def _get(self, id: str) -> Provider:
        for provider, _ in await self.listed(None):
            if provider.id == id:
                return provider
        raise NotFound("There is no such way to sign in", code="noSuchProvider")

    async def _keep(self, errand: Errand) -> str:
        secret = secrets.token_urlsafe(24)
        await self._store.call(self._store.redis.set(_key(secret), text(errand), ex=ERRAND_S))
        return secret

    async def _errand(self, secret: str) -> Errand:
        if stored := await self._store.call(self._store.redis.get(_key(secret))):
            return msgspec.json.decode(stored, type=Errand)
        raise _lost()


def _key(secret: str) -> str:
    return keys.attempts(digest(secret))


def _lost() -> Unauthenticated:
    return Unauthenticated("This sign-in has expired; start again", code="signInExpired")


def _link(provider: Provider, subject: str, connection: Connection, user: User) -> None:
    hold(connection, Lock.ACCOUNTS)
    identity = {"issuer": provider.issuer, "subject": subject}
    if connection.scalar(select(identities.c.user_id).filter_by(**identity)) not in (None, user.id):
        raise Refused("That account already signs in as someone else here", code="alreadyLinked")
    connection.execute(delete(identities).filter_by(issuer=provider.issuer, user_id=user.id))
    connection.execute(insert(identities).values(**identity, user_id=user.id))
