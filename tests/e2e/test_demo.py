import re
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.club import Club
from tests.support.servers import (
    FLAMBEAU,
    PATIENCE_SECONDS,
    ROOT,
    Server,
    environment,
    flambeau,
    wait_until,
)


def arenas(server):
    return re.findall(r"Watch or join: \S+/tournament/(\w+)", server.output)


def test_newcomers_get_a_bot_each_and_a_new_arena_follows_the_winner():
    with Server(command="demo") as server, Club(server) as club:
        (first,) = wait_until(lambda: arenas(server), "the link")
        admin, page = club.person(admin=True), f"/api/tournament/{first}"
        wait_until(lambda: admin.get(page)["nbPlaying"] >= 3, "the bots to be in games")

        for newcomer in (club.person(), club.person()):
            line = newcomer.socket()
            line.send("join", tournament=first)
            start = line.expect("gameStart")
            assert start["black" if start["color"] == "white" else "white"]["title"] == "BOT"
            if start["color"] == "white":
                line.send("move", game=start["game"], uci="e2e4", ply=1)
            line.expect("move", ply=2 if start["color"] == "white" else 1)
        line.send("resign", game=start["game"])
        wait_until(lambda: re.search(r"\] 1\. \w+Bot-\d [1-9]", server.output), "a score")

        admin.post(f"{page}/terminate")
        wait_until(lambda: len(arenas(server)) == 2, "the next arena")
        verdict = f"Winner: {admin.get(page)['winner']['name']}\n"
        assert verdict in server.output
        assert flambeau("watch", server.url + page.removeprefix("/api")).stdout.endswith(verdict)
        assert admin.get(f"/api/tournament/{arenas(server)[1]}")["isStarted"]
        assert server.stop() == 0


def test_a_demo_leaves_nothing_behind_and_keeps_out_of_a_real_servers_stores(tmp_path):
    real = {
        "FLAMBEAU_DATA_DIR": str(tmp_path / "club"),
        "FLAMBEAU_DATABASE_URL": f"sqlite:///{tmp_path}/club.db",
        "FLAMBEAU_REDIS_URL": f"unix://{tmp_path}/club.sock",
    }
    done = flambeau("demo", "--port", 0, "--minutes", 0.1, "--once", env=real)
    assert (done.returncode, done.stderr) == (0, "")
    assert "[finished] 1. " in done.stdout
    assert not list(tmp_path.iterdir())
    assert not Path(re.search(r"Data folder: (.*)", done.stdout)[1]).exists()


def test_a_demo_of_an_impossible_length_is_refused():
    done = flambeau("demo", "--port", 0, "--minutes", "nan")
    assert done.returncode == 1
    assert "Bad --minutes" in done.stderr


def test_watching_a_private_tournament_takes_a_token(server, club):
    organiser = club.person()
    tournament = organiser.create(name="[red]Club[/red] :fire:", private=True)
    organiser.post(f"/api/tournament/{tournament}/terminate")
    assert "needs --token" in flambeau("watch", tournament, "--url", server.url).stderr
    shown = flambeau("watch", tournament, "--url", server.url, "--token", organiser.token).stdout
    assert shown.startswith("[red]Club[/red] :fire: (3+0)\n")
    assert shown.endswith("no winner\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["no/such", "--url", "{server}"], "neither a tournament's id nor its link"),
        (["abcdefgh", "--url", "chess"], "not a server's address"),
        (["abcdefgh", "--url", "{server}", "--token", "wrong"], "does not know this token"),
        (["{closed}/tournament/abcdefgh"], "Cannot reach a Flambeau server"),
        (["--url", "{closed}"], "Cannot reach a Flambeau server"),
    ],
)
def test_watch_names_what_is_wrong(server, words, cause):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        closed = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        done = flambeau("watch", *(word.format(server=server.url, closed=closed) for word in words))
    assert done.returncode == 1
    assert cause in done.stderr


def test_a_killed_demo_goes_on_with_its_arena_and_a_watcher_finds_it_again(tmp_path):
    shown = tmp_path / "shown"
    with Server(command="demo") as server, shown.open("w") as out:
        (arena,) = wait_until(lambda: arenas(server), "the link")
        words = [*FLAMBEAU, "watch", "--url", server.url]
        with subprocess.Popen(words, cwd=ROOT, env=environment(), stdout=out) as watcher:
            try:
                wait_until(lambda: " left] " in shown.read_text(), "the leaderboard")
                server.kill()
                wait_until(lambda: "[reconnecting]" in shown.read_text(), "the warning")
                server.start()
                wait_until(lambda: arenas(server) == [arena, arena], "the same arena")
                with Club(server) as club:
                    club.person(admin=True).post(f"/api/tournament/{arena}/terminate")
                assert watcher.wait(PATIENCE_SECONDS) == 0
            finally:
                watcher.kill()
    assert "[finished] 1. " in shown.read_text()
