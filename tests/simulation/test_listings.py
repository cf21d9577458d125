from contextvars import ContextVar
from types import SimpleNamespace

import httpx
import pytest

from app.main.application import create_app
from arena.formats.swiss.options import SwissOptions
from arena.game.events import Player
from arena.tournament import control
from arena.tournament.events import Joined
from arena.tournament.settings import Entry, TournamentSettings
from clocks.time_control import TimeControl
from tests.support.nodes import Guest, seat, until

LISTINGS = [
    "/api/tournament",
    "/api/user/organiser/tournament/created",
    "/api/team/rooks/tournaments",
    "/api/team/rooks/swiss",
    "/api/trophies",
]


async def named(name):
    return SimpleNamespace(id=name, name=name)


async def won_swiss(node):
    now_ms = node.time.now_ms()
    settings = TournamentSettings(
        "Test",
        TimeControl(600_000, 0),
        now_ms,
        600_000,
        system="swiss",
        rated=False,
        entry=Entry(team="rooks"),
        options=SwissOptions(count=3, interval_ms=600_000),
        trophy="Cup",
    )
    guests = Guest(node, "ann"), Guest(node, "bob")
    joins = [Joined(Player(guest.name, 1500), now_ms) for guest in guests]
    live = await node.tournaments.create("organiser", settings, joins)
    game, white, black = await seat(live, *guests)
    await white.play(game, "move", "e2e4")
    await black.play(game, "move", "e7e5")
    await white.play(game, "resign")
    return live


@pytest.mark.parametrize("listing", LISTINGS)
async def test_a_tournament_is_listed_although_it_is_archived_during_the_request(
    listing, redis_url, nodes, monkeypatch
):
    node = await nodes.start(redis_url)
    live = await won_swiss(node)
    read, asking = node.database.read, ContextVar("asking", default=False)
    asking.set(True)

    async def read_and_then_archive(work):
        rows = await read(work)
        if asking.get() and not live.state.end_called_ms:
            await node.tournaments.submit(
                live, lambda t, ms: control.call_end(t, ms, by="organiser", counts=True)
            )
            await until(lambda: live.id not in node.tournaments.live)
        return rows

    for way in ("read", "read_in_single_file"):
        monkeypatch.setattr(node.database, way, read_and_then_archive)
    monkeypatch.setattr(node.teams, "get", named)
    monkeypatch.setattr(node.accounts, "get", named)
    app = create_app(node.settings)
    app.state.node, app.state.parts = node, node.parts
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://x") as http:
        answer = await http.get(listing)
    assert live.id not in node.tournaments.live
    assert live.id in answer.text
