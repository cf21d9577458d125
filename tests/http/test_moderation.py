"""Reports, blocks, and what a moderator does to an account."""

from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.club import Club, Person
from tests.support.servers import Server, is_live, wait_until

CLOCK = {"clock.limit": 60}


def code(person, path, **fields):
    return person.http.post(path, json=fields).json().get("code")


def test_a_report_carries_what_was_said_and_a_mute_hides_it_until_undone(club):
    moderator, victim, bully = club.moderator(), club.person(), club.person()
    id, user = victim.create(), f"/api/user/{bully.name}"
    chat = f"/api/tournament/{id}/chat"
    bully.post(chat, text="You are awful")
    for _ in range(2):
        victim.post(f"{user}/report", kind="abuse", text="Again", tournament=id)
    victim.post(f"/api/user/{moderator.name}/report")

    def queue(**query):
        found = moderator.get("/api/reports", **query)
        return [each for each in found if each["by"] == victim.name.lower()]

    [report] = queue()
    assert (report["user"], report["said"]) == (bully.name.lower(), ["You are awful"])
    page = victim.socket()
    page.send("watch", tournament=id)
    page.expect("standings")
    moderator.post(f"{user}/mute")
    page.expect("mute", name=bully.name, muted=True, byModerator=True)
    assert code(bully, chat, text="More") == "muted" and victim.get(chat)["lines"] == []
    moderator.post(f"/api/report/{report['id']}/close")
    assert not queue() and queue(closed=True)
    moderator.post(f"/api/report/{report['id']}/reopen")
    moderator.post(f"{user}/unmute")
    page.expect("mute", name=bully.name, muted=False)
    assert queue() and len(victim.get(chat)["lines"]) == 1
    for protected in (club.admin(), club.moderator(), moderator):
        assert code(moderator, f"/api/user/{protected.name}/ban") == "protected"


def test_a_block_stops_challenges_invitations_and_chat_from_them_and_their_bots(club):
    game = club.game()
    victim, bully = game.white_person, game.black_person
    made = bully.post("/api/account/bots", username=f"{bully.name}Bot")
    bot, chat = (
        Person(club.server, club, token=made["token"]),
        f"/api/tournament/{game.tournament}/chat",
    )
    victim.post(f"/api/rel/block/{bully.name}")
    assert victim.get("/api/account")["blocking"] == [bully.name.lower()]
    for sender in (bully, bot):
        assert code(sender, f"/api/challenge/{victim.name}", **CLOCK) == "blocked"
    bully.post(f"/api/tournament/{bully.create(waitMinutes=9)}/player/{victim.name}")
    bully.post(chat, text="Hey")
    bully.post(f"/api/board/game/{game.id}/chat", room="player", text="Hey")
    assert victim.get("/api/account/invitations")["invitations"] == []
    assert victim.get(chat)["lines"] == victim.get(f"/api/board/game/{game.id}/chat") == []
    victim.post(f"/api/rel/unblock/{bully.name}")
    assert (
        victim.get(chat)["lines"] and code(bully, f"/api/challenge/{victim.name}", **CLOCK) is None
    )


def test_a_suspension_is_explained_at_sign_in_and_ends_by_itself(club):
    moderator, pupil = club.moderator(), club.person()
    pupil.post("/api/account/password", newPassword="a long password")
    user, login = f"/api/user/{pupil.name}", {"username": pupil.name, "password": "a long password"}
    moderator.post(f"{user}/suspend", hours=5, reason="Cool down")
    refusal = club.visitor().http.post("/api/account/login", json=login).json()
    assert (refusal["code"], refusal["values"]["reason"]) == ("suspended", "Cool down")
    assert pupil.name in [each["username"] for each in moderator.get("/api/site/sanctions")]
    moderator.post(f"{user}/unsuspend")
    assert pupil.get("/api/account")
    moderator.post(f"{user}/suspend", hours=0.0002)
    wait_until(lambda: pupil.http.get("/api/account").is_success, "the suspension to end")


