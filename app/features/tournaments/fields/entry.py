"""Who may enter."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field, StringConstraints

from app.transport.fields import Group, given
from arena.errors import bad
from arena.tournament.settings import Entry

Rating = Annotated[int, Field(ge=0, le=4000, description="0 lifts the limit")]


class EntryFields(Group):
    password: Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)] | None = (
        Field(None, description="The entry code. Empty removes it")
    )
    private: bool | None = Field(
        None,
        description="Hidden from those who are not in it. By default, whether there is a password",
    )
    allow_list: list[str] | None = Field(
        None,
        alias="conditions.allowList",
        max_length=20_000,
        description="Only these usernames may enter",
    )
    min_rating: Rating | None = Field(
        None,
        alias="conditions.minRating.rating",
        description="In the tournament's speed. 0 lifts the limit",
    )
    max_rating: Rating | None = Field(
        None,
        alias="conditions.maxRating.rating",
        description="In the tournament's speed. 0 lifts the limit",
    )
    bots: bool | None = Field(
        None, alias="conditions.bots", description="Whether bots may enter; by default true"
    )
    members_only: bool | None = Field(
        None,
        alias="conditions.membersOnly",
        description="Only members on the roster may enter by themselves",
    )

    def entry(self, old: Entry) -> Entry:
        listed = given(self.allow_list, list(old.allow_list))
        entry = replace(
            old,
            password=given(self.password, old.password) or None,
            allow_list=tuple(dict.fromkeys(" ".join(listed).lower().split())),
            min_rating=given(self.min_rating, old.min_rating) or None,
            max_rating=given(self.max_rating, old.max_rating) or None,
            bots=given(self.bots, old.bots),
            members_only=given(self.members_only, old.members_only),
        )
        if entry.min_rating and entry.max_rating and entry.min_rating > entry.max_rating:
            raise bad(
                "conditions.minRating.rating",
                "this is above the maximum rating",
                code="badField.aboveMaximum",
            )
        return entry
