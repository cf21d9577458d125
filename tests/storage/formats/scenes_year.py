from tests.http.test_imports import REPORT, imported
from tests.http.test_ratings import Evening
from tests.storage.formats.scenes import exports, scene


@scene
def mended_evening_in_a_series(club):
    arbiter, people = club.arbiter(), [club.person() for _ in range(2)]
    series = arbiter.post("/api/series", name="Saison", placePoints="10,6")["id"]
    evening = Evening(arbiter, people, series=series, bandPrizes="rating:0-0=5")
    evening.play(*people)
    evening.post("clear", slot="1.1")
    evening.post("unpair")
    evening.next_round()
    evening.post("swap", players=[person.name for person in people])
    evening.post("result", slot="1.1", result="0-1", pgn="1. f3 e5 2. g4 Qh4#")
    evening.archived(club)
    ledger = f"/api/user/{people[0].name}/rating/rapid"
    return [*exports(evening.id), f"{evening.path}/prizes", f"/api/series/{series}", ledger]


@scene
def imported_swiss(club):
    evening = imported(club.arbiter(), REPORT)
    return [*exports(evening.id), f"{evening.path}/crosstable"]
