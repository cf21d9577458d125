"""The rating that seeds a club member, and where it came from."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

#: Federations rate children this low, well under the floor of the ratings that games here move.
LOWEST = 100
SLOW_DISCOUNT = 100


class Source(StrEnum):
    """In order of preference."""

    OVERRIDE = "override"
    CLUB = "club"
    FEDERATION_RAPID = "federationRapid"
    OTHER_FEDERATION = "otherFederation"
    FEDERATION_SLOW = "federationSlow"
    ASSIGNED = "assigned"
    UNRATED = "unrated"


@dataclass(frozen=True, slots=True)
class PairingRating:
    value: int | None
    source: Source


def pairing_rating(known: Mapping[Source, int]) -> PairingRating:
    for source in Source:
        if source in known:
            discount = SLOW_DISCOUNT if source is Source.FEDERATION_SLOW else 0
            return PairingRating(max(LOWEST, known[source] - discount), source)
    return PairingRating(None, Source.UNRATED)
