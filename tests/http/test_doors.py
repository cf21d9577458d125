"""Sign-in links and metrics, as strangers and their owners meet them on a real server."""

import json
import re

import httpx

from tests.support.club import Club
from tests.support.servers import METRICS_TOKEN, Server, flambeau


def test_opening_a_link_spends_nothing_and_only_our_own_page_can_press_it(own_server):
    made = flambeau("user", "add", "Ann", "--data-dir", own_server.data_dir, "--json")
    first_admin = re.search(r"/sign-in/\w+", own_server.output)[0]
    for name, link in (("admin", first_admin), ("Ann", json.loads(made.stdout)["signInPath"])):
        with httpx.Client(base_url=own_server.url, timeout=30, verify=False) as browser:
            for method, accept in (("GET", "text/html"), ("GET", "*/*"), ("HEAD", "*/*")):
                preview = browser.request(method, link, headers={"Accept": accept})
                assert preview.status_code == browser.get("/").status_code
                assert "set-cookie" not in preview.headers
            forged = browser.post(link, headers={"Origin": "http://other.test"})
            assert forged.json()["code"] == "crossOrigin" and not browser.cookies

            pressed = browser.post(f"{link}?next=/account", headers={"Origin": own_server.url})
            assert pressed.json() == {"next": "/account"}
            assert browser.get("/api/account").json()["username"] == name
            assert browser.post(link).json()["code"] == "linkExpired"


def test_by_default_only_an_admin_reads_the_metrics_even_from_this_machine():
    with Server(env={"FLAMBEAU_METRICS_TOKEN": ""}) as server, Club(server) as club:
        admin, visitor = club.person(admin=True), club.visitor()
        narrow = admin.post("/api/account/tokens", scopes=["bot:play"])["token"]
        assert "flambeau_games" in admin.http.get("/metrics").text
        assert visitor.http.get("/metrics").status_code == 401
        for token, status in ((narrow, 403), (club.person().token, 403), (METRICS_TOKEN, 401)):
            headers = {"Authorization": f"Bearer {token}"}
            assert visitor.http.get("/metrics", headers=headers).status_code == status
        assert visitor.http.get("/metrics", headers={"Authorization": "Bearer"}).status_code == 401


def test_the_scrape_token_opens_the_metrics_and_nothing_else(server):
    with Club(server) as club:
        http, headers = club.visitor().http, {"Authorization": f"Bearer {METRICS_TOKEN}"}
        assert "flambeau_games" in http.get("/metrics", headers=headers).text
        assert http.get("/api/account", headers=headers).status_code == 401
        assert http.get("/metrics", headers={"Authorization": "Bearer other"}).status_code == 401
