"""The account routes and `identify`, over a real database but with no live server behind them."""

from types import SimpleNamespace

import httpx
import pytest
from fastapi import FastAPI
from starlette.requests import HTTPConnection

from app.engine.archive.archive import Archive
from app.features.accounts.routes import account, users
from app.features.accounts.routes import bots as account_bots
from app.features.accounts.routes import tokens as account_tokens
from app.features.accounts.service import Accounts
from app.main.parts import Parts
from app.platform.errors import Forbidden, NotFound, Unauthenticated
from app.platform.identity.scopes import ALL_SCOPES
from app.platform.identity.user import NewUser
from app.platform.settings import Settings
from app.transport.auth import SESSION_COOKIE, Credentials, identify
from app.transport.openapi import describe_api
from arena.errors import Refused
from tests.support.records import finished

ANN = {"username": "Ann", "password": "correct horse"}
PUBLIC_URL = "https://chess.test"

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
app = FastAPI()
describe_api(app, {})
for module in (account, account_bots, account_tokens, users):
    app.include_router(module.router)


@pytest.fixture
def node(database):
    app.state.node = SimpleNamespace(
        hosts=SimpleNamespace(playing={}),
        settings=Settings(public_url=PUBLIC_URL),
        accounts=Accounts(database),
        archive=Archive(database),
    )
    app.state.parts = parts = Parts()
    accounts = app.state.node.accounts
    parts.add(app.state.node.settings)
    parts.add(Credentials(accounts.tokens.grant, accounts.sessions.grant))
    return app.state.node


@pytest.fixture
async def browser(node):
    """A refusal reaches the test as the exception."""
    async with httpx.AsyncClient(
        transport=httpx.ASGITransport(app), base_url="http://club.test"
    ) as client:
        yield client


@pytest.fixture
async def ann(browser):
    await browser.post("/api/account/signup", json=ANN)
    return browser


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


async def token_with(browser, *scopes):
    return (await browser.post("/api/account/tokens", json={"scopes": scopes})).json()


@on_sqlite
async def test_a_browser_signs_up_out_and_in(browser):
    answer = await browser.post("/api/account/signup", data=ANN)
    assert "HttpOnly" in answer.headers["set-cookie"]
    assert answer.json() == (await browser.get("/api/account")).json()
    assert answer.json().items() >= {"id": "ann", "admin": False, "hasPassword": True}.items()

    stale = {"Cookie": f"{SESSION_COOKIE}={browser.cookies[SESSION_COOKIE]}"}
    await browser.post("/api/account/logout")
    assert not browser.cookies
    with pytest.raises(Unauthenticated, match="Sign in"):
        await browser.get("/api/account", headers=stale)

    answer = await browser.post(f"{PUBLIC_URL}/api/account/login", json=ANN | {"username": "ann "})
    assert "Secure" in answer.headers["set-cookie"]
    assert answer.json()["username"] == "Ann"


@on_sqlite
@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"username": "Admin"}, "usernameTaken"),
        ({"username": "<b>"}, "usernameInvalid"),
        ({"password": "7 chars"}, "passwordLength"),
    ],
)
async def test_a_refused_sign_up_says_why(browser, change, code):
    with pytest.raises(Refused) as refusal:
        await browser.post("/api/account/signup", json=ANN | change)
    assert refusal.value.code == code


@on_sqlite
async def test_a_link_signs_in_and_leads_only_to_this_site(browser, node):
    user = await node.accounts.create("Ann")
    local = "/tournament/abc?page=2"
    for onward in (local, "//other.test", "/\\other.test", "/\t/other.test", "https://other.test"):
        link = await node.accounts.sessions.link(user)
        answer = await browser.post(link, params={"next": onward})
        assert answer.json()["next"] == (local if onward == local else "/")
    await browser.post("/api/account/password", json={"newPassword": "a first password"})
    assert (await browser.get("/api/account")).json()["hasPassword"]


@on_sqlite
@pytest.mark.parametrize("scope", [{"type": "websocket"}, {"type": "http", "method": "POST"}])
async def test_a_cookie_works_from_our_own_pages_alone(node, scope):
    [made] = await node.accounts.enrol([NewUser("Ann")])
    cookie = f"{SESSION_COOKIE}={await node.accounts.sessions.open(made.user)}"

    def ask(**headers):
        headers = {"host": "club.test:8000", "cookie": cookie} | headers
        raw = [(name.replace("_", "-").encode(), text.encode()) for name, text in headers.items()]
        return identify(HTTPConnection(scope | {"app": app, "headers": raw}))

    for ours in ({}, {"origin": "http://club.test:8000"}, {"origin": PUBLIC_URL}):
        assert (await ask(**ours)).scopes == ALL_SCOPES
    for origin in (
        "http://other.test",
        "http://club.test:8001",
        "http://chess.test",
        "null",
        ":80",
    ):
        with pytest.raises(Forbidden):
            await ask(origin=origin)
    with pytest.raises(Forbidden):
        await ask(sec_fetch_site="cross-site")
    assert await ask(origin="http://other.test", authorization=f"bearer {made.token}")
    assert await ask(cookie=f"{SESSION_COOKIE}=stale") is None
    with pytest.raises(Unauthenticated, match="No such token"):
        await ask(authorization="Bearer wrong")


