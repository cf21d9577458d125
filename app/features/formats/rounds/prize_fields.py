"""The entry fee and the prizes. Amounts come as whole units with up to two decimals."""

import re
from typing import Annotated

from pydantic import Field

from app.transport.fields import Group, given, one_line
from arena.errors import bad
from arena.tournament.settings import Band, BandPrize, Measure, Prizes

Amount = Annotated[float, Field(ge=0, le=1_000_000)]

_BAND_PRIZE = re.compile(r"(rating|age):(\d{0,4})-(\d{0,4})=(\d{1,6}(?:\.\d+)?)", re.ASCII)
_NO_LIMIT = 9999


class PrizeFields(Group):
    currency: Annotated[str, Field(max_length=8)] | None = Field(
        None, description="A label; by default `$`"
    )
    entry_fee: Amount | None = Field(None, description="The unpaid are not paired")
    prizes: list[Amount] | None = Field(
        None,
        max_length=100,
        description="Amounts from first place down. 0 is a place with no prize",
    )
    rating_prize: Amount | None = Field(
        None, description="For the largest rating gain. It needs rated games"
    )
    share_prizes: bool | None = Field(
        None, description="By default true. False lets tie-breaks decide the money"
    )
    band_prizes: list[str] | None = Field(
        None,
        max_length=40,
        description="Such as `rating:0-1599=10` or `age:60-=5`. Repeat a band for its second prize",
    )
    one_prize_each: bool | None = Field(
        None, description="By default false. True gives each player only their largest prize"
    )

    def prizes_from(self, old: Prizes, *, rated: bool) -> Prizes:
        if self.rating_prize and not rated:
            raise bad(
                "ratingPrize",
                "no rating moves in unrated games",
                code="badField.noRatingPrize",
            )
        places = old.place_cents
        if self.prizes is not None:
            places = tuple(_cents("prizes", amount, 0) for amount in self.prizes)
        # A zero is a place with no prize, and keeps those below it where they are.
        paid = [cents for cents in places if cents]
        if paid != sorted(paid, reverse=True):
            raise bad(
                "prizes", "no place may win more than the one above it", code="badField.prizesRise"
            )
        return Prizes(
            currency=one_line(given(self.currency, old.currency)),
            fee_cents=_cents("entryFee", self.entry_fee, old.fee_cents),
            place_cents=places,
            gain_cents=_cents("ratingPrize", self.rating_prize, old.gain_cents) if rated else 0,
            shared=given(self.share_prizes, old.shared),
            by_band=old.by_band
            if self.band_prizes is None
            else tuple(map(_band_prize, self.band_prizes)),
            one_each=given(self.one_prize_each, old.one_each),
        )


def band_text(band: Band) -> str:
    return f"{band.measure}:{band.lowest}-{'' if band.highest == _NO_LIMIT else band.highest}"


def _band_prize(text: str) -> BandPrize:
    if found := _BAND_PRIZE.fullmatch("".join(text.lower().split())):
        band = Band(Measure(found[1]), int(found[2] or 0), int(found[3] or _NO_LIMIT))
        if band.lowest <= band.highest:
            return BandPrize(band, _cents("bandPrizes", float(found[4]), 0))
    raise bad(
        "bandPrizes",
        "'{prize}' is not a prize such as rating:0-1599=10 or age:60-=5",
        code="badField.bandPrize",
        prize=text[:40],
    )


def _cents(field: str, amount: float | None, otherwise: int) -> int:
    if amount is None:
        return otherwise
    if round(amount, 2) != amount:
        raise bad(field, "an amount has at most two decimals", code="badField.decimals")
    return round(amount * 100)
