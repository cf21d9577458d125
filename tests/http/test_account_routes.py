"""Signing up and in, tokens, bots and profiles."""

import secrets

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from app.transport.auth import SESSION_COOKIE
from tests.support.club import Club
from tests.support.servers import Server, wait_until

PASSWORD = "correct horse"
PUBLIC_URL = "https://chess.test"
ELSEWHERE = "http://other.test"


@pytest.fixture(scope="module")
def proxied():
    """People of a server that has a public address besides its own."""
    with Server("--public-url", PUBLIC_URL) as server, Club(server) as people:
        yield people


@pytest.fixture
def ann(club):
    return signed_up(club)


def fresh_name():
    return "Ann" + secrets.token_hex(4)


def signed_up(club):
    """Someone whose browser holds a session's cookie."""
    person = club.visitor()
    person.name = fresh_name()
    person.post("/api/account/signup", username=person.name, password=PASSWORD)
    return person


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def token_with(person, *scopes):
    return person.http.post("/api/account/tokens", json={"scopes": scopes})


def refusal(answer):
    return answer.status_code, answer.json().get("code")


def finish_a_game(club):
    """Gives its winner and its loser, once it is on their records."""
    game = club.game()
    game.play("f2f3 e7e5 g2g4 d8h4")
    winner, loser = game.black_person, game.white_person
    wait_until(lambda: winner.get("/api/account")["count"]["all"], "the game to be archived")
    return winner, loser


def test_a_browser_signs_up_out_and_in(club):
    browser, name = club.visitor().http, fresh_name()
    answer = browser.post("/api/account/signup", data={"username": name, "password": PASSWORD})
    assert "HttpOnly" in answer.headers["set-cookie"]
    assert answer.json() == browser.get("/api/account").json()
    assert (
        answer.json().items() >= {"id": name.lower(), "admin": False, "hasPassword": True}.items()
    )

    stale = {"Cookie": f"{SESSION_COOKIE}={browser.cookies[SESSION_COOKIE]}"}
    browser.post("/api/account/logout")
    assert not browser.cookies
    assert refusal(browser.get("/api/account", headers=stale)) == (401, "signIn")

    typed = {"username": f"{name.lower()} ", "password": PASSWORD}
    assert browser.post("/api/account/login", json=typed).json()["username"] == name


def test_a_cookie_is_secure_at_the_public_address_alone(proxied):
    ann = signed_up(proxied)
    for headers, is_secure in (({}, False), ({"Host": "chess.test"}, True)):
        login = {"username": ann.name, "password": PASSWORD}
        answer = ann.http.post("/api/account/login", json=login, headers=headers)
        assert ("Secure" in answer.headers["set-cookie"]) is is_secure


@pytest.mark.parametrize(
    ("change", "code", "values"),
    [
        ({"username": "Admin"}, "usernameTaken", {"name": "Admin"}),
        ({"username": "<b>{x}"}, "usernameInvalid", {"name": "<b>{x}"}),
        ({"password": "7 chars"}, "passwordLength", {"shortest": "8", "longest": "256"}),
    ],
)
def test_a_refused_sign_up_says_why(club, change, code, values):
    form = {"username": fresh_name(), "password": PASSWORD} | change
    answer = club.visitor().http.post("/api/account/signup", json=form)
    assert (refusal(answer), answer.json()["values"]) == ((400, code), values)


def test_a_link_signs_in_and_leads_only_to_this_site(club):
    name, browser, local = club.person().name, club.visitor(), "/tournament/abc?page=2"
    for onward in (local, "//other.test", "/\\other.test", "/\t/other.test", "https://other.test"):
        link = club.admin().post(f"/api/user/{name}/reset-password")["signInPath"]
        assert browser.post(link, next=onward)["next"] == (local if onward == local else "/")
    browser.post("/api/account/password", newPassword="a first password")
    assert browser.get("/api/account")["hasPassword"]


def test_a_cookie_works_from_our_own_pages_alone(proxied):
    ann, server = signed_up(proxied), proxied.server
    cookie = {"Cookie": f"{SESSION_COOKIE}={ann.http.cookies[SESSION_COOKIE]}"}

    def statuses(headers):
        """Of a command, and of opening a socket."""
        answer = ann.http.post("/api/account/tokens", json={"scopes": ["web:mod"]}, headers=headers)
        try:
            with connect(server.ws_url, additional_headers=cookie | headers):
                return answer.status_code, 101
        except InvalidStatus as refused:
            return answer.status_code, refused.response.status_code

    for ours in ({}, {"Origin": server.url}, {"Origin": PUBLIC_URL}):
        assert statuses(ours) == (200, 101)
    for origin in (ELSEWHERE, "http://127.0.0.1:1", "http://chess.test", "null", ":80"):
        assert statuses({"Origin": origin}) == (403, 403)
    assert statuses({"Sec-Fetch-Site": "cross-site"}) == (403, 403)
    token = token_with(ann, "account:write", "web:mod").json()["token"]
    assert statuses({"Origin": ELSEWHERE, "Authorization": f"bearer {token}"}) == (200, 101)
    assert statuses({"Cookie": f"{SESSION_COOKIE}=stale"}) == (401, 101)
    assert statuses(bearer("wrong")) == (401, 401)


@pytest.mark.parametrize("action", ["signup", "login", "logout"])
def test_another_site_cannot_sign_a_browser_in_or_out(club, action):
    form = {"username": fresh_name(), "password": PASSWORD}
    answer = club.visitor().http.post(
        f"/api/account/{action}", data=form, headers={"Origin": ELSEWHERE}
    )
    assert refusal(answer) == (403, "crossOrigin")


