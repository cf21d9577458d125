from datetime import UTC, datetime, timedelta

from icalendar import Calendar

from tests.http.test_ratings import Evening
from tests.http.test_starts import GAMBIT

DAY_MS = 86_400_000
ARENA = {"clockTime": 3, "minutes": 45, "repeat": "FREQ=WEEKLY"}


def in_days(days):
    return f"{datetime.now(UTC) + timedelta(days):%Y-%m-%d}T19:00"


def test_dates_are_created_ahead_and_skipped_moved_or_edited_together(club):
    organiser, player, name = club.person(), club.person(), "Blitz; =1,\\ é"
    made = organiser.post("/api/series", **ARENA, name=name, firstStart=in_days(-12))
    path, dates, [first, second] = f"/api/series/{made['id']}", made["dates"], made["tournaments"]
    assert [later - dates[0] for later in dates] == [7 * DAY_MS * n for n in range(10)]
    assert made["schedule"][0]["date"] == in_days(2)
    player.post(f"/api/tournament/{second}/join")

    def event(id):
        return player.get(f"/api/tournament/{id}")

    organiser.post(f"{path}/date", date=in_days(2)[:10], skip=True)
    organiser.post(f"{path}/date", date=in_days(9), start=in_days(10))
    organiser.post(f"{path}/date", date=in_days(30), skip=True)
    page = player.get(path)
    assert page["dates"][:4] == [dates[1] + DAY_MS, dates[2], dates[3], dates[5]]
    assert event(first)["cancelled"] and event(second)["startsAt"] == page["dates"][0]
    assert page["tournaments"] == [second] and "organiser" not in page
    feed = Calendar.from_ical(club.visitor().http.get(f"{path}/calendar.ics").text).events
    assert [e.start.timestamp() * 1000 for e in feed[:10]] == page["dates"]
    assert (feed[0].summary, feed[0].end - feed[0].start) == (name, timedelta(minutes=45))

    organiser.post(f"{path}/date", date=in_days(2))
    back, _ = player.get(path)["tournaments"]
    assert back != first and event(back)["startsAt"] == dates[0]
    page = organiser.post(path, clockTime=5, firstStart=in_days(3))
    assert page["tournaments"] == [back, second] and page["dates"][0] == dates[0] + DAY_MS
    assert (event(second)["clock"]["limit"], event(second)["nbPlayers"]) == (300, 1)
    assert organiser.http.post(path, json={"nbRounds": 3, "system": "swiss"}).status_code == 400

    assert organiser.post(path, finished=True)["dates"] == [] and event(second)["cancelled"]
    assert len(organiser.post(path, finished=False)["tournaments"]) == 2
    assert organiser.http.delete(path).is_success and player.http.get(path).status_code == 404


def test_a_table_follows_corrections_wins_a_trophy_and_fills_a_cup(club):
    arbiter, people = club.arbiter(), [club.person() for _ in range(2)]
    ann, bob = people
    id = arbiter.post("/api/series", name="Season", seasonTrophy=arbiter.name)["id"]
    path = f"/api/series/{id}"
    evenings = [Evening(arbiter, people, series=series) for series in (id, id, "")]
    for evening, order in zip(evenings, ((ann, bob), (ann, bob), (bob, ann)), strict=True):
        evening.play(*order)
        evening.archived(club)

    def table():
        return [(x["name"], x["rank"], x["score"]) for x in club.visitor().get(path)["standing"]]

    assert table() == [(ann.name, 1, 2), (bob.name, 2, 0)]
    arbiter.post(evenings[2].path, series=id)
    evenings[0].win(evenings[0].boards()[0], bob.name, "Wrong sheet")
    assert table() == [(bob.name, 1, 2), (ann.name, 2, 1)]
    for evening in evenings:
        evening.archived(club)
    arbiter.post(path, placePoints="10,6", bestOf=2, finished=True)
    assert table() == [(bob.name, 1, 20), (ann.name, 2, 16)]
    assert f"2,{ann.name},,16,6,10,6" in ann.http.get(f"{path}/standing.csv").text
    [trophy] = [t for t in ann.get("/api/trophies")["trophies"] if t["name"] == arbiter.name]
    assert [champion["name"] for champion in trophy["champions"]] == [bob.name]
    cup = arbiter.create(system="knockout", waitMinutes=30)
    filled = arbiter.post(f"/api/tournament/{cup}/qualify", nb=2, **{"from": id})
    assert filled["players"] == [bob.name, ann.name]


def test_a_stranger_neither_joins_a_table_nor_reads_a_private_series(club):
    organiser, stranger = club.person(), club.person()
    table = organiser.post("/api/series", name="Ours")["id"]
    own = stranger.create(waitMinutes=30)
    for path in ("/api/tournament", f"/api/tournament/{own}"):
        fields = {"clockTime": 3, "minutes": 5, "series": table}
        assert stranger.http.post(path, json=fields).status_code == 403
    secret = organiser.post("/api/series", **ARENA, name="Secret", password="code")
    path, event = f"/api/series/{secret['id']}", f"/api/tournament/{secret['tournaments'][0]}"
    assert stranger.http.get(path).status_code == 404
    assert secret["id"] not in stranger.http.get("/api/series").text
    stranger.post(f"{event}/join", password="code")
    assert "code" not in str(stranger.get(path))
    copy = stranger.post(f"{event}/duplicate", name="Mine")
    assert (copy["minutes"], copy["conditions"]["password"], "series" in copy) == (45, False, False)
    assert organiser.post(f"{event}/duplicate")["organiser"]["password"] == "code"
    assert organiser.http.post("/api/series", json={"name": "x", "repeat": "FREQ=DAILY"}).is_error
    organiser.http.delete(path)


def test_an_edit_means_the_same_to_the_events_that_exist_and_to_later_ones(club):
    organiser = club.person()
    fields = {"clockTime": 3, "repeat": "FREQ=WEEKLY", "system": "roundRobin", "name": "Themes"}
    fields |= {"openings": "1. e4\n1. d4", "gamesPerPairing": 4, "password": "x", "private": True}
    made = organiser.post("/api/series", **fields, firstStart=in_days(2))
    path = f"/api/series/{made['id']}"

    def after(**edit):
        organiser.post(path, **edit)
        for skip in (True, False):
            organiser.post(f"{path}/date", date=in_days(9), skip=skip)
        events = (organiser.get(f"/api/tournament/{e}") for e in organiser.get(path)["tournaments"])
        keys = ("private", "nbOpenings", "gamesPerPairing", "variant")
        old, new = (tuple(map(event.get, keys)) for event in events)
        assert old == new
        return new

    assert after(password="", private=True) == (True, 2, 4, "standard")
    assert after(position=GAMBIT, doubleRoundRobin=False) == (True, 1, 1, "standard")
    assert after(openings="1. c4\n1. b3\n1. g3") == (True, 3, 1, "standard")
    assert after(position="", variant="chess960") == (True, None, 1, "chess960")
    organiser.http.delete(path)


def test_a_series_gets_no_more_dates_once_its_organiser_is_deleted(club):
    organiser = club.person()
    made = organiser.post("/api/series", **ARENA, name="Orphan", firstStart=in_days(2))
    organiser.post("/api/account/delete", confirm=organiser.name)
    page = club.visitor().get(f"/api/series/{made['id']}")
    assert (page["dates"], page["tournaments"]) == ([], made["tournaments"])
