"""What one reader may see of the people in one tournament."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.features.roster.copy import RosterCopy
from app.features.roster.member import Member
from app.features.tournaments import policy
from app.platform.identity.caller import Caller
from arena.tournament.tournament import Tournament


@dataclass(frozen=True, slots=True)
class Sight:
    """Readers whose sights are equal get the same documents. The default is a visitor's."""

    #: The roster's version, if real names are shown.
    names: int | None = None
    details: bool = False
    fees: bool = False
    members: Mapping[str, Member] = field(default_factory=dict, compare=False)
    namesakes: frozenset[str] = field(default=frozenset(), compare=False)

    @classmethod
    def of(cls, caller: Caller | None, tournament: Tournament, roster: RosterCopy) -> "Sight":
        creator, published = tournament.creator, tournament.settings.publish_names
        fees = policy.may_see_desk(caller, tournament)
        if caller and policy.may_organise(caller, tournament):
            creator = caller.user.name
        return cls.of_event(caller, creator, roster, published=published, fees=fees)

    @classmethod
    def of_event(
        cls,
        caller: Caller | None,
        creator: str,
        roster: RosterCopy,
        *,
        published: bool,
        fees: bool = False,
    ) -> "Sight":
        if not policy.may_see_names(caller, creator, published=published):
            return cls(fees=True) if fees else _VISITORS
        return cls(
            roster.version,
            policy.may_see_details(caller, creator),
            fees,
            roster.members,
            roster.namesakes,
        )

    def version_of(self, tournament: Tournament) -> int:
        """It changes with anything that this reader sees, a corrected name included."""
        return tournament.length + (self.names or 0)

    def real_name(self, name: str) -> str | None:
        member = self.members.get(name.lower())
        return member.name if member else None

    def has_namesake(self, name: str) -> bool:
        return name.lower() in self.namesakes

    def details_of(self, name: str) -> Member | None:
        return self.members.get(name.lower()) if self.details else None

    def is_unpaid(self, tournament: Tournament, name: str) -> bool:
        return self.fees and name in tournament.entrants and not tournament.has_paid(name)


#: One object, so that a crowd's shared frames are found without comparing fields.
_VISITORS = Sight()
