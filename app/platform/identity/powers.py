"""The powers that one person has over others, and which of them the present request has used."""

from contextvars import ContextVar
from enum import StrEnum


class Power(StrEnum):
    ADMIN = "admin"
    MODERATOR = "moderator"
    ARBITER = "arbiter"
    ORGANISER = "organiser"
    CO_ORGANISER = "coOrganiser"
    TEAM_LEADER = "teamLeader"


#: `Caller.use` fills it, for the audit log. It is unset outside a request that may change things.
power_used: ContextVar[dict[str, str]] = ContextVar("power_used")
