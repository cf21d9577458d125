"""Takes from open sockets what they may no longer have."""

import asyncio

from app.engine.log.replica import LiveTournament
from app.engine.tournament.hosted import LiveTournaments
from app.features.accounts.grants import Access
from app.features.community.service import Community
from app.features.socket.session import Session
from app.platform.errors import Unavailable
from app.platform.tasks import Duties, for_each, repeat
from arena.formats.knockout.events import Drawn
from arena.tournament.events import Amended, Edited, Removed, TournamentEvent, Withdrew

_SWEEP_S = 1


class Rights:
    def __init__(
        self, access: Access, tournaments: LiveTournaments, community: Community, duties: Duties
    ) -> None:
        self._access, self._community, self._duties = access, community, duties
        #: The open sockets by user id; visitors' are under None.
        self.sessions: dict[str | None, set[Session]] = {}
        self._doubted: set[Session] = set()
        access.on_revised.append(self._note)
        tournaments.on_follow.append(lambda live: live.listen(self._changed))
        duties.spawn(repeat(self._sweep, _SWEEP_S))

    def add(self, session: Session) -> None:
        self.sessions.setdefault(session.user_id, set()).add(session)
        if session.user_id:
            # A sweep may have passed between its handshake and now.
            self._doubted.add(session)

    def remove(self, session: Session) -> None:
        self._doubted.discard(session)
        others = self.sessions.get(session.user_id, set())
        others.discard(session)
        if not others:
            self.sessions.pop(session.user_id, None)

    async def _sweep(self) -> None:
        """One query names the users whose credentials have changed, and only they are checked."""
        if self._community.settings.members_only:
            for visitor in tuple(self.sessions.get(None, ())):
                visitor.sign_out()
        if any(self.sessions):
            await self._access.hear_of_revisions()
            await for_each(self._doubted, self._check)

    def _note(self, user_id: str) -> None:
        """At once, so that someone who is banned has no last second in which to join again."""
        if sessions := self.sessions.get(user_id):
            self._duties.spawn(for_each(sessions, self._check))

    async def _check(self, session: Session) -> None:
        self._doubted.discard(session)
        try:
            await session.check_credentials()
        except Unavailable:
            if session in self.sessions.get(session.user_id, ()):
                self._doubted.add(session)
        # The answer mostly comes from memory, and thousands connect at once after a restart.
        await asyncio.sleep(0)

    def _changed(self, live: LiveTournament, event: TournamentEvent) -> None:
        if not (live.state.settings.is_restricted or live.state.settings.spectator_delay_ms):
            return
        if isinstance(event, Edited | Amended | Drawn):
            affected = [session for sessions in self.sessions.values() for session in sessions]
        elif isinstance(event, Removed | Withdrew):
            affected = list(self.sessions.get(event.name.lower(), ()))
        else:
            return
        for session in affected:
            session.spectator.stop_watching_hidden(live)
