"""An event that holds its moves back does so by every exit."""

import time

NDJSON = {"Accept": "application/x-ndjson"}


def exports(reader, game):
    name, http = game.white_person.name, reader.http
    answers = [
        http.get(path, headers=headers)
        for path in (
            f"/game/export/{game.id}?lastFen=true",
            f"/api/tournament/{game.tournament}/games",
            f"/api/user/{name}/current-game",
            f"/api/games/user/{name}?ongoing=true&lastFen=true",
        )
        for headers in ({}, NDJSON)
    ]
    answers.append(http.post("/api/games/export/_ids", content=game.id))
    return [answer.raise_for_status().text for answer in answers]


def test_only_the_players_and_the_organiser_have_the_moves_until_the_end(club):
    game = club.game(spectatorDelay=600)
    early = club.visitor().socket()
    early.send("watch", game=game.id)
    early.expect("game")
    game.play("g1f3 b8c6")
    assert all("Nf3" in text for text in exports(game.organiser, game))
    assert "Nf3" in game.black_person.http.get(f"/game/export/{game.id}").text

    for reader in (club.visitor(), club.person(), club.arbiter()):
        assert not [text for text in exports(reader, game) if "Nf3" in text or "5N2" in text]
        socket = reader.socket()
        socket.send("watch", game=game.id)
        assert socket.expect("game")["moves"] == []
        socket.send("watch", game=game.id, since=0)
        socket.expect("clock")
        assert socket.refused("watch", game=game.id, since=1)["code"] == "reload"
        assert socket.settled() == []
    assert early.settled() == []
    inside = game.organiser.socket()
    inside.send("watch", game=game.id)
    assert inside.expect("game")["moves"] == ["g1f3", "b8c6"]

    game.white.send("resign", game=game.id)
    early.expect("gameEnd")
    assert [frame["uci"] for frame in early.settled() if "uci" in frame] == ["g1f3", "b8c6"]
    assert all("Nf3" in text for text in exports(club.visitor(), game))


def test_a_move_comes_once_the_delay_is_over(club):
    game, spectator = club.game(spectatorDelay=1), club.visitor().socket()
    assert club.visitor().get(f"/api/tournament/{game.tournament}")["spectatorDelay"] == 1
    spectator.send("watch", game=game.id)
    spectator.expect("game")
    for ply, uci in enumerate(("g1f3", "b8c6"), 1):
        sent = time.monotonic()
        game.play(uci)
        spectator.expect("move", ply=ply)
        assert time.monotonic() - sent > 0.99
    assert "Nc6" in club.visitor().http.get(f"/game/export/{game.id}").text
