"""Plays every house bot that is on duty. Each line of input is the whole list of them."""

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Callable
from random import Random

import msgspec

from app.client import Player
from app.features.house_bots.levels import LEVELS
from app.features.house_bots.player.pace import HouseBot
from arena.errors import Refused

log = logging.getLogger(__name__)

_RETRY_S = 2


class Duty(msgspec.Struct, frozen=True):
    name: str
    level: int
    token: str
    tournament: str | None


def main(url: str) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s House bots: %(message)s")
    asyncio.run(_perform(url))


async def _perform(url: str) -> None:
    loop, lists = asyncio.get_running_loop(), asyncio.Queue[set[Duty]]()
    threading.Thread(
        target=_read,
        args=[lambda new: loop.call_soon_threadsafe(lists.put_nowait, new)],
        daemon=True,
    ).start()
    playing: dict[Duty, asyncio.Task[None]] = {}
    while True:
        duties = await lists.get()
        for duty in playing.keys() - duties:
            playing.pop(duty).cancel()
        for duty in duties - playing.keys():
            playing[duty] = asyncio.create_task(_play(url, duty))


def _read(deliver: Callable[[set[Duty]], object]) -> None:
    try:
        for line in sys.stdin.buffer:
            deliver(msgspec.json.decode(line, type=set[Duty]))
    finally:
        os._exit(0)


async def _play(url: str, duty: Duty) -> None:
    while True:
        strategy = HouseBot(LEVELS[duty.level - 1], Random())
        try:
            await Player(url, duty.token, duty.tournament, strategy, patient=True).run()
        except Refused as refusal:
            if refusal.code == "badToken":
                # Our successor is given new tokens.
                os._exit(1)
            if refusal.code != "removed":
                log.warning("%s cannot play: %s", duty.name, refusal)
        except Exception:
            log.exception("%s failed", duty.name)
        else:
            return
        await asyncio.sleep(_RETRY_S)
