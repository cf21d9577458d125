import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.club import Club, Person
from tests.support.servers import Server, wait_until


def hire(organiser, tournament, **fields):
    bots = organiser.post(f"/api/tournament/{tournament}/house-bots", **fields)["bots"]
    return [bot["name"] for bot in bots]


def troupes(server):
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,args="], text=True)
    ending = f"house_bots.player {server.url}"
    return [int(line.split()[0]) for line in listing.splitlines() if line.endswith(ending)]


def test_only_free_house_bots_are_offered_and_never_a_persons_account(own_server):
    (token,) = own_server.add_users("PawnBot-1", bot=True).values()
    with Club(own_server) as club:
        organiser, namesake = club.person(), Person(own_server, club, "PawnBot-1", token)
        first, second, third = (organiser.create(waitMinutes=9, password="x") for _ in range(3))
        namesake.post(f"/api/tournament/{first}/join", password="x")
        with ThreadPoolExecutor() as pool:
            one, other = pool.map(lambda t: hire(organiser, t, count=2, level=1), (first, second))
        assert sorted(one + other) == [f"PawnBot-{n}" for n in (2, 3, 4, 5)]

        def away():
            rows = organiser.get(f"/api/tournament/{first}")["standing"]["players"]
            return [row["name"] for row in rows if row.get("away")]

        wait_until(lambda: away() == ["PawnBot-1"], "the house's own bots to connect")
        assert namesake.get("/api/account")["username"] == "PawnBot-1"

        organiser.post(f"/api/tournament/{first}/terminate")
        mix = [one[0], "KnightBot-1", "BishopBot-1", "RookBot-1", "QueenBot-1"]
        assert hire(organiser, third, count=5) == mix
        organiser.post(f"/api/tournament/{third}/player/QueenBot-1/remove")
        assert hire(organiser, third) == ["QueenBot-2"]

        for tournament in (second, third):
            organiser.post(f"/api/tournament/{tournament}/terminate")
        wait_until(lambda: not troupes(own_server), "the idle bots' process to end")


@pytest.mark.parametrize(
    ("settings", "fields", "cause"),
    [
        ({}, {"count": 0}, "count"),
        ({}, {"count": 101}, "count"),
        ({}, {"level": 6}, "level"),
        ({"conditions.bots": False}, {}, "does not admit bots"),
    ],
)
def test_a_bad_request_for_house_bots_enters_none(club, settings, fields, cause):
    organiser = club.person()
    page = f"/api/tournament/{organiser.create(**settings)}"
    response = organiser.http.post(f"{page}/house-bots", json=fields)
    assert response.status_code == 400
    assert cause in response.json()["error"]
    assert organiser.get(page)["nbPlayers"] == 0


def test_only_the_organiser_enters_house_bots(club):
    tournament = club.person().create()
    assert club.person().http.post(f"/api/tournament/{tournament}/house-bots").status_code == 403


def test_house_bots_run_once_at_low_priority_and_play_on_after_any_crash():
    with Server("--workers", 2) as server, Club(server) as club:
        organiser = club.person()
        tournament = organiser.create(clockTime=10)
        hire(organiser, tournament, count=2)

        def play_goes_on():
            def moves():
                return organiser.http.get(f"/api/tournament/{tournament}/games").text.count("%clk")

            before = moves()
            wait_until(lambda: moves() >= before + 3, "the bots to move")
            (pool,) = troupes(server)
            return pool

        pool = play_goes_on()
        ours = os.getpriority(os.PRIO_PROCESS, server.process.pid)
        assert os.getpriority(os.PRIO_PROCESS, pool) == min(ours + 10, 19)
        os.kill(pool, signal.SIGKILL)
        assert play_goes_on() != pool

        server.kill()
        wait_until(lambda: not troupes(server), "the bots to die with the server")
        wait_until(lambda: not server.worker_pids, "the workers to leave the port")
        server.start()
        play_goes_on()
