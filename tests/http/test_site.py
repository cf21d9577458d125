"""The site's settings, its door, and what they let people do. Each test has a server to itself."""

import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from app.features.site.routes.pages import PAGES
from tests.support.club import Club
from tests.support.servers import Server, wait_until

PASSWORD = "a long password"
SVG = b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>'
HTML = {"Accept": "text/html"}
WAYS_IN = {
    *("GET /health", "GET /metrics", "GET /api/site", "GET /api/site/logo"),
    *("POST /api/account/login", "POST /api/account/logout", "POST /api/account/signup"),
    *("POST /sign-in/{secret}", "POST /api/token", "GET /api/site/providers"),
}


@pytest.fixture
def club(own_server):
    with Club(own_server) as people:
        yield people


def refusal(response):
    return response.status_code, response.json().get("code")


def sign_up(club, name, **more):
    fields = {"username": name, "password": PASSWORD} | more
    return club.visitor().http.post("/api/account/signup", json=fields)


def test_a_members_only_site_shows_a_visitor_nothing_but_the_way_in(club):
    admin, member, visitor = club.admin(), club.person(), club.visitor()
    paths = visitor.get("/openapi.json")["paths"]
    id = admin.create(name="Pupils' cup", waitMinutes=9)
    early, inside = visitor.socket(), member.socket()
    admin.post("/api/site", name="École <Curie>", welcome="Room 12", rules="Hush", membersOnly=True)

    opened = set()
    for route in [f"{method.upper()} {path}" for path in paths for method in paths[path]]:
        method, path = re.sub(r"\{\w+\}", id, route).split()
        answer = visitor.http.request(method, path)
        if answer.status_code != 401 or answer.json().get("case") != "membersOnly":
            opened.add(route)
    assert opened == WAYS_IN
    for path in ("/openapi.json", "/docs", f"/{id}0000", "/added/next/year", "/assets/..%2fdocs"):
        assert visitor.http.get(path).status_code == 401, path
    pages = {visitor.http.get(re.sub(r"\{\w+\}", id, page), headers=HTML).text for page in PAGES}
    assert len(pages) == 1
    for seen in (*pages, visitor.http.get("/api/site").text):
        assert not re.search("Pupils|Room 12|Hush", seen)

    with pytest.raises(InvalidStatus, match="401"):
        visitor.socket()
    with pytest.raises(ConnectionClosed):
        early.expect("never")
    assert inside.settled() == []
    assert member.get("/api/site")["rules"] == "Hush"
    club.server.restart()
    assert visitor.http.get(f"/api/tournament/{id}").status_code == 401
    admin.post("/api/site", membersOnly=False)
    assert visitor.get("/api/site")["name"] == "École <Curie>"


def test_sign_up_is_open_by_invitation_or_closed(club):
    admin = club.admin()
    assert not admin.get("/api/site")["isSetUp"]
    assert admin.post("/api/site", signUp="invite")["isSetUp"]
    link, other = (admin.post("/api/site/invitations", uses=2, label="5B") for _ in range(2))
    secret, revoked = (each["path"].rpartition("/")[2] for each in (link, other))
    admin.http.delete(f"/api/site/invitations/{other['id']}").raise_for_status()

    assert refusal(sign_up(club, "Ann")) == (403, "signUpClosed")
    assert refusal(sign_up(club, "Ann", invitation=revoked)) == (403, "invitationExpired")
    assert sign_up(club, "Ann", invitation=secret).is_success
    assert refusal(sign_up(club, "ann", invitation=secret)) == (400, "usernameTaken")
    assert [each["used"] for each in admin.get("/api/site/invitations")] == [1]
    admin.post("/api/site", signUp="closed")
    assert refusal(sign_up(club, "Bob", invitation=secret)) == (403, "signUpClosed")
    bot = club.person().http.post("/api/account/bots", json={"username": "Bob"})
    assert refusal(bot) == (403, "siteRule")
    admin.post("/api/site", signUp="invite")
    assert sign_up(club, "Bob", invitation=secret).is_success
    assert refusal(sign_up(club, "Cy", invitation=secret)) == (403, "invitationExpired")
    typo = admin.http.post("/api/site", json={"memberOnly": True})
    assert refusal(typo) == (400, "badField")


