import asyncio
from types import SimpleNamespace

import pytest

from app.api.routes import histories, swiss, tournament_teams, tournaments, trophies
from app.api.views.json import text
from arena.game.events import Player
from arena.tournament.events import Joined
from arena.tournament.settings import Entry, RoundsOptions, System, TournamentSettings
from clocks.time_control import TimeControl
from tests.app.live.nodes import Guest, seat, until

LISTINGS = {
    "all": lambda node: tournaments.list_tournaments(node, None),
    "a creator's": lambda node: histories.created_tournaments(
        "organiser", node, None, histories.CreatedTournaments()
    ),
    "a team's": lambda node: tournament_teams.list_team_tournaments(
        "rooks", node, None, tournament_teams.Listed()
    ),
    "a team's Swisses": lambda node: swiss.swisses_of_team("rooks", node, None, swiss.Latest()),
    "trophies": lambda node: trophies.list_trophies(node, None),
}


async def named(name):
    return SimpleNamespace(id=name, name=name)


async def won_swiss(node):
    now_ms = node.time.now_ms()
    settings = TournamentSettings(
        "Test",
        TimeControl(600_000, 0),
        now_ms,
        600_000,
        system=System.SWISS,
        rated=False,
        entry=Entry(team="rooks"),
        rounds=RoundsOptions(3, interval_ms=600_000),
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
    read, request = node.database.read, asyncio.current_task()

    async def read_and_then_archive(work):
        rows = await read(work)
        if asyncio.current_task() is request and not live.state.finished:
            await node.tournaments.submit(
                live, lambda t, ms: t.call_end(ms, by="organiser", counts=True)
            )
            await until(lambda: live.id not in node.tournaments.live)
        return rows

    monkeypatch.setattr(node.database, "read", read_and_then_archive)
    monkeypatch.setattr(node.teams, "get", named)
    monkeypatch.setattr(node.accounts, "get", named)
    answer = await LISTINGS[listing](node)
    assert live.id not in node.tournaments.live
    assert live.id in (text(answer) if isinstance(answer, dict) else answer.body.decode())
