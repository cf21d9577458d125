"""Reports, and the moderators' queue of them."""

import secrets
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, insert, select, update

from app.engine.cluster.time import ServerTime
from app.features.accounts.service import Accounts
from app.features.chat.store import ChatStore, author_and_text, chat_of
from app.features.moderation.schemas import Report, ReportKind
from app.features.moderation.tables import reports
from app.features.tournaments.service import Finder
from app.platform.errors import NotFound, TooMany
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import ENTER_SCOPES
from app.platform.sql.database import Database
from arena.errors import Refused
from arena.tournament.ids import is_game_id

MAX_OPEN_REPORTS = 20
PAGE_SIZE = 50
_LINES_COPIED = 10
_IS_OPEN = reports.c.closed_ms.is_(None)


class Reports:
    def __init__(
        self,
        database: Database,
        accounts: Accounts,
        finder: Finder,
        chats: ChatStore,
        time: ServerTime,
    ) -> None:
        self._database, self._accounts, self._finder = database, accounts, finder
        self._chats, self._time = chats, time

    async def file(
        self, caller: Caller, name: str, kind: ReportKind, text: str, *, tournament: str, game: str
    ) -> None:
        caller.require(*ENTER_SCOPES)
        user, place = await self._accounts.get(name), game or tournament or None
        if user.id == caller.user.id:
            raise Refused("You cannot do this to yourself", code="yourself")
        if game:
            host = await self._finder.host_of_game(caller, game)
            created = host.state.games[game].created
            # A game's chat is for its players alone, and so is a copy of it.
            may_read = caller.user.name in (created.white.name, created.black.name)
        else:
            may_read = bool(tournament and await self._finder.visible(caller, tournament))
        lines = await self._chats.lines(chat_of(place)) if place and may_read else []
        said = [words for author, words in map(author_and_text, lines) if author == user.name]
        what = {"subject_id": user.id, "kind": kind.value, "text": text, "place": place}

        def work(connection: Connection) -> None:
            theirs = select(*reports.c[tuple(what)]).where(
                _IS_OPEN, reports.c.reporter_id == caller.user.id
            )
            waiting = [dict(row) for row in connection.execute(theirs).mappings()]
            if what in waiting:
                return
            if len(waiting) >= MAX_OPEN_REPORTS:
                raise TooMany(
                    "You have {limit} reports waiting for a moderator",
                    code="tooManyReports",
                    limit=MAX_OPEN_REPORTS,
                )
            made = {
                "id": secrets.token_hex(6),
                "at_ms": self._time.now_ms(),
                "reporter_id": caller.user.id,
            }
            connection.execute(
                insert(reports).values(**made, **what, said="\n".join(said[-_LINES_COPIED:]))
            )

        await self._database.write(work)

    async def queue(self, caller: Caller, *, closed: bool, page: int) -> list[Report]:
        """Open ones oldest first, and closed ones the latest first."""
        caller.require_moderator()
        query = select(reports).where(~_IS_OPEN if closed else _IS_OPEN, _is_for(caller))
        query = query.order_by(reports.c.closed_ms.desc(), reports.c.at_ms, reports.c.id)
        some = query.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE)
        return await self._database.read(lambda c: list(map(_report, c.execute(some))))

    async def settle(self, caller: Caller, id: str, *, closed: bool) -> None:
        caller.require_moderator()
        change = update(reports).where(
            reports.c.id == (id if id.isalnum() else ""), _is_for(caller)
        )
        change = change.values(
            closed_ms=self._time.now_ms() if closed else None,
            closer_id=caller.user.id if closed else None,
        )
        subject = await self._database.write(
            lambda c: c.scalar(change.returning(reports.c.subject_id))
        )
        if subject is None:
            raise NotFound("There is no such report", code="noSuchReport")
        caller.require_moderator(subject=subject)


def close_reports_on(connection: Connection, user_id: str, by: Caller, now_ms: int) -> None:
    theirs = update(reports).where(_IS_OPEN, reports.c.subject_id == user_id)
    connection.execute(theirs.values(closed_ms=now_ms, closer_id=by.user.id))


def _is_for(caller: Caller) -> ColumnElement[bool]:
    """Nobody learns who has reported them."""
    return reports.c.subject_id != caller.user.id


def _report(row: Row[Any]) -> Report:
    is_game = is_game_id(row.place or "")
    return Report(
        id=row.id,
        at=row.at_ms,
        by=row.reporter_id,
        user=row.subject_id,
        kind=ReportKind(row.kind),
        text=row.text,
        tournament=None if is_game else row.place,
        game=row.place if is_game else None,
        said=row.said.splitlines(),
        closed_at=row.closed_ms,
        closed_by=row.closer_id,
    )
