import json
import re

import pytest

from app.features.site.routes.pages import PAGES
from tests.support.servers import ROOT

FIRST_LOAD_BYTES = 150_000
AS_A_BROWSER = {"Accept": "text/html"}


@pytest.fixture
def http(bundle, club):
    return club.visitor().http


def test_the_heaviest_first_loads_stay_under_150_kb_even_with_gzip_only(visit, club, http):
    pair = club.game()
    for path in (f"/tournament/{pair.tournament}", f"/game/{pair.id}"):
        visitor, urls = visit(None), set()
        visitor.page.on("request", lambda request, urls=urls: urls.add(request.url))
        visitor.page.goto(path)
        visitor.page.locator("cg-board piece").first.wait_for()
        visitor.page.wait_for_load_state("networkidle")
        answers = [http.get(url, headers={"Accept-Encoding": "gzip"}) for url in set(urls)]
        assert any(answer.url.path.endswith(".woff2") for answer in answers)
        assert sum(answer.num_bytes_downloaded for answer in answers) < FIRST_LOAD_BYTES


def test_the_api_reference_works_from_our_own_files(visit):
    # Swagger UI draws only the routes that are in view.
    reader = visit("/docs", viewport={"width": 1280, "height": 32_000})
    reader.page.get_by_text("/api/tournament/{id}/join").first.wait_for()


def test_an_unknown_page_says_so_but_an_unknown_route_stays_json(visit, http):
    lost = visit("/no/such/page")
    lost.excuse("404")
    lost.sees("There is nothing here")
    assert http.get("/no/such/page", headers=AS_A_BROWSER).status_code == 404
    for path in ("/api/nothing", "/assets/nothing.js", "/assets/..%2Findex.html", "/assets/%00.js"):
        answer = http.get(path, headers=AS_A_BROWSER if "api" in path else {})
        assert (answer.status_code, "error" in answer.json()) == (404, True)


def test_every_page_is_the_same_shell_under_a_strict_policy(http):
    answers = [http.get(re.sub(r"{\w+}", "x", path)) for path in PAGES]
    assert len({(answer.status_code, answer.text) for answer in answers}) == 1
    policy = answers[0].headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|\*|https?:", policy)
    assert http.get("/api/tournament").headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize(
    ("offered", "chosen"), [("gzip, br", "br"), ("gzip, br;q=0", "gzip"), ("identity", None)]
)
def test_files_come_compressed_and_may_be_kept_for_good(http, offered, chosen):
    script = re.search(r'src="(/assets/[^"]+)"', http.get("/").text)[1]
    headers = http.head(script, headers={"Accept-Encoding": offered}).headers
    assert headers.get("content-encoding") == chosen
    assert headers["content-type"].startswith("text/javascript")
    assert "immutable" in headers["cache-control"]


def test_the_lock_file_names_no_registry():
    packages = json.loads((ROOT / "web" / "package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
