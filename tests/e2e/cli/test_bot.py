import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support.club import Club
from tests.support.servers import FLAMBEAU, ROOT, environment, flambeau

# It plays Black's side of the fool's mate or White's, and dies once, on its second move.
ENGINE = """\
import pathlib, sys
crashed = pathlib.Path(sys.argv[0] + ".crashed")
for line in sys.stdin:
    words = line.split()
    with open(sys.argv[0] + ".log", "a") as log:
        log.write(line)
    if words == ["uci"]:
        print("option name Hash type spin default 1 min 1 max 64\\nuciok", flush=True)
    elif words == ["isready"]:
        print("readyok", flush=True)
    elif words[0] == "position":
        ply = len(words[3:])
    elif words[0] == "go" and ply > 1 and not crashed.exists():
        crashed.touch()
        break
    elif words[0] == "go":
        print("bestmove", ["f2f3", "e7e5", "g2g4", "d8h4"][ply], flush=True)
    elif words == ["quit"]:
        break
"""
MOVES = ["f2f3", "e7e5", "g2g4", "d8h4"]


@pytest.fixture
def engine(tmp_path):
    path = tmp_path / "engine"
    path.write_text(f"#!{sys.executable}\n{ENGINE}")
    path.chmod(0o755)
    return path


@contextmanager
def running_bot(server, engine, token, *flags):
    words = [*FLAMBEAU, "bot", "--engine", engine, "--token", token, "--url", server.url, *flags]
    with subprocess.Popen(
        words, cwd=ROOT, env=environment(), stdout=subprocess.PIPE, text=True
    ) as bot:
        try:
            yield bot
        finally:
            bot.kill()


def play(socket, start, plies):
    for ply in plies:
        if (ply % 2 == 1) == (start["color"] == "white"):
            socket.send("move", game=start["game"], uci=MOVES[ply - 1], ply=ply)
        if ply > len(start["moves"]):
            socket.expect("move", ply=ply)


def test_an_engine_plays_through_its_own_crash_and_a_restart_to_the_end(own_server, engine):
    with Club(own_server) as club:
        organiser, person, account = club.person(), club.person(), club.person()
        tournament = organiser.create()
        flags = ("--tournament", tournament, "--option", "Hash=8")
        with running_bot(own_server, engine, account.token, *flags) as bot:
            socket = person.socket()
            socket.send("join", tournament=tournament)
            play(socket, socket.expect("gameStart"), [1, 2])
            own_server.restart()
            socket = person.socket()
            play(socket, socket.expect("gameStart"), [3, 4])
            assert socket.expect("gameEnd")["status"] == "mate"
            organiser.post(f"/api/tournament/{tournament}/terminate")
            said = bot.communicate(timeout=30)[0]
    assert bot.returncode == 0
    for news in (f"against {person.name}", "starting it again", "(mate)", "is over"):
        assert news in said
    heard = engine.with_suffix(".log").read_text()
    assert heard.count("setoption name Hash value 8") == 2
    assert "go wtime" in heard


def test_with_no_tournament_it_takes_one_challenge_at_a_time(club, server, engine):
    person, account = club.person(), club.person()
    socket = person.socket()

    def challenge():
        return person.post(f"/api/challenge/{account.name}", **{"clock.limit": 60})["id"]

    with running_bot(server, engine, account.token):
        game = challenge()
        start = socket.expect("gameStart", game=game)
        play(socket, start, [1, 2])
        challenge()
        assert socket.expect("challengeDeclined")["challenge"]["declineReasonKey"] == "later"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--engine", "/no/such/engine"), "Cannot run the engine"),
        (("--engine", "true"), "does not answer as a UCI engine"),
        (("--option", "Threads=2"), "Threads"),
        (("--token", "wrong"), "does not know this token"),
        (("--tournament", "nosuchid"), "No such tournament"),
    ],
)
def test_a_mistake_is_named(club, server, engine, flags, cause):
    done = flambeau(
        "bot", "--engine", engine, "--token", club.person().token, "--url", server.url, *flags
    )
    assert done.returncode == 1
    assert cause in done.stderr


MATING_ENGINE = """\
import sys
answers = {
    "uci": "option name UCI_Chess960 type check default false\\nuciok",
    "isready": "readyok",
    "go": "info depth 1 score mate 1\\nbestmove g8h8",
}
for line in sys.stdin:
    print(answers.get(line.split()[0], "info string heard"), flush=True)
"""


def test_an_engine_opens_as_black_castles_in_chess960_and_reports_its_score(club, server, engine):
    engine.write_text(f"#!{sys.executable}\n{MATING_ENGINE}")
    account, person = club.bot(), club.person()
    terms = {"variant": "chess960", "fen": "6kr/8/8/8/8/8/4P1P1/4RKR1 b k - 0 30"}
    socket = person.socket()
    with running_bot(server, engine, account.token, "--evaluations"):
        path = f"/api/challenge/{account.name}"
        game = person.post(path, color="white", **terms, **{"clock.limit": 60})["id"]
        assert socket.expect("gameEnd", game=game)["status"] == "mate"
    assert person.get(f"/api/game/{game}/evaluations")["evaluations"] == [{"ply": 1, "mate": -1}]
    assert "30... O-O#" in person.http.get(f"/game/export/{game}").text