def test_a_token_is_made_tested_listed_and_revoked(ann):
    made = token_with(ann, "tournament:write", "bot:play").json()
    secret = made.pop("token")
    assert ann.http.post("/api/token/test", content=f"{secret},wrong").json() == {
        secret: {
            "userId": ann.name.lower(),
            "scopes": "bot:play,tournament:write",
            "expires": None,
        },
        "wrong": None,
    }
    assert ann.get("/api/account/tokens") == [made]
    assert refusal(ann.http.delete("/api/account/tokens/%00")) == (404, "notYourToken")
    ann.http.delete(f"/api/account/tokens/{made['id']}")
    assert refusal(ann.http.get("/api/account", headers=bearer(secret))) == (401, "noSuchToken")


def test_a_token_has_no_way_to_wider_scopes(ann):
    assert "Unknown scope 'everything'" in token_with(ann, "everything").json()["error"]
    ann.http.headers.update(bearer(token_with(ann, "account:write", "bot:play").json()["token"]))
    assert token_with(ann, "board:play").json()["error"] == "Missing scope: board:play"
    for path in ("password", "bots"):
        answer = ann.http.post(
            f"/api/account/{path}", json={"newPassword": "x" * 8, "username": "Bot"}
        )
        assert refusal(answer) == (403, "missingScope")
    ann.http.headers.update(bearer(token_with(ann, "bot:play").json()["token"]))
    assert token_with(ann, "bot:play").json()["error"] == "Missing scope: account:write"


def test_an_owner_makes_a_bot_and_replaces_its_token(ann, club):
    name = fresh_name()
    first = ann.post("/api/account/bots", username=name)["token"]
    bot = ann.http.get("/api/account", headers=bearer(first)).json()
    assert (bot["username"], bot["title"], bot["owner"]) == (name, "BOT", ann.name.lower())
    assert [each["id"] for each in ann.get("/api/account/bots")] == [name.lower()]

    path = f"/api/account/bots/{name}/token"
    assert refusal(club.person().http.post(path)) == (404, "notYourBot")
    second = ann.post(path)["token"]
    tested = ann.http.post("/api/token/test", content=f"{first},{second}").json()
    assert (tested[first], tested[second]["userId"]) == (None, name.lower())


def test_only_an_account_that_never_played_becomes_a_bot(ann, club):
    winner, _ = finish_a_game(club)
    assert refusal(winner.http.post("/api/bot/account/upgrade")) == (400, "hasPlayed")
    ann.post("/api/bot/account/upgrade")
    assert ann.get("/api/account")["title"] == "BOT"


def test_only_an_admin_resets_a_password(ann, club):
    admin, path = club.admin(), f"/api/user/{ann.name}/reset-password"
    assert refusal(ann.http.post(path)) == (403, "adminOnly")
    for scope in ("bot:play", "web:mod"):
        narrow = bearer(token_with(admin, scope).json()["token"])
        assert refusal(ann.http.post(path, headers=narrow)) == (403, "missingScope")
    link = admin.post(path)["signInPath"]
    assert refusal(ann.http.get("/api/account")) == (401, "signIn")
    ann.post(link)
    assert ann.get("/api/account")["hasPassword"] is False


def test_visitors_see_ratings_and_counts_but_no_full_name(club):
    visitor, (winner, loser) = club.visitor(), finish_a_game(club)
    winner.real_name = "A Secret"
    club.import_roster([winner])
    assert winner.get("/api/account")["profile"] == {"realName": "A Secret"}
    answer = visitor.http.get(f"/api/user/{winner.name.swapcase()}")
    assert "Secret" not in answer.text
    assert answer.json()["perfs"]["blitz"]["games"] == 1
    none = dict.fromkeys(("draw", "loss", "playing", "bookmark", "import", "me"), 0)
    assert answer.json()["count"] == {"all": 1, "rated": 1, "win": 1} | none
    assert loser.get(f"/api/user/{winner.name}")["count"]["me"] == 1
    assert refusal(visitor.http.get("/api/user/no%00body")) == (404, "noSuchUser")


def test_users_are_found_by_name_or_by_its_start(club):
    stem, visitor = fresh_name(), club.visitor()
    person, bot = f"{stem}_n", f"{stem}be"
    club.server.add_users(person, rating=1800)
    club.server.add_users(bot, bot=True)
    several = visitor.http.post(
        "/api/users", content=f"{bot},no-one-at-all,{person.upper()}"
    ).json()
    assert [user["username"] for user in several] == [bot, person]
    assert several[1]["perfs"]["rapid"] == {"games": 0, "rating": 1800, "rd": 100, "prog": 0}

    def suggest(term, **query):
        return visitor.get("/api/player/autocomplete", term=term, **query)

    assert (suggest(f"{stem}_"), suggest("%")) == ([person], [])
    assert (suggest(bot, exists=True), suggest(stem, exists=True)) == (True, False)
    assert suggest(f"{stem}B", object="True") == {
        "result": [{"id": bot.lower(), "name": bot, "title": "BOT"}]
    }


def test_openapi_says_which_routes_take_a_token(club):
    paths = club.visitor().get("/openapi.json")["paths"]
    assert paths["/api/account"]["get"]["security"] == [{"token": []}]
    assert "security" not in paths["/api/account/login"]["post"]
