import pytest

from tests.support.club import Club, credited, numbered
from tests.support.servers import wait_until
from tests.unit.arena.game.table import FOOLS_MATE, KNIGHTS_OUT_AND_BACK, quiet_moves


def test_both_players_hear_of_a_mate_and_of_what_it_was_worth(club):
    game = club.game()
    game.play(FOOLS_MATE)
    for socket, points in ((game.white, 0), (game.black, 2)):
        assert socket.expect("gameEnd", status="mate")["winner"] == "black"
        assert socket.expect("score", counted=True)["points"] == points
        assert (socket.expect("rating")["ratingDiff"] > 0) == bool(points)


def test_a_bad_move_is_refused_by_name_and_changes_nothing(club):
    game, stranger = club.game(), club.person().socket()
    game.play("e2e4")
    attempts = [
        (game.black, {"uci": "e7e4"}, "legal"),
        (game.black, {"uci": "0000"}, "null"),
        (game.black, {"uci": "pawn"}, "UCI"),
        (game.black, {"uci": "e7e5", "ply": 4}, "ply 2"),
        (game.black, {"uci": "e7e5", "game": "nowhere"}, "No such game"),
        (game.white, {"uci": "e7e5"}, "not your turn"),
        (game.white, {"uci": "d2d4", "ply": 1}, "already been played"),
        (stranger, {"uci": "e7e5"}, "not your game"),
        (club.visitor().socket(), {"uci": "e7e5"}, "Sign in"),
    ]
    for socket, fields, cause in attempts:
        assert cause in socket.refused("move", **{"game": game.id, "ply": 2} | fields)["error"]
    assert numbered(club.server, game.play("e7e5")) == [("move", 2)]


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("{", "JSON"),
        (b"{}", "bytes"),
        ("[1]", "object"),
        ("{}", "type"),
        ('{"type":"dance"}', "dance"),
        ('{"type":"move","game":"x"}', "uci"),
        ('{"type":"move","game":"x","uci":"e2e4","ply":"1"}', "ply"),
        ('{"type":"move","game":"x","uci":"e2e4","ply":-1}', "ply"),
        ('{"type":"watch"}', "which"),
        ('{"type":"watch","tournament":"\\ud800"}', "JSON"),
        ('{"type":"join","tournament":"{a}*"}', "No such tournament"),
        pytest.param('{"type":"ping","a":' + "[" * 8000 + "]" * 8000 + "}", "nested", id="deep"),
    ],
)
def test_a_broken_frame_gets_an_error_and_the_socket_stays_open(club, frame, cause):
    socket = club.person().socket()
    socket.connection.send(frame)
    assert cause in socket.expect("error")["error"]
    assert socket.settled() == []


def test_a_resent_move_is_acknowledged_and_applied_once(club):
    game = club.game()
    game.play("e2e4 e7e5")
    game.white.send("move", game=game.id, uci="e2e4", ply=1)
    assert game.white.expect("ack")["ply"] == 1
    assert numbered(club.server, game.play("g1f3")) == [("move", 3)]
    assert not [frame for frame in game.black.settled() if frame["type"] == "move"]


def test_a_watcher_resumes_from_the_last_number_it_saw(club):
    game, watcher = club.game(), club.visitor().socket()
    first, _, third = (game.play(uci)["seq"] for uci in ("f2f3", "e7e5", "g2g4"))
    watcher.send("watch", game=game.id, since=first)
    missed = numbered(club.server, *watcher.settled())
    assert missed == [("move", 2), ("move", 3), ("clock", 3)]
    game.play("d8h4")
    end = watcher.expect("gameEnd")
    assert numbered(club.server, end) == [("gameEnd", 5)]
    late = club.visitor().socket()
    late.send("watch", game=game.id, since=third)
    assert numbered(club.server, *late.settled()) == [("move", 4), ("gameEnd", 5)]
    refusal = late.refused("watch", game=game.id, since=end["seq"] + 1)
    assert f"number {end['seq']}" in refusal["error"]


def test_a_no_show_loses_on_the_countdown_and_is_told_of_the_pause(club):
    game = club.game(firstMoveSeconds=0.3)
    assert game.black.expect("gameEnd", status="noStart")["winner"] == "black"
    assert "over" in game.white.refused("move", game=game.id, uci="e2e4", ply=1)["error"]
    game.white.expect("score")
    game.white.send("ready", tournament=game.tournament)
    game.white.expect("waiting", reason="paused")


def test_the_server_flags_a_player_who_has_gone(club):
    game = club.game(clockTime=0.01)
    game.play("e2e4 e7e5")
    game.white.close()
    end = game.black.expect("gameEnd")
    assert (end["status"], end["winner"], end["wtime"]) == ("outoftime", "black", 0)


def test_a_game_that_both_players_left_still_ends(club):
    game = club.game(clockTime=0.01)
    game.play("e2e4 e7e5")
    game.white.close()
    game.black.close()
    spectator = club.visitor().socket()
    spectator.send("watch", tournament=game.tournament)
    spectator.expect("standings", lambda frame: frame["players"][0]["score"] == 2)


