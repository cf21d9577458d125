"""An event that holds its moves back does so by every exit."""

import re
import time

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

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


def test_no_route_that_a_stranger_can_read_has_the_moves(club):
    game, stranger = club.game(spectatorDelay=600), club.person()
    game.play("g1f3 b8c6")
    routes = httpx.get(f"{club.server.url}/openapi.json").json()["paths"]
    paths = {
        re.sub(r"\{\w+\}", game.white_person.name, path.replace("{id}", id))
        for path, methods in routes.items()
        if "get" in methods and path not in ("/api/stream/event", "/api/openings")
        for id in (game.id, game.tournament)
    }
    query = {"ongoing": True, "lastFen": True, "opening": True, "withGameMetas": True}
    query |= {"ids": game.white_person.name, "slot": game.id}

    def telling(reader):
        with httpx.Client(
            base_url=club.server.url, headers=reader.http.headers, timeout=30
        ) as http:
            texts = {path: http.get(path, params=query).text for path in paths}
        return {path for path, text in texts.items() if re.search(r"\b(Nf3|g1f3|5N2)\b", text)}

    assert f"/game/export/{game.id}" in telling(game.organiser)
    assert telling(stranger) == set()


def test_a_dismissed_co_organiser_loses_the_live_moves(club):
    game, helper = club.game(spectatorDelay=600), club.person()
    path = f"/api/tournament/{game.tournament}/organiser/{helper.name}"
    game.organiser.post(path)
    socket = helper.socket()
    socket.send("watch", game=game.id)
    socket.expect("game")
    game.play("g1f3")
    socket.expect("move")
    game.organiser.post(path, appointed=False)
    with pytest.raises(ConnectionClosed):
        socket.expect("never")
