"""A person on the club's roster, as a value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from app.engine.archive.ratings import Basis, Perf
from app.platform.identity.user import User
from arena.pairing_rating import Source, pairing_rating


@dataclass(frozen=True, slots=True)
class Override:
    """Who set a rating above all the sources, when and why."""

    by: str
    at_ms: int
    reason: str


@dataclass(frozen=True, slots=True)
class Member:
    """Guests are on the roster too, with `is_member` false. `number` is the club's own.

    `paid` is a tick, good for one event with a fee: `paid_for` is the one that has used it.
    """

    user: User
    name: str
    number: str | None = None
    is_member: bool = True
    paid: bool = False
    ratings: Mapping[Source, int] = field(default_factory=dict)
    override: Override | None = None
    fide_id: str | None = None
    federation: str | None = None
    title: str | None = None
    #: "m" or "w".
    sex: str | None = None
    #: 1990-01-02, or only a year.
    birth_date: str | None = None
    paid_for: str | None = None
    #: What the last import said of the fee, so that the same file does not count twice.
    paid_cell: str | None = None
    paid_by_hand: bool = False

    @property
    def has_unused_tick(self) -> bool:
        return self.paid and self.paid_for is None

    def ticked(self, paid: bool, *, by_hand: bool) -> "Member":
        """With a fresh tick, or with none to use. A used one stays with its event."""
        if paid == self.has_unused_tick:
            return self
        return replace(self, paid=paid, paid_for=None, paid_by_hand=paid and by_hand)

    @property
    def rating(self) -> int | None:
        return pairing_rating(self.ratings).value

    @property
    def rating_source(self) -> str:
        return pairing_rating(self.ratings).source.value

    @property
    def born(self) -> int | None:
        return int(self.birth_date[:4]) if self.birth_date else None

    @property
    def imported_rating(self) -> int | None:
        listed = dict(self.ratings)
        listed.pop(Source.OVERRIDE, None)
        return pairing_rating(listed).value

    def latest_rating(self, perf: Perf) -> tuple[int | None, str]:
        """With its source: an override, or else the later of the roster's and the one from here."""
        is_later = perf.basis is not Basis.IMPORT or (self.rating is None and perf.games)
        if is_later and perf.is_established and Source.OVERRIDE not in self.ratings:
            basis = Basis.PLAY if perf.basis is Basis.IMPORT else perf.basis
            return perf.rating.shown, basis.value
        return self.rating, self.rating_source

    def overridden(self, rating: int | None, override: Override) -> "Member":
        """With this rating above all the sources, or with None, back to them."""
        ratings = dict(self.ratings)
        ratings.pop(Source.OVERRIDE, None)
        if rating is None:
            return replace(self, ratings=ratings, override=None)
        return replace(self, ratings=ratings | {Source.OVERRIDE: rating}, override=override)


@dataclass(frozen=True, slots=True)
class SignInCard:
    member: Member
    code: str
    expires_ms: int


@dataclass(frozen=True, slots=True)
class Listing:
    """Everyone by name, and the ids of those with a valid card and of those who have signed in."""

    members: Sequence[Member]
    with_card: frozenset[str]
    signed_in: frozenset[str]
    #: Each one's record at the club's speed, by id.
    perfs: Mapping[str, Perf]

    @property
    def needing_cards(self) -> list[Member]:
        served = self.with_card | self.signed_in
        return [m for m in self.members if m.user.id not in served and not m.user.admin]