def test_a_second_draw_is_warned_of_and_its_score_says_why(club):
    game = club.game()
    for reason, points in (("draw", 1), ("repeatedDraw", 0)):
        warning = next(w for w in game.start["ifDrawn"] if w["fromPly"] == 20)
        assert (warning["reason"], warning["points"]) == (reason, points)
        game.play(" ".join(quiet_moves(20)))
        game.white.send("draw", game=game.id)
        game.black.expect("drawOffer", color="white")
        game.black.send("draw", game=game.id)
        for socket in (game.white, game.black):
            score = socket.expect("score", game=game.id)
            assert (score["reason"], score["points"]) == (reason, points)
            socket.send("ready", tournament=game.tournament)
        game.white, game.black = game.black, game.white
        game.start = game.white.expect("gameStart", color="white")
        game.id, game.ply = game.black.expect("gameStart")["game"], 0
    assert score["text"] == "second draw in a row"


def test_a_drawn_armageddon_is_blacks_win_everywhere(club):
    game = club.game(armageddon=True, clockTime=5)
    assert (game.start["wtime"], game.start["btime"]) == (300_000, 240_000)
    game.play(f"{KNIGHTS_OUT_AND_BACK} {KNIGHTS_OUT_AND_BACK}")
    assert game.white.expect("gameEnd", status="draw")["winner"] == "black"
    assert game.black.expect("score")["points"] == 2
    http, path = game.organiser.http, f"/game/export/{game.id}"
    export = http.get(path, headers={"Accept": "application/json"}).json()
    clock = {"initial": 300, "increment": 3, "blackInitial": 240, "incrementFromMove": 61}
    clock["totalTime"] = 300
    assert (export["clock"], export["rated"], export["winner"]) == (clock, False, "black")
    assert '[Result "1/2-1/2"]' in http.get(path).text
    assert '[Armageddon "black"]' in http.get(path).text


def test_a_claim_of_lag_that_no_ping_bears_out_gains_nothing(club):
    game = club.game()
    game.play("e2e4 e7e5")
    spectator = club.visitor().socket()

    def time_left_ms():
        spectator.send("watch", game=game.id)
        return spectator.expect("game")["wtime"]

    left_ms = wait_until(lambda: (ms := time_left_ms()) < 179_900 and ms, "the clock to run")
    game.white.send("move", game=game.id, uci="g1f3", ply=3, lagMs=60_000)
    moved = game.black.expect("move", ply=3)
    assert moved["wtime"] <= left_ms + sum(credited(club.server, game.id).values())


def test_berserk_is_applied_once_through_a_reload_a_second_tab_and_a_restart(own_server):
    with Club(own_server) as club:
        game = club.game()
        game.white.send("berserk", game=game.id)
        assert game.black.expect("berserk")["wtime"] == 90_000
        for restart in (False, False, True):
            if restart:
                own_server.kill()
                own_server.start()
            tab, spectator = game.white_person.socket(), club.visitor().socket()
            start = tab.expect("gameStart")
            assert (start["white"]["berserk"], start["wtime"]) == (True, 90_000)
            tab.send("berserk", game=game.id)
            assert {frame["type"] for frame in tab.settled()} <= {"clock"}
            spectator.send("watch", game=game.id)
            assert spectator.expect("game", wtime=90_000)["btime"] == 180_000
        tab.send("move", game=game.id, uci="e2e4", ply=1)
        tab.expect("move")
        pgn = club.visitor().http.get(f"/game/export/{game.id}").text
        assert '[WhiteBerserk "1"]' in pgn
        assert "1. e4 { [%clk 0:01:30] }" in pgn


def test_a_move_after_the_countdown_is_told_that_it_is_late(club):
    game = club.game(firstMoveSeconds=0.1)
    game.white.expect("gameEnd", status="noStart")
    assert "too late" in game.white.refused("move", game=game.id, uci="e2e4", ply=1)["error"]


def test_a_late_move_that_comes_before_the_flag_is_told_so_too(club):
    game = club.game(clockTime=0.002, clockIncrement=20)

    def now_ms():
        game.black.send("ping")
        return game.black.expect("pong")["now"]

    # A slow echo holds the flag back, but a move that claims no lag is late all the same.
    game.white.send("ping")
    pong = game.white.expect("pong")
    wait_until(lambda: now_ms() > pong["now"] + 400, "the echo to be slow")
    game.white.send("echo", id=pong["id"])
    left_ms = game.play("e2e4 e7e5")["wtime"]
    zero_ms = now_ms() + left_ms
    wait_until(lambda: now_ms() > zero_ms, "White's time to run out")
    assert "too late" in game.white.refused("move", game=game.id, uci="g1f3", ply=3)["error"]
    assert game.black.expect("gameEnd", status="outoftime")["winner"] == "black"
