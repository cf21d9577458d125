import secrets
from collections.abc import Sequence
from typing import Annotated

import msgspec
from sqlalchemy import Connection, select

from app.features.accounts.users import load_heirs
from app.features.audit.tables import audit_lines as lines
from app.platform.identity.powers import Power
from app.platform.sql.dialects import upsert
from app.transport.wire import Instant, Wire, doc, text

PAGE_SIZE = 50


class AuditLine(Wire, kw_only=True):
    id: str = msgspec.field(default_factory=lambda: secrets.token_hex(16))
    at: Instant
    by: Annotated[str, doc("A user's id. The command line has none")] | None = None
    power: Power
    action: Annotated[str, doc("The route, as `POST /api/user/{name}/ban`, or the command")]
    user: Annotated[str, doc("The id of whom it was about")] | None = None
    target: Annotated[str, doc("The `{id}` of the route")] | None = None
    reason: str = ""
    details: Annotated[dict[str, str], doc("The other fields. Free text and secrets show as …")]


def add_lines(connection: Connection, added: Sequence[AuditLine]) -> None:
    """They may be sent again after a timeout."""
    # A command may have renamed or deleted the very account that sent it.
    heirs = load_heirs(connection, [line.by for line in added if line.by])
    rows = [_row(line) | {"actor_id": heirs.get(line.by or "", line.by)} for line in added]
    upsert(connection, lines, rows)


def _row(line: AuditLine) -> dict[str, object]:
    *columns, details = msgspec.structs.astuple(line)
    return dict(zip(lines.c.keys(), [*columns, text(details)], strict=True))


def load_page(connection: Connection, user_id: str, target: str, page: int) -> list[AuditLine]:
    query = select(lines).order_by(lines.c.at_ms.desc(), lines.c.id)
    if user_id:
        query = query.where((lines.c.actor_id == user_id) | (lines.c.subject_id == user_id))
    if target:
        query = query.where(lines.c.target == target)
    return [
        AuditLine(
            id=row.id,
            at=row.at_ms,
            by=row.actor_id,
            power=Power(row.power),
            action=row.action,
            user=row.subject_id,
            target=row.target,
            reason=row.reason,
            details=msgspec.json.decode(row.details),
        )
        for row in connection.execute(query.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE))
    ]
