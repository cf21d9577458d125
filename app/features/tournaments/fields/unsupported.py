"""Lichess's conditions of entry that we lack. Its clients send them switched off, which passes."""

from pydantic import Field

from app.transport.fields import Group, OnlyFalse, OnlyZero


class UnsupportedConditions(Group):
    rated_games: OnlyZero | None = Field(None, alias="conditions.nbRatedGame.nb")
    account_age: OnlyZero | None = Field(None, alias="conditions.accountAge")
    play_your_games: OnlyFalse | None = Field(None, alias="conditions.playYourGames")