def test_a_bot_is_under_its_owners_sanctions_and_keeps_its_own(club):
    moderator, owner = club.moderator(), club.person()
    user, chat = f"/api/user/{owner.name}", f"/api/tournament/{owner.create()}/chat"
    moderator.post(f"{user}/mute")
    good, bad = (
        Person(club.server, club, name, owner.post("/api/account/bots", username=name)["token"])
        for name in (f"{owner.name}Good", f"{owner.name}Bad")
    )
    assert code(good, chat, text="I speak for my owner") == "muted"
    moderator.post(f"/api/user/{bad.name}/ban", reason="Spam")
    moderator.post(f"{user}/ban", reason="Insults")
    assert code(moderator, f"/api/user/{good.name}/unban") == "ownersSanction"
    assert good.http.get("/api/account").status_code == 401
    moderator.post(f"{user}/unban")
    assert [bot.http.get("/api/account").status_code for bot in (good, bad)] == [200, 401]
    assert moderator.get(f"/api/user/{bad.name}/sanctions")["reason"] == "Spam"


def test_a_ban_and_a_new_name_reach_every_node(redis_url, database_url):
    flags = ("--redis-url", redis_url, "--database-url", database_url)
    with Server(*flags) as one, Server(*flags) as two, Club(one) as here, Club(two) as there:
        moderator, game, arbiter = here.moderator(), there.game(), there.arbiter()
        rude, other, api = (
            game.white_person,
            game.black_person,
            f"/api/tournament/{game.tournament}",
        )
        game.play("e2e4 e7e5")
        assert moderator.post(f"/api/user/{rude.name}/rename", username="Polite")["isDone"]
        wait_until(lambda: rude.name not in other.http.get(api).text, "the other node")
        assert rude.get("/api/account")["username"] == "Polite"
        with pytest.raises(ConnectionClosed):
            game.black.expect("never")
        game.white, game.black = rude.socket(), other.socket()
        assert game.black.expect("gameStart")["white"]["name"] == "Polite"
        game.white.expect("gameStart")
        game.play("g1f3 b8c6")

        made = rude.post("/api/account/bots", username="RudeBot")
        bot, later = Person(two, there, "RudeBot", made["token"]), arbiter.create(waitMinutes=9)
        events = bot.events()
        for each in (rude, bot):
            each.post(f"/api/tournament/{later}/join")
        challenge = bot.post(f"/api/challenge/{other.name}", **CLOCK)["id"]
        moderator.post("/api/user/Polite/ban", reason="Cheating")
        with pytest.raises(ConnectionClosed):
            game.white.expect("never")
        events.rest()
        assert game.black.expect("gameEnd")["winner"] == "black"
        assert [each.http.get("/api/account").status_code for each in (rude, bot)] == [401, 401]
        assert other.get(f"/api/tournament/{later}")["nbPlayers"] == 0
        assert other.get(f"{api}/player/Polite")["player"]["withdraw"]
        wait_until(
            lambda: other.get(f"/api/challenge/{challenge}/show")["status"] == "canceled", "it"
        )
        assert code(arbiter, f"/api/tournament/{later}/player/Polite") == "accountClosed"

        moderator.post("/api/user/Polite/unban")
        wait_until(lambda: bot.http.get("/api/account").is_success, "the ban to be lifted")
        game.organiser.post(f"{api}/terminate")
        wait_until(lambda: not is_live_in(redis_url, game.tournament), "the archive")
        record = other.get("/api/user/Polite")
        assert (
            code(moderator, f"/api/user/{other.name}/rename", username=rude.name) == "usernameTaken"
        )
        assert moderator.post("/api/user/Polite/rename", username=rude.name)["isDone"]
        back = other.get(f"/api/user/{rude.name}")
        assert (back["perfs"], back["count"]) == (record["perfs"], record["count"])
        assert back["perfs"]["blitz"]["games"] == 1
        wait_until(lambda: rude.http.get("/api/account").json().get("id") == back["id"], "the name")
        assert "Polite" not in other.http.get(f"{api}/games").text
        lines = moderator.get("/api/audit", user=rude.name)
        assert [line["details"].get("was") for line in lines] == ["Polite", None, None, rude.name]


def is_live_in(redis_url, tournament):
    return is_live(SimpleNamespace(redis_url=redis_url), tournament)
