"""A real Stockfish goes through generated games."""

from tests.support.club import Club, Person
from tests.support.planted import EVERY_MOVE, HONEST, play_league, stockfish
from tests.support.servers import Server, wait_until


def test_a_review_outlives_a_kill_and_puts_the_planted_cheat_first():
    with Server() as server, Club(server) as club:
        organiser = club.person()
        id, (cheat, *_) = play_league(club, organiser, [EVERY_MOVE, *[HONEST] * 3], plies=44)
        path = f"/api/tournament/{id}/review"
        assert not organiser.get(path)["isStarted"]
        organiser.post(path)
        wait_until(lambda: organiser.get(path)["nbReviewed"], "the first game", 120)
        server.kill()
        server.start()

        moderator = Person(server, club, token=club.moderator().token)
        review = wait_until(lambda: (got := moderator.get(path))["isDone"] and got, "the end", 120)
        first = review["players"][0]
        assert (review["nbReviewed"], review["nbGames"], first["name"]) == (6, 6, cheat)
        moves = [m for game in moderator.get(f"{path}/{cheat}")["games"] for m in game["moves"]]
        agreed = [move["agrees"] for move in moves if "agrees" in move]
        assert first["agreement"]["moves"] == len(agreed)
        assert first["agreement"]["value"] == round(100 * sum(agreed) / len(agreed), 2)


def test_a_game_in_play_is_left_out_and_leaving_the_tab_is_counted(club):
    stockfish()
    game = club.game()
    game.play("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d3 d7d6 e1g1 e8g8")
    game.white.send("move", game=game.id, uci="h2h3", leftTab=True)
    assert "leftTab" not in game.black.expect("move", ply=13)
    path = f"/api/tournament/{game.tournament}/review"

    def review():
        game.organiser.post(path)
        return wait_until(lambda: (got := game.organiser.get(path))["isDone"] and got, "it", 120)

    assert review()["players"] == []
    game.black.send("resign", game=game.id)
    game.black.expect("rating")
    [player] = (each for each in review()["players"] if each["name"] == game.white_person.name)
    assert (player["leftTab"]["value"], player["leftTab"]["moves"]) == (100, 1)


def test_with_no_engine_it_says_how_to_get_one():
    with Server(env={"FLAMBEAU_STOCKFISH": "no-such-program"}) as server, Club(server) as club:
        organiser = club.person()
        refusal = organiser.http.post(f"/api/tournament/{organiser.create()}/review").json()
    assert refusal["code"] == "noEngine"
    assert "apt install stockfish" in refusal["error"]
