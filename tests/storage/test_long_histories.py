"""Histories of many pages, on the benchmark's site."""

from bench.history import site
from bench.history.__main__ import generate
from tests.http.test_history import lines
from tests.support.club import Club, Person
from tests.support.servers import Server


def test_a_history_of_many_pages_is_whole_and_in_order(database_url):
    token = generate(database_url, 500)["Active"]
    theirs = [site.tournament_id(number) for number in range(499, 0, -2)]
    with Server("--database-url", database_url) as server, Club(server) as club:
        active = Person(server, club, token=token)
        created = lines(active, "/api/user/Active/tournament/created")
        assert [line["id"] for line in created] == theirs
        played = lines(active, "/api/user/Active/tournament/played", nb=255)
        ids = [line["tournament"]["id"] for line in played]
        assert (len(ids), ids) == (255, sorted(set(ids), reverse=True))
        until_ms = site.FIRST_MS + 50 * site.APART_MS
        for reader, order, count in ((active, "dateDesc", 26), (club.visitor(), "dateAsc", 11)):
            games = lines(reader, "/api/games/user/Active", until=until_ms, sort=order)
            events = [game["tournament"] for game in games]
            assert events == sorted([*set(events)] * 10, reverse=order == "dateDesc")
            assert len(events) == 10 * count
