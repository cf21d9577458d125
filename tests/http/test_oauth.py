"""Apps that act for a user, and accounts of other sites that sign in here."""

from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest
from authlib.integrations.requests_client import OAuth2Session

from tests.support.club import Club, Person
from tests.support.provider import CLIENT, Provider, new_key

VERIFIER, BACK = "v" * 64, "http://127.0.0.1:1/back?from=app"
PUPIL = {"sub": "1234", "email": "Zoe@School.example", "email_verified": True}


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def test_an_app_written_for_lichess_gets_a_token_and_gives_it_up(club, bundle):
    user, visitor, site = club.person(), club.visitor(), club.server.url
    scope = "board:play email:read web:mod account:write"
    with OAuth2Session("app", scope=scope, redirect_uri=BACK, code_challenge_method="S256") as app:
        url, state = app.create_authorization_url(f"{site}/oauth", code_verifier=VERIFIER)
        asked = query_of(url)
        assert visitor.http.get(url).status_code == 200
        assert visitor.get("/api/oauth", **asked) == {
            "destination": "http://127.0.0.1:1",
            "scopes": ["board:play"],
        }
        denied = query_of(user.post("/api/oauth", **asked, approved=False)["url"])
        assert (denied["error"], denied["state"], denied["from"]) == ("access_denied", state, "app")
        back = user.post("/api/oauth", **asked, approved=True)["url"]
        token = app.fetch_token(
            f"{site}/api/token", authorization_response=back, code_verifier=VERIFIER, state=state
        )
    assert token["expires_in"] == 365 * 86_400
    as_app = Person(club.server, club, token=token["access_token"])
    assert as_app.get("/api/account")["username"] == user.name
    assert as_app.http.post("/api/oauth", json=asked | {"approved": True}).status_code == 403
    assert as_app.http.delete("/api/token").status_code == 204
    assert as_app.http.get("/api/account").status_code == 401

    def trade(code, **wrong):
        fields = {
            "grant_type": "authorization_code",
            "code": code,
            "code_verifier": VERIFIER,
            "redirect_uri": BACK,
            "client_id": "app",
        }
        answer = visitor.http.post("/api/token", data=fields | wrong, headers={"Origin": "null"})
        assert answer.headers["access-control-allow-origin"] == "*"
        return answer.json().get("error")

    assert trade(query_of(back)["code"]) == "invalid_grant"
    for wrong in (
        {"code_verifier": "é" * 64},
        {"code_verifier": ""},
        {"client_id": "x"},
        {"redirect_uri": "a:b"},
    ):
        code = query_of(user.post("/api/oauth", **asked, approved=True)["url"])["code"]
        assert trade(code, **wrong) == trade(code) == "invalid_grant"
    uris = (
        "javascript:alert(1)",
        " JavaScript:1",
        "/here",
        "http://a@b/",
        "http://a\\@b",
        "http://a/#b",
    )
    for wrong in (
        {"code_challenge_method": "plain"},
        {"scope": "x"},
        *({"redirect_uri": u} for u in uris),
    ):
        assert visitor.http.get("/oauth", params=asked | wrong).status_code == 400, wrong
    assert visitor.get("/api/oauth", **asked | {"redirect_uri": "org.example.app://done"})


@pytest.fixture
def site(own_server):
    with Club(own_server) as people:
        people.admin().post("/api/site", signUp="invite", membersOnly=True)
        yield people


def round_trip(browser, id, approve=lambda url: httpx.get(url).headers["location"], **fields):
    """Where the browser ends up."""
    back = approve(browser.post(f"/auth/with/{id}", **fields)["next"])
    return browser.http.get(back).headers["location"]


def test_a_schools_provider_admits_its_own_people_and_no_forged_token(site):
    with Provider() as provider:
        admin, pupil = site.admin(), site.visitor()
        admin.post(
            "/api/site/providers",
            name="École",
            issuer=provider.url,
            domain="@school.example",
            **CLIENT,
        )
        assert pupil.get("/api/site/providers") == [{"id": "ecole", "name": "École"}]
        assert CLIENT["clientSecret"] not in admin.http.get("/api/audit").text
        for code, spoilt in [
            ("wrongDomain", {"email": "zoe@notschool.example"}),
            ("wrongDomain", {"email_verified": False}),
            *(("providerFailed", {claim: "other"}) for claim in ("iss", "aud", "nonce")),
            ("providerFailed", {"exp": 1}),
        ]:
            provider.claims = PUPIL | spoilt
            assert round_trip(pupil, "ecole") == f"/welcome?refused={code}", spoilt
        provider.claims, provider.key = PUPIL, new_key()
        assert round_trip(pupil, "ecole") == "/welcome?refused=providerFailed"
        provider.key = provider.published_key
        # An answer that was meant for another browser.
        theirs = httpx.get(site.visitor().post("/auth/with/ecole")["next"]).headers["location"]
        assert round_trip(pupil, "ecole", lambda url: theirs) == "/welcome?refused=signInExpired"
        assert pupil.http.post("/auth/signup", json={"username": "Zoe"}).status_code == 401

        assert round_trip(pupil, "ecole", next="/teams") == "/welcome"
        assert pupil.http.post("/auth/signup", json={"username": admin.name}).status_code == 400
        assert pupil.post("/auth/signup", username="Zoe") == {"next": "/teams"}
        admin.post("/api/site", signUp="closed")
        next_month = site.visitor()
        assert round_trip(next_month, "ecole", next="//elsewhere") == "/"
        assert next_month.get("/api/account")["username"] == "Zoe"
        assert round_trip(admin, "ecole") == "/welcome?refused=alreadyLinked"
        admin.post("/api/user/Zoe/ban")
        assert round_trip(site.visitor(), "ecole") == "/welcome?refused=banned"

        provider.claims = PUPIL | {"sub": "5678"}
        assert round_trip(site.visitor(), "ecole") == "/welcome?refused=signUpClosed"
        teacher, browser = site.person(), site.visitor()
        assert round_trip(teacher, "ecole") == round_trip(browser, "ecole") == "/"
        assert browser.get("/api/account")["username"] == teacher.name
        teacher.http.delete("/api/account/providers/ecole").raise_for_status()
        assert round_trip(site.visitor(), "ecole") == "/welcome?refused=signUpClosed"


def test_a_site_that_speaks_as_lichess_does_is_a_way_in_for_the_invited(site, club):
    admin, there, browser = site.admin(), club.person(), site.visitor()
    admin.post("/api/site/providers", name="Lichess", kind="lichess", issuer=club.server.url)

    def approve(url):
        return there.post("/api/oauth", **query_of(url), approved=True)["url"]

    assert round_trip(browser, "lichess", approve) == "/welcome?refused=signUpClosed"
    invitation = admin.post("/api/site/invitations")["path"].rpartition("/")[2]
    assert round_trip(browser, "lichess", approve, invitation=invitation) == "/welcome"
    browser.post("/auth/signup", username="Visiting")
    assert (
        browser.get("/api/account/export")["records"]["identities"][0]["subject"]
        == there.name.lower()
    )
    assert len(there.get("/api/account/tokens")) == 1, "The token that we were given is given back"
