"""Bots' streams when there are two servers, or a server or its Redis goes away."""

import os
import signal

from tests.support.club import Club, Person, ends_after_the_full_game
from tests.support.servers import Server


def test_a_bot_may_spread_its_streams_and_moves_over_nodes_and_outlive_one(own_server):
    [database] = own_server.data_dir.glob("*.db")
    shared = ("--redis-url", own_server.redis_url, "--database-url", f"sqlite:///{database}")
    with Server(*shared) as other, Club(own_server) as club:
        pair = club.bot_game()
        here, there = pair.white, Person(other, club, pair.white.name, pair.white.token)
        older, newer = here.game(pair.id), there.game(pair.id)
        assert ends_after_the_full_game(own_server, older)
        assert here.act(pair.id, "move/e2e5").status_code == 400
        newer.expect("gameState", moves="")
        pair.play("e2e4")
        pair.black.act(pair.id, "chat", data={"text": "Hello"})
        newer.expect("chatLine", text="Hello")

        far_events = there.events()
        id = pair.black.post(f"/api/challenge/{here.name}", **{"clock.limit": 60})["id"]
        far_events.expect("challenge")
        there.post(f"/api/challenge/{id}/decline")
        pair.black.event_stream.expect("challengeDeclined")

        other.kill()
        assert here.event_stream.expect("gameStart")["game"]["id"] == pair.id


def test_a_game_goes_on_after_redis_has_been_away_and_after_a_restart(own_server):
    with Club(own_server) as club:
        pair = club.bot_game()
        stream = pair.white.game(pair.id)
        pair.play("e2e4 e7e5")
        os.kill(own_server.redis_pid, signal.SIGSTOP)
        try:
            assert pair.white.act(pair.id, "move/g1f3").status_code == 503
        finally:
            os.kill(own_server.redis_pid, signal.SIGCONT)
        # Redis may have stored the first try after all, which makes the second a repeat.
        assert pair.white.act(pair.id, "move/g1f3").status_code in (200, 400)
        stream.expect("gameState", moves="e2e4 e7e5 g1f3")

        assert own_server.stop() == 0
        assert all(line["status"] == "started" for line in stream.rest())
        assert pair.black.event_stream.rest() == []
        own_server.start()
        stream = pair.black.game(pair.id)
        assert pair.black.events().expect("gameStart")["game"]["id"] == pair.id
        pair.black.post(f"/api/bot/game/{pair.id}/move/b8c6")
        # The first clocks had the outage in them already, so no correction comes before the move.
        assert stream.expect("gameState")["moves"] == "e2e4 e7e5 g1f3 b8c6"
