from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import update

from app.features.series import tables
from app.main.cli.user import with_database
from tests.http.test_series import ARENA, in_days
from tests.support.club import Club, Person
from tests.support.servers import Server, wait_until


def test_nodes_that_all_find_a_series_due_create_each_event_once(redis_url, database_url):
    stores = ("--redis-url", redis_url, "--database-url", database_url)
    with Server(*stores) as one, Server(*stores) as two, Club(one) as club:
        organiser = club.person()
        twins = [organiser, Person(two, club, organiser.name, organiser.token)] * 3
        made = organiser.post("/api/series", name="Weekly", clockTime=3, minutes=45)
        path = f"/api/series/{made['id']}"

        def change(table, **values):
            work = update(table).values(values)
            with_database(None, database_url, lambda d: d.write(lambda c: c.execute(work)))

        def events():
            return [event["startsAt"] for event in organiser.get("/api/tournament")["created"]]

        # As if the nodes had been down for weeks, with the rule in force.
        change(tables.series, repeat=ARENA["repeat"], first_start=in_days(-19), due_ms=1)
        wait_until(lambda: len(events()) == 2, "the planner's round")
        change(tables.series, due_ms=1)
        with ThreadPoolExecutor(len(twins)) as pool:
            list(pool.map(lambda twin: twin.post(path, bestOf=3), twins))
        one.restart()
        assert events() == organiser.post(path, bestOf=4)["dates"][:2]