@on_sqlite
@pytest.mark.parametrize("action", ["signup", "login", "logout"])
async def test_another_site_cannot_sign_a_browser_in_or_out(browser, action):
    with pytest.raises(Forbidden):
        await browser.post(
            f"/api/account/{action}", data=ANN, headers={"Origin": "http://other.test"}
        )


async def test_a_token_is_made_tested_listed_and_revoked(ann):
    made = await token_with(ann, "tournament:write", "bot:play")
    secret = made.pop("token")
    assert (await ann.post("/api/token/test", content=f"{secret},wrong")).json() == {
        secret: {"userId": "ann", "scopes": "bot:play,tournament:write", "expires": None},
        "wrong": None,
    }
    assert (await ann.get("/api/account/tokens")).json() == [made]
    with pytest.raises(NotFound):
        await ann.delete("/api/account/tokens/%00")
    await ann.delete(f"/api/account/tokens/{made['id']}")
    with pytest.raises(Unauthenticated):
        await ann.get("/api/account", headers=bearer(secret))


@on_sqlite
async def test_a_token_has_no_way_to_wider_scopes(ann):
    with pytest.raises(Refused, match="Unknown scope 'everything'"):
        await token_with(ann, "everything")
    ann.headers.update(bearer((await token_with(ann, "account:write", "bot:play"))["token"]))
    with pytest.raises(Forbidden, match="Missing scope: board:play"):
        await token_with(ann, "board:play")
    for path in ("password", "bots"):
        with pytest.raises(Forbidden):
            await ann.post(f"/api/account/{path}", json={"newPassword": "x" * 8, "username": "Bot"})
    ann.headers.update(bearer((await token_with(ann, "bot:play"))["token"]))
    with pytest.raises(Forbidden, match="Missing scope: account:write"):
        await token_with(ann, "bot:play")


@on_sqlite
async def test_an_owner_makes_a_bot_and_replaces_its_token(ann, node):
    first = (await ann.post("/api/account/bots", json={"username": "Engine"})).json()["token"]
    bot = (await ann.get("/api/account", headers=bearer(first))).json()
    assert (bot["username"], bot["title"], bot["owner"]) == ("Engine", "BOT", "ann")
    assert [each["id"] for each in (await ann.get("/api/account/bots")).json()] == ["engine"]

    [bob] = await node.accounts.enrol([NewUser("Bob")])
    with pytest.raises(NotFound):
        await ann.post("/api/account/bots/Engine/token", headers=bearer(bob.token))
    second = (await ann.post("/api/account/bots/Engine/token")).json()["token"]
    tested = (await ann.post("/api/token/test", content=f"{first},{second}")).json()
    assert (tested[first], tested[second]["userId"]) == (None, "engine")


@on_sqlite
async def test_only_an_account_that_never_played_becomes_a_bot(ann, node):
    [bob] = await node.accounts.enrol([NewUser("Bob")])
    await node.archive.store_games([finished("g1", "Bob", "Cat")])
    with pytest.raises(Refused, match="has played"):
        await ann.post("/api/bot/account/upgrade", headers=bearer(bob.token))
    await ann.post("/api/bot/account/upgrade")
    assert (await ann.get("/api/account")).json()["title"] == "BOT"


@on_sqlite
async def test_only_an_admin_resets_a_password(ann, node):
    [root] = await node.accounts.enrol([NewUser("Root", admin=True)])
    narrow, _ = await node.accounts.tokens.create(root.user, ["bot:play"])
    for headers in ({}, bearer(narrow)):
        with pytest.raises(Forbidden):
            await ann.post("/api/user/Root/reset-password", headers=headers)
    answer = await ann.post("/api/user/ann/reset-password", headers=bearer(root.token))
    with pytest.raises(Unauthenticated):
        await ann.get("/api/account")
    await ann.post(answer.json()["signInPath"])
    assert (await ann.get("/api/account")).json()["hasPassword"] is False


async def test_visitors_see_ratings_and_counts_but_no_full_name(browser, node):
    await node.accounts.enrol(
        [NewUser("A_n", rating=1800, display_name="A Secret"), NewUser("Abe", bot=True)]
    )
    await node.archive.store_games([finished("g1", "A_n", "Abe")])
    answer = await browser.get("/api/user/a_N")
    assert "Secret" not in answer.text
    assert answer.json()["perfs"]["rapid"] == {"games": 0, "rating": 1800, "rd": 100, "prog": 0}
    assert answer.json()["perfs"]["blitz"]["games"] == 1
    none = dict.fromkeys(("draw", "loss", "playing", "bookmark", "import", "me"), 0)
    assert answer.json()["count"] == {"all": 1, "rated": 1, "win": 1} | none
    with pytest.raises(NotFound):
        await browser.get("/api/user/no%00body")

    several = (await browser.post("/api/users", content="abe,nobody,A_N")).json()
    assert [user["username"] for user in several] == ["Abe", "A_n"]

    async def suggest(**query):
        return (await browser.get("/api/player/autocomplete", params=query)).json()

    assert (await suggest(term="a_"), await suggest(term="%")) == (["A_n"], [])
    assert await suggest(term="AB", object="True") == {
        "result": [{"id": "abe", "name": "Abe", "title": "BOT"}]
    }


def test_openapi_says_which_routes_take_a_token():
    paths = app.openapi()["paths"]
    assert paths["/api/account"]["get"]["security"] == [{"token": []}]
    assert "security" not in paths["/api/account/login"]["post"]
