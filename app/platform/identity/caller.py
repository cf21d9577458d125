"""Who is asking, with all that decides what they may do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from app.platform.errors import Forbidden
from app.platform.identity.powers import Power, power_used
from app.platform.identity.scopes import ADMINISTER, ALL_SCOPES
from app.platform.identity.user import User


class Role(StrEnum):
    """Someone's standing with a team."""

    LEADER = "leader"
    MEMBER = "member"
    ASKING = "asking"
    #: Declined or kicked: only a leader can let them in.
    BARRED = "barred"


INSIDE = (Role.LEADER, Role.MEMBER)


@dataclass(frozen=True, slots=True)
class Caller:
    """`is_member` is their mark on the club's roster, and `teams` their role in each of theirs."""

    user: User
    scopes: frozenset[str] = ALL_SCOPES
    is_member: bool = False
    teams: Mapping[str, Role] = field(default_factory=dict)
    #: The ids of those whom they block, and of those who block them or their owner.
    blocking: frozenset[str] = frozenset()
    blocked_by: frozenset[str] = frozenset()

    @property
    def is_admin(self) -> bool:
        """An admin's narrow token is no admin."""
        return self.user.admin and ADMINISTER in self.scopes

    @property
    def is_moderator(self) -> bool:
        """Every admin is one."""
        return (self.user.admin or self.user.moderator) and ADMINISTER in self.scopes

    @property
    def is_trusted(self) -> bool:
        return self.is_admin or self.user.arbiter

    def is_kept_from(self, user_id: str) -> bool:
        return user_id in self.blocking or user_id in self.blocked_by

    def has(self, *any_of_scopes: str) -> bool:
        return not self.scopes.isdisjoint(any_of_scopes)

    def require(self, *any_of_scopes: str) -> None:
        if not self.has(*any_of_scopes):
            raise Forbidden(
                "Missing scope: {scopes}", code="missingScope", scopes=" | ".join(any_of_scopes)
            )

    def require_admin(self) -> None:
        if not self.user.admin:
            raise Forbidden("Only an admin may do this", code="adminOnly")
        self.require(ADMINISTER)
        self.use(Power.ADMIN)

    def require_moderator(self, **details: str) -> None:
        if not (self.user.admin or self.user.moderator):
            raise Forbidden("Only a moderator may do this", code="moderatorOnly")
        self.require(ADMINISTER)
        self.use(Power.ADMIN if self.user.admin else Power.MODERATOR, **details)

    def use(self, power: Power, **details: str) -> None:
        """Put this request in the audit log, if it is a command and succeeds.

        `details` go in its line. `subject` is whom it is about, if not the user in its path.
        """
        power_used.get({}).update(details, by=self.user.id, power=power)

    def require_all(self, scopes: frozenset[str] = ALL_SCOPES) -> None:
        for scope in sorted(scopes):
            self.require(scope)


#: Whoever runs the command line has the database itself, and so may do all that an admin may.
OPERATOR = Caller(User("", "", admin=True))
