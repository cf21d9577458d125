"""Notices, announcements and the webhook, which posts only to a mock on loopback."""

import json

import pytest

from tests.support.channel import mock_channel
from tests.support.servers import wait_until


def kinds(person):
    return [notice["kind"] for notice in person.get("/api/account/notices")["notices"]]


def told(socket, *wanted):
    def has_kinds(frame):
        return tuple(notice["kind"] for notice in frame["notices"]) == wanted

    return socket.expect("notices", where=has_kinds)["notices"]


def test_an_entrant_is_called_from_the_invitation_until_their_first_game(club):
    organiser, person, rival = club.person(), club.person(), club.person()
    socket = person.socket()
    socket.send("notices")
    told(socket)
    id = organiser.create(waitMinutes=60, name="Night owls")
    organiser.post(f"/api/tournament/{id}/player/{person.name}")
    assert told(socket, "invitation")[0]["by"] == organiser.name
    person.post(f"/api/tournament/{id}/join")
    told(socket, "startsSoon")
    organiser.post(f"/api/tournament/{id}/start")
    assert told(socket, "started")[0]["tournament"] == id
    assert kinds(person) == ["started"] and kinds(rival) == []
    rival.socket().send("join", tournament=id)
    socket.send("ready", tournament=id)
    told(socket)


def test_an_owner_is_told_that_their_bot_is_invited_until_they_answer(club):
    organiser, owner = club.person(), club.person()
    bot = owner.post("/api/account/bots", username=f"{owner.name}Bot")["username"]
    socket = owner.socket()
    socket.send("notices")
    api = f"/api/tournament/{organiser.create(waitMinutes=60)}"
    owner.post(f"{api}/join")
    told(socket, "startsSoon")
    organiser.post(f"{api}/player/{bot}")
    assert told(socket, "startsSoon", "invitation")[1]["bot"] == bot
    assert kinds(owner) == ["startsSoon", "invitation"]
    owner.post(f"{api}/player/{bot}")
    told(socket, "startsSoon")


def test_announcements_and_missed_challenges_wait_until_they_are_dismissed(club):
    organiser, away, present, blocker = (club.person() for _ in range(4))
    api = f"/api/tournament/{organiser.create(waitMinutes=60)}"
    for person in (away, present, blocker):
        person.post(f"{api}/join")
    blocker.post(f"/api/rel/block/{organiser.name}")
    socket = present.socket()
    socket.send("notices")
    told(socket, "startsSoon")
    said = organiser.post(f"{api}/announcements", text="We start  late")
    assert told(socket, "startsSoon", "announcement")[1]["text"] == "We start late"
    for _ in range(2):
        challenge = present.post(f"/api/challenge/{away.name}", **{"clock.limit": 60})["id"]
        present.post(f"/api/challenge/{challenge}/cancel")
        wait_until(lambda id=challenge: id in str(away.get("/api/account/notices")), "the word")
        assert kinds(away) == ["startsSoon", "missedChallenge", "announcement"]
    assert kinds(blocker) == ["startsSoon"]
    assert away.get("/api/account/export")["records"]["unread_messages"]
    away.http.delete(f"/api/account/notices/{said['id']}").raise_for_status()
    assert kinds(away) == ["startsSoon", "missedChallenge"] and "announcement" in kinds(present)
    assert club.visitor().get(f"{api}/announcements")["notices"] == [said]
    organiser.http.delete(f"{api}/announcements/{said['id']}").raise_for_status()
    told(socket, "startsSoon")
    present.post("/api/account/delete", confirm=present.name)
    assert kinds(away) == ["startsSoon"]


@pytest.fixture
def channel():
    with mock_channel() as mock:
        yield mock


def test_the_webhook_tells_of_public_events_without_pinging_or_holding_up_play(club, channel):
    admin, arbiter, hook = club.admin(), club.arbiter(), "/api/site/webhook"
    assert admin.http.post(hook, json={"url": "my channel"}).json()["code"] == "badField"
    assert arbiter.http.post(f"{hook}/test").status_code == 403
    shown = admin.post(hook, url=f"http://127.0.0.1:{channel.server_port}/secret")
    try:
        assert "secret" not in json.dumps([shown, admin.get("/api/audit")])
        arbiter.create(waitMinutes=5, private=True, name="Hush")
        club.person().create(waitMinutes=5, name="A stranger's")
        id = arbiter.create(waitMinutes=5, name="@everyone <!here> [x](y)")
        soon = channel.posts.get(timeout=30)
        assert soon["allowed_mentions"] == {"parse": []} and id in soon["content"]
        assert "starts in 5 min" in soon["text"]
        assert not any(mark in soon["content"] for mark in ("@everyone", "<!here", "](y"))
        assert not any(mark in soon["text"] for mark in ("@everyone", "<!"))

        # The channel has not answered yet.
        game = club.game(organiser=arbiter)
        game.play("e2e4 e7e5")
        game.black.send("resign", game=game.id)
        game.white.expect("score")
        arbiter.post(f"/api/tournament/{game.tournament}/terminate", counts=True)
        assert channel.posts.get(timeout=30)["text"].startswith(f"{game.white_person.name} wins")
        channel.may_answer.set()
        admin.post(hook, language="fr")
        admin.post(f"{hook}/test")
        assert "publiera ici" in channel.posts.get(timeout=30)["content"]
    finally:
        assert admin.post(hook, url="")["host"] == ""
