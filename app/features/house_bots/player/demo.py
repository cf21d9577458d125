"""Arenas of house bots, one after another, run through the public API and shown in the terminal."""

import asyncio
from itertools import count
from typing import Any

from app.client import Connection
from app.client.rest import Rest
from app.client.scoreboard import Scoreboard
from app.client.terminal import show
from app.features.accounts.service import Accounts
from app.features.house_bots.accounts import house_account
from app.features.house_bots.player.spares import Spares
from app.platform.settings import Settings
from app.platform.sql.database import Database
from arena.errors import Refused

#: An odd number leaves one over for a newcomer, and few enough are paired without regard to rating.
_BOTS = 7
#: Bots play each other quickly at any clock, so this one is chosen for people.
_ARENA = {"name": "Demo arena", "clockTime": 2, "clockIncrement": 1, "rated": False}
_BETWEEN_ARENAS_S = 3
_LOOK_S = 0.5


class DemoOver(Exception):
    """Stops the server that the demo runs alongside."""


async def run_demo(settings: Settings, *, minutes: float, once: bool) -> None:
    organiser, token = await _organiser(settings)
    async with Rest(settings.local_url, token, patient=True) as rest:
        # A demo that was stopped halfway goes on where it was.
        started = (await rest.get("/api/tournament"))["started"]
        arena = next((line for line in started if line["createdBy"] == organiser), None)
        while True:
            arena = arena or await rest.post(
                "/api/tournament", _ARENA | {"minutes": minutes, "waitMinutes": 0}
            )
            await _hold(settings, rest, arena)
            if once:
                raise DemoOver
            arena = None
            await asyncio.sleep(_BETWEEN_ARENAS_S)


async def _hold(settings: Settings, rest: Rest, arena: dict[str, Any]) -> None:
    hiring = f"/api/tournament/{arena['id']}/house-bots"
    if arena["nbPlayers"] < _BOTS:
        await _hire(rest, hiring, count=_BOTS - arena["nbPlayers"])
    link = f"{settings.base_url}/tournament/{arena['id']}"
    board = Scoreboard(Connection(settings.local_url, patient=True), arena["id"], link)
    sparing = asyncio.create_task(_keep_spares(rest, hiring, board))
    try:
        await show(board)
    finally:
        sparing.cancel()


async def _keep_spares(rest: Rest, hiring: str, board: Scoreboard) -> None:
    spares = Spares()
    while True:
        await asyncio.sleep(_LOOK_S)
        if not board.head.get("pairingsClosed") and (short := spares.lacking(board.players)):
            await _hire(rest, hiring, count=short, level=1)
            await asyncio.sleep(_LOOK_S)


async def _hire(rest: Rest, hiring: str, **fields: int) -> None:
    try:
        await rest.post(hiring, fields)
    except Refused as refusal:
        if refusal.code not in ("tournamentOver", "tooManyHouseBots"):
            raise


async def _organiser(settings: Settings) -> tuple[str, str]:
    database = Database(settings.sql_url)
    await database.open()
    try:
        accounts, serials = Accounts(database), count(1)
        while not (user := await house_account(accounts, f"DemoBot-{next(serials)}")):
            pass
        return user.name, await accounts.tokens.replace(user, frozenset({"tournament:write"}))
    finally:
        await database.close()