def test_the_admin_chooses_who_may_do_what_and_which_words_are_banned(club):
    admin, pupil, arbiter, [member] = club.admin(), club.person(), club.arbiter(), club.members(1)
    id, game = admin.create(), club.game()
    chat, clock = f"/api/tournament/{id}/chat", {"clockTime": 3, "minutes": 9}

    def tries(person, word="fine"):
        return [
            person.http.post(path, json=fields).status_code
            for path, fields in {
                "/api/tournament": clock | {"name": f"A {word} cup"},
                "/api/team": {"name": f"{person.name} {word}"},
                chat: {"text": f"You {word}!"},
                f"/api/challenge/{admin.name}": {"clock.limit": 60},
            }.items()
        ]

    def heard(words):
        path = f"/api/board/game/{game.id}/chat"
        game.white_person.post(path, room="player", text=words)
        return words in [line["text"] for line in game.black_person.get(path)]

    admin.post("/api/site", bannedWords="Crétin\r\n\r\nass; poo*, big  nose")
    for word in ("CRETIN", "cr3t1n", "c.r.é.t.i.n", "cre\u200btin", "poop", "big-nose"):
        assert tries(pupil, word)[:3] == [400] * 3, word
    assert tries(pupil, "classic") == [200] * 4
    assert refusal(sign_up(club, "xX_Cr3_tin9")) == (400, "bannedWord")
    assert heard("well played") and not heard("cretin")
    assert "bannedWords" not in pupil.get("/api/site")

    admin.post("/api/site", createEvents="members", createTeams="staff")
    admin.post("/api/site", chat=False, challenges=False)
    assert tries(pupil) == [403] * 4
    assert tries(member) == [200, 403, 403, 403]
    assert tries(arbiter) == [200] * 4
    assert not heard("hello")


def test_official_events_come_first_and_links_unfurl(club, bundle):
    admin, stranger, visitor = club.admin(), club.person(), club.visitor()
    fake = stranger.create(name="OFFICIAL", waitMinutes=1)
    real = admin.create(name='The "Cup" <1>', waitMinutes=99, timeZone="Europe/Paris")
    secret = admin.create(name="Staff only", waitMinutes=5, private=True)
    claim = stranger.http.post(f"/api/tournament/{fake}", json={"official": True})
    assert refusal(claim) == (403, "adminOnly")
    listed = visitor.get("/api/tournament")["created"]
    assert [(each["id"], each.get("official")) for each in listed] == [(real, True), (fake, None)]

    assert refusal(admin.http.post("/api/site/logo", content=b"<html>")) == (400, "badLogo")
    admin.http.post("/api/site/logo", content=SVG).raise_for_status()
    logo = visitor.http.get(visitor.get("/api/site")["logo"])
    assert logo.content == SVG and "sandbox" in logo.headers["content-security-policy"]
    page = visitor.http.get(f"/tournament/{real}").text
    assert 'og:title" content="The &quot;Cup&quot; &lt;1&gt;"' in page and "og:image" in page
    assert re.search(r'og:description" content="[\d-]+ \d\d:\d\d \(Europe/Paris\) · 3\+0"', page)
    assert "Staff only" not in admin.http.get(f"/tournament/{secret}").text


def test_settings_and_the_limits_that_guard_accounts_hold_across_nodes(redis_url, tmp_path):
    flags = ("--redis-url", redis_url, "--database-url", f"sqlite:///{tmp_path}/shared.db")
    env = {"FLAMBEAU_SIGN_UPS_PER_HOUR": "2"}
    with (
        Server(*flags, env=env) as one,
        Server(*flags, env=env) as two,
        Club(one) as here,
        Club(two) as there,
    ):
        assert sign_up(here, "Ann").is_success and sign_up(there, "Bob").is_success
        assert refusal(sign_up(here, "Cy")) == (429, "tooManyAttempts")

        def guesses(people, path, count, **fields):
            return [people[n % 2].http.post(path, json=fields).status_code for n in range(count)]

        visitors, login = [here.visitor(), there.visitor()], "/api/account/login"
        assert guesses(visitors, login, 12, username="Ann", password="x") == [401] * 10 + [429] * 2
        ann = here.person()
        both = [ann, type(ann)(two, there, ann.name, ann.token)]
        join = f"/api/tournament/{here.admin().create(password='sesame')}/join"
        assert guesses(both, join, 102, password="x").count(429) == 2

        here.admin().post("/api/site", membersOnly=True)
        wait_until(lambda: visitors[1].http.get("/api/tournament").status_code == 401, "the door")
