import pytest
import redis

from app.platform.redis import keys
from arena.pgn.recount import recount
from tests.support.servers import wait_until
from tests.unit.arena.game.table import FOOLS_MATE


def scores(person, path):
    return {row["name"]: row["score"] for row in person.get(path)["standing"]["players"]}


def test_the_arbiter_adds_time_and_adjudicates_on_the_record(club):
    game = club.game()
    arbiter, path = game.organiser, f"/api/tournament/{game.tournament}"
    game.play("e2e4 e7e5")

    arbiter.post(f"{path}/add-time", game=game.id, color="black", seconds=120, reason="fire alarm")
    assert game.white.expect("clock", btime=300_000)
    arbiter.post(f"{path}/result", game=game.id, result="0-1", reason="phone rang")

    assert game.white.expect("gameEnd")["winner"] == "black"
    assert scores(arbiter, path) == {game.black_person.name: 2, game.white_person.name: 0}
    rulings = club.visitor().get(f"{path}/rulings")["rulings"]
    assert [(r["type"], r["by"], r["reason"]) for r in rulings] == [
        ("time", arbiter.name, "fire alarm"),
        ("result", arbiter.name, "phone rang"),
    ]


def test_a_ruling_needs_the_organiser_a_game_and_a_reason(club):
    game = club.game()
    path, ruling = f"/api/tournament/{game.tournament}/result", {"game": game.id, "result": "1-0"}
    assert game.white_person.http.post(path, json=ruling | {"reason": "x"}).status_code == 403
    for fields, cause in [
        ({"reason": " "}, "say why"),
        ({"reason": "x", "game": "elsewhere123"}, "no such game"),
        ({"reason": "x", "result": "1-0F"}, "forfeits"),
        ({"reason": "x", "result": "2-0"}, "result"),
    ]:
        assert cause in game.organiser.http.post(path, json=ruling | fields).json()["error"]


@pytest.mark.parametrize("expired", [False, True])
def test_an_archived_arena_is_reopened_for_a_correction_and_ratings_stay(club, server, expired):
    game = club.game()
    arbiter, path = game.organiser, f"/api/tournament/{game.tournament}"
    white, black = game.white_person.name, game.black_person.name
    game.play(FOOLS_MATE)
    arbiter.post(f"{path}/terminate")
    with redis.Redis.from_url(server.redis_url) as store:

        def is_archived():
            return store.zscore(keys.LIVE, game.tournament) is None

        wait_until(is_archived, "the archive")
        ratings = arbiter.get(f"/api/user/{white}")["perfs"]
        if expired:
            # Keys expire a day later, long after their last director and archiver have stopped.
            lease = keys.prefix(game.tournament) + "lease"
            wait_until(lambda: not store.exists(lease), "the lease to be given up")
            store.delete(*store.keys(keys.prefix(game.tournament) + "*"))

        arbiter.post(f"{path}/result", game=game.id, result="1-0", reason="engine use")

        assert arbiter.get(path)["winner"]["name"] == white
        wait_until(is_archived, "the archive")
        assert store.ttl(keys.log(game.tournament)) > 0
    assert scores(arbiter, path) == {white: 2, black: 0}
    pgn = arbiter.http.get(f"{path}/games").text
    assert '[Result "1-0"]' in pgn and recount(pgn).standings.names() == [white, black]
    [line] = [t for t in arbiter.get("/api/tournament")["finished"] if t["id"] == game.tournament]
    assert line["winner"]["name"] == white
    assert arbiter.get(f"/api/user/{white}")["perfs"] == ratings


def test_a_recount_leaves_out_a_removed_player_as_the_standings_do(club):
    game = club.game()
    arbiter, path = game.organiser, f"/api/tournament/{game.tournament}"
    game.play(FOOLS_MATE)
    arbiter.post(f"{path}/player/{game.black_person.name}/remove", reason="engine use")

    counted = recount(arbiter.http.get(f"{path}/games").text)

    assert counted.standings.names() == list(scores(arbiter, path)) == [game.white_person.name]
    assert counted.standings.sheet(game.white_person.name).digits == "0"
    assert counted.notes == ["Left out as players whom the organiser removed: 1."]
