"""What lichess-bot needs of a server, one test for each way in which it otherwise fails."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from app.features.chat.game_chat import LINES_A_MINUTE
from app.lichess.line_stream import KEEP_ALIVE_S
from tests.support.club import credited, ends_after_the_full_game
from tests.unit.arena.game.table import quiet_moves

MATE = "f2f3 e7e5 g2g4 d8h4"


def test_streams_are_chunked_and_each_line_leaves_at_once(club):
    pair = club.bot_game()
    stream = pair.white.game(pair.id)
    for response in (stream.response, pair.white.event_stream.response):
        assert response.getheader("Transfer-Encoding") == "chunked"
        assert response.getheader("X-Accel-Buffering") == "no"
        assert response.getheader("Content-Type") == "application/x-ndjson"
    stream.line()
    pair.play("e2e4")
    assert stream.expect("gameState", moves="e2e4")


def test_the_first_line_of_a_game_stream_is_the_full_game(club):
    pair = club.bot_game(clockIncrement=2)
    full = json.loads(pair.black.game(pair.id).line())
    assert (full["type"], full["id"], full["tournamentId"]) == (
        "gameFull",
        pair.id,
        pair.tournament,
    )
    assert (full["variant"]["name"], full["initialFen"]) == ("Standard", "startpos")
    assert full["clock"] == {"initial": 180_000, "increment": 2_000}
    assert isinstance(full["createdAt"], int)


def test_a_game_is_started_from_ply_zero(club):
    pair = club.bot_game(clockIncrement=2)
    state = pair.white.game(pair.id).expect("gameFull")["state"]
    assert state.pop("expiration")["millisToMove"] >= 60_000
    assert state == {
        "type": "gameState",
        "moves": "",
        "wtime": 180_000,
        "btime": 180_000,
        "winc": 2_000,
        "binc": 2_000,
        "status": "started",
    }


def test_each_player_is_named_as_their_account_is(club):
    pair = club.bot_game()
    full = pair.white.game(pair.id).expect("gameFull")
    for color, bot in (("white", pair.white), ("black", pair.black)):
        assert full[color]["name"] == bot.get("/api/account")["username"]
        assert full[color]["title"] == "BOT"


def test_chat_succeeds_before_the_first_move_after_the_end_and_where_it_is_discarded(club):
    pair = club.bot_game(hasChat=False)
    stream = pair.black.game(pair.id)
    for moves in ("", MATE):
        pair.play(moves)
        for room in ("player", "spectator"):
            said = pair.white.act(pair.id, "chat", data={"room": room, "text": "Hi"})
            assert (said.status_code, said.json()) == (200, {"ok": True})
    assert "chatLine" not in [line["type"] for line in stream.rest()]


def test_both_streams_send_blank_lines_while_nothing_happens(club):
    pair = club.bot_game()
    stream = pair.white.game(pair.id)
    stream.expect("gameFull")
    others = 0
    while stream.line() != b"\n":
        others += 1
        assert others <= len(credited(club.server, pair.id))
    assert pair.white.event_stream.line() == b"\n"
    assert KEEP_ALIVE_S <= 7


def test_a_game_starts_again_on_the_event_stream_when_its_own_stream_is_cut(club):
    pair = club.bot_game()
    stream = pair.white.game(pair.id)
    pair.play("e2e4 e7e5")
    stream.close()
    again = pair.white.event_stream.expect("gameStart")["game"]
    assert (again["id"], again["lastMove"], again["isMyTurn"]) == (pair.id, "e7e5", True)


def test_a_new_event_stream_is_told_of_each_game_in_play(club):
    pair = club.bot_game()
    pair.white.event_stream.close()
    game = pair.white.events().expect("gameStart")["game"]
    assert game["id"] == game["gameId"] == pair.id
    [playing] = pair.white.get("/api/account/playing")["nowPlaying"]
    assert (playing["gameId"], playing["speed"]) == (pair.id, "blitz")
    assert playing["opponent"]["username"] == pair.black.name


def test_a_second_game_stream_closes_the_first_and_starts_nothing_again(club):
    pair = club.bot_game()
    first, second = pair.white.game(pair.id), pair.white.game(pair.id)
    assert ends_after_the_full_game(club.server, first)
    assert pair.white.event_stream.line() == b"\n"
    pair.play("e2e4")
    assert second.expect("gameState", moves="e2e4")


def test_a_game_stream_ends_with_the_final_state_and_never_shows_mate_as_started(club):
    pair = club.bot_game()
    stream = pair.white.game(pair.id)
    pair.play(MATE)
    [last] = [line for line in stream.rest() if line.get("moves") == MATE]
    assert (last["status"], last["winner"]) == ("mate", "black")
    assert pair.white.event_stream.expect("gameFinish")["game"]["status"]["name"] == "mate"
    [late] = pair.white.game(pair.id).rest()
    assert late["state"] == last


def test_every_command_answers_with_a_json_body(club):
    pair = club.bot_game()
    pair.black.post(f"/api/bot/game/{pair.id}/berserk")
    pair.play("e2e4 e7e5")
    for action in ("move/g1f3", "draw/yes", "draw/no", "chat", "resign"):
        response = pair.white.act(pair.id, action)
        assert (response.status_code, response.json()) == (200, {"ok": True}), action


def test_a_move_waits_for_no_database_and_its_repeat_is_rejected(club, server):
    pair = club.bot_game()
    [database] = server.data_dir.glob("*.db")
    with closing(sqlite3.connect(database)) as locked:
        locked.execute("BEGIN EXCLUSIVE")
        with ThreadPoolExecutor() as pool:
            twice = list(pool.map(lambda _: pair.white.act(pair.id, "move/e2e4"), range(2)))
    assert sorted(response.status_code for response in twice) == [200, 400]
    assert pair.black.game(pair.id).expect("gameFull")["state"]["moves"] == "e2e4"


def test_the_state_comes_again_after_a_rejected_move(club):
    pair = club.bot_game()
    pair.play("e2e4 e7e5")
    stream = pair.white.game(pair.id)
    assert pair.white.act(pair.id, "move/e4e5").status_code == 400
    assert stream.expect("gameState")["moves"] == "e2e4 e7e5"


def test_thirty_two_bots_at_one_address_play_flat_out_unthrottled(club):
    tournament, moves = club.person().create(), quiet_moves(30)
    bots = [club.bot() for _ in range(32)]
    streams = [bot.events() for bot in bots]
    for bot in bots:
        bot.post(f"/api/tournament/{tournament}/join")
    seats = {}
    for bot, stream in zip(bots, streams, strict=True):
        game = stream.expect("gameStart")["game"]
        seats.setdefault(game["id"], {})[game["color"]] = bot

    def play(game):
        movers = [seats[game]["white"], seats[game]["black"]] * 15
        turns = zip(movers, moves, strict=True)
        return [bot.act(game, f"move/{uci}").status_code for bot, uci in turns]

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(play, seats)) == [[200] * 30] * 16


def test_every_refusal_is_a_4xx_that_says_why(club):
    pair, stranger = club.bot_game(), club.bot()
    refusals = [
        (pair.black, pair.id, "move/e7e5", 400),
        (pair.white, pair.id, "move/0000", 400),
        (pair.white, pair.id, "move/♞" + "x" * 500, 400),
        (pair.white, pair.id, "abort", 400),
        (pair.white, pair.id, "draw/yes", 400),
        (pair.white, pair.id, "draw/perhaps", 400),
        (pair.white, pair.id, "takeback/yes", 400),
        (pair.white, pair.id, "claim-victory/", 400),
        (pair.white, "nosuchgame00", "resign", 404),
        (pair.white, "%00", "chat", 404),
        (stranger, pair.id, "move/e2e4", 403),
        (stranger, pair.id, "chat", 403),
    ]
    for bot, game, action, status in refusals:
        response = bot.act(game, action)
        assert (response.status_code, bool(response.json()["error"])) == (status, True), action
    assert stranger.http.get(f"/api/bot/game/stream/{pair.id}").status_code == 403
    assert club.visitor().http.get("/api/stream/event").status_code == 401


def test_empty_chat_lines_and_floods_are_dropped_without_a_refusal(club):
    pair = club.bot_game()
    stream = pair.black.game(pair.id)
    for text in ["", " \n ", *map(str, range(LINES_A_MINUTE + 5))]:
        assert pair.white.act(pair.id, "chat", data={"room": "player", "text": text}).is_success
    pair.play(MATE)
    heard = [line["text"] for line in stream.rest() if line["type"] == "chatLine"]
    assert heard == list(map(str, range(LINES_A_MINUTE)))
