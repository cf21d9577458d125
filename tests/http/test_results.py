"""Entries, results and winners that are true to what happened."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.servers import is_live, wait_until
from tests.unit.arena.game.table import FOOLS_MATE


class Hall:
    """An event over the board, run by an admin."""

    def __init__(self, club, players, **fields):
        self.admin, self.names = club.admin(), [player.name for player in players]
        fields = {"system": "swiss", "nbRounds": 4, "waitMinutes": 30} | fields
        self.id = self.admin.create(overTheBoard=True, **fields)
        self.path = f"/api/tournament/{self.id}"
        if players:
            self.post("/players", usernames=self.names)

    def get(self, part=""):
        return self.admin.get(self.path + part)

    def post(self, part="", **fields):
        return self.admin.post(self.path + part, **fields)

    def refusal(self, part="", **fields):
        return self.admin.http.post(self.path + part, json=fields).json().get("code")

    def rows(self):
        return self.get()["standing"]["players"]

    def pair(self):
        paired = len(self.get("/rounds")["rounds"])
        self.post("/next-round" if paired else "/start")
        return wait_until(lambda: self.get("/rounds")["rounds"][paired:], "a round")[0]["boards"]

    def play_round(self, result="1-0"):
        for board in self.pair():
            self.post("/result", slot=board["slot"], result=result)

    def champions(self):
        trophies = self.admin.get("/api/trophies")["trophies"]
        return [c for t in trophies for c in t["champions"] if c["tournament"]["id"] == self.id]


def people(club, count):
    return [club.person() for _ in range(count)]


def test_a_crowd_that_joins_at_once_does_not_overfill_a_round_robin(club):
    hall, crowd = Hall(club, [], system="roundRobin"), people(club, 70)
    with ThreadPoolExecutor(70) as threads:
        answers = list(threads.map(lambda p: p.http.post(f"{hall.path}/join").json(), crowd))
    assert sorted(answer.get("code", "") for answer in answers) == [""] * 40 + ["full"] * 30
    assert hall.get()["nbPlayers"] == 40


def test_edits_made_at_once_all_hold(club):
    hall = Hall(club, [])
    edits = {"name": "A", "description": "B", "trophy": "C", "nbRounds": 7, "entryFee": 3}
    with ThreadPoolExecutor(5) as threads:
        list(threads.map(lambda edit: hall.post(**dict([edit])), edits.items()))
    page = hall.get() | {"name": hall.get()["fullName"]}
    assert {field: page[field] for field in edits} == edits


def test_the_latest_rating_pairs_round_one_and_an_override_outlasts_an_import(club):
    members = club.members(4, rating=1500)
    hall = Hall(club, members)
    hall.post(f"/player/{hall.names[0]}/rating", rating=1000, reason="Known")
    club.import_roster([members[0], members[3]], rating=2100)
    assert [row["pairingRating"] for row in hall.rows()] == [2100, 1500, 1500, 1000]
    top = hall.pair()[0]
    assert hall.names[3] in (top["white"]["name"], top["black"]["name"])
    club.import_roster(members[1:], rating=1700)
    assert [row["pairingRating"] for row in hall.rows()] == [2100, 1500, 1500, 1000]


def test_an_entry_follows_its_players_rating_and_the_events_speed(club):
    game, organiser = club.game(), club.person()
    path = f"/api/tournament/{organiser.create(waitMinutes=30)}"
    game.black_person.post(f"{path}/join")
    game.play(FOOLS_MATE)
    won = game.black.expect("rating")["rating"]

    def shown():
        return organiser.get(path)["standing"]["players"][0]["rating"]

    wait_until(lambda: shown() == won, "the new rating")
    organiser.post(path, clockTime=90)
    assert shown() == 1500 != won


def test_a_tick_on_the_roster_pays_for_one_event_and_comes_back_if_unused(club):
    [member] = club.members(1, paid="yes")

    def is_paid(hall):
        return "unpaid" not in hall.rows()[0]

    stranger = club.person()
    member.post(f"/api/tournament/{stranger.create(system='roundRobin', entryFee=2)}/join")
    cancelled = Hall(club, [member], entryFee=2)
    assert is_paid(cancelled)
    cancelled.post("/cancel")
    january, february = Hall(club, [member], entryFee=2), Hall(club, [member], entryFee=2)
    club.import_roster([member], paid="yes")
    assert is_paid(january) and not is_paid(february)
    february.admin.post(f"/api/roster/member/{member.name}", paid=True)
    assert is_paid(february)


@pytest.mark.parametrize(("moves", "is_rated"), [("", False), ("e2e4", False), ("e2e4 e7e5", True)])
def test_a_game_is_rated_only_once_both_sides_have_moved(club, moves, is_rated):
    game = club.game()
    if moves:
        game.play(moves)
    game.white.send("resign", game=game.id)
    assert game.black.expect("score")["points"] == 2
    game.organiser.post(f"/api/tournament/{game.tournament}/terminate")
    wait_until(lambda: not is_live(club.server, game.tournament), "the archive")
    profile = game.organiser.get(f"/api/user/{game.black_person.name}")
    assert profile["perfs"]["blitz"]["games"] == profile["count"]["rated"] == is_rated


def test_a_profile_follows_a_correction(club):
    game = club.game()
    game.play(FOOLS_MATE)
    game.white.expect("rating")
    path, user = f"/api/tournament/{game.tournament}", f"/api/user/{game.white_person.name}"
    for result, counts in (("1-0", (1, 0, 0)), ("1/2-1/2", (0, 1, 0))):
        game.organiser.post(f"{path}/result", game=game.id, result=result, reason="Appeal")
        wait_until(
            lambda counts=counts: (
                counts == tuple(map(game.organiser.get(user)["count"].get, ("win", "draw", "loss")))
            ),
            "the profile",
        )
        game.organiser.post(f"{path}/terminate")


def test_an_entrant_who_never_played_does_not_win_an_arena_of_short_draws(club):
    game, idler = club.game(), club.person(rating=2500)
    path = f"/api/tournament/{game.tournament}"
    idler.post(f"{path}/join")
    game.play("e2e4 e7e5")
    game.white.send("draw", game=game.id)
    game.black.expect("drawOffer")
    game.black.send("draw", game=game.id)
    assert game.black.expect("score")["points"] == 0
    game.organiser.post(f"{path}/terminate")
    page = idler.get(path)
    assert page["winner"]["name"] != idler.name and page["me"]["rank"] == 3


@pytest.mark.parametrize("shared", [True, False])
def test_players_whom_nothing_separates_share_a_rank_and_the_lot_is_shown(club, shared):
    fields = {"prizes": [20, 12, 4], "sharePrizes": shared, "trophy": secrets.token_hex(4)}
    hall = Hall(club, people(club, 4), system="roundRobin", **fields)
    for _ in range(3):
        hall.play_round("1/2-1/2")
    winner = wait_until(lambda: hall.get().get("winner"), "the finish")
    assert [(row["rank"], row["lot"]) for row in hall.rows()] == [(1, 1), (1, 2), (1, 3), (1, 4)]
    assert [row["rank"] for row in hall.get("/crosstable")["players"]] == [1] * 4
    assert len(hall.get()["podium"]) == 4
    assert [award["amount"] for award in hall.get("/prizes")["awards"]] == [9] * 4
    assert winner["byLot"] and hall.champions()[0]["byLot"]
    for result in ("1-0", "1/2-1/2"):
        hall.post("/result", slot="1.1", result=result, reason="A slip")
    assert hall.get()["winner"] == winner


def test_an_event_ended_with_rounds_left_has_a_winner_only_if_the_organiser_says_so(club):
    hall = Hall(club, people(club, 4), prizes=[20], trophy=secrets.token_hex(4))
    hall.play_round()
    assert hall.refusal("/cancel") == "hasGames"
    for fields, counts in (({}, False), ({"counts": True}, True), ({"counts": False}, False)):
        hall.post("/terminate", **fields)
        page, awards = hall.get(), hall.get("/prizes")["awards"]
        told = ("winner" in page, "podium" in page, bool(awards), bool(hall.champions()))
        assert page["isFinished"] and told == (counts,) * 4
    assert [ruling["type"] for ruling in hall.get("/rulings")["rulings"]][-2:] == ["counts"] * 2


@pytest.mark.parametrize("system", ["swiss", "roundRobin", "knockout"])
def test_an_event_with_no_result_is_cancelled_and_leaves_the_lists(club, system):
    hall = Hall(club, people(club, 2), system=system)
    hall.post("/start")
    wait_until(lambda: hall.get().get("round"), "the boards")
    hall.post("/cancel")
    assert hall.get()["cancelled"] and hall.get()["isFinished"]
    assert hall.id not in hall.admin.http.get("/api/tournament").text
    wait_until(lambda: not is_live(club.server, hall.id), "the archive")
    assert hall.id not in hall.admin.http.get("/api/tournament").text


def test_cutting_the_rounds_is_on_record_and_takes_a_bye_out_of_the_new_last_round(club):
    hall = Hall(club, people(club, 4))
    hall.post(f"/player/{hall.names[0]}/bye", round=2)
    hall.play_round()
    hall.post(nbRounds=2, reason="The hall closes")
    ruling = hall.get("/rulings")["rulings"][-1]
    assert (ruling["type"], ruling["was"], ruling["nbRounds"]) == ("rounds", 4, 2)
    assert len(hall.pair()) == 2


def test_a_hall_waits_past_the_hour_for_the_organisers_word(club):
    hall = Hall(club, people(club, 4), system="roundRobin")
    hall.post(waitMinutes=0)
    page = wait_until(lambda: hall.get()["isStarted"] and hall.get(), "the hour")
    assert (page["phase"], page["round"], "nextRoundAt" in page) == ("break", 0, False)
    hall.post("/players", usernames=[person.name for person in people(club, 2)])
    assert len(hall.pair()) == 3


def test_pairing_by_hand_during_a_round_must_name_the_next(club):
    hall = Hall(club, people(club, 4))
    hall.pair()
    pairs = [" ".join(hall.names[:2])]
    assert hall.refusal("/pairings", pairs=pairs) == "openGames"
    assert hall.refusal("/pairings", pairs=pairs, round=1) == "badField"
    assert hall.post("/pairings", pairs=pairs, round=2)["round"] == 2


def test_a_cup_whose_winner_is_removed_crowns_the_finalist_in_its_bracket(club):
    hall = Hall(club, people(club, 2), system="knockout")
    hall.post("/start")
    [game] = wait_until(lambda: hall.get("/bracket")["rounds"][0]["matches"][0].get("games"), "it")
    hall.post("/result", slot=game["slot"], result="1-0")
    wait_until(lambda: hall.get()["isFinished"], "the finish")
    hall.post(f"/player/{game['white']['name']}/remove")
    assert hall.get("/bracket")["winner"] == hall.get()["winner"]["name"] == game["black"]["name"]


def test_a_refused_edit_changes_nothing(club):
    leader = club.person()
    teams = [club.team(leader) for _ in range(3)]
    path = f"/api/tournament/{leader.create(teamBattleByTeam=teams[0], teams=teams[:2])}"
    assert not leader.http.post(path, json={"teams": teams, "clockTime": 9}).is_success
    assert list(leader.get(path)["teamBattle"]["teams"]) == teams[:2]

    swiss = Hall(club, [])
    edit = {"name": "Changed", "manualPairings": "nobody atall"}
    assert not swiss.admin.http.post(f"/api/swiss/{swiss.id}/edit", json=edit).is_success
    assert swiss.get()["fullName"] != "Changed"


def test_a_person_at_the_board_starts_no_challenge_and_a_house_bot_is_not_challenged(club):
    game, challenger = club.game(), club.person()
    terms = {"clock.limit": 60}
    challenge = challenger.post(f"/api/challenge/{game.white_person.name}", **terms)["id"]
    accept = f"/api/challenge/{challenge}/accept"
    assert game.white_person.http.post(accept).json()["code"] == "playing"
    game.white.send("resign", game=game.id)
    game.white.expect("score")
    game.white_person.post(accept)

    waiting = game.organiser.create(waitMinutes=30)
    [bot] = game.organiser.post(f"/api/tournament/{waiting}/house-bots")["bots"]
    refusal = challenger.http.post(f"/api/challenge/{bot['name']}", json=terms).json()
    assert refusal["code"] == "houseBot" and challenger.get(f"/api/user/{bot['name']}")["house"]


def test_two_challenges_accepted_at_once_give_a_person_one_game(club):
    guest, hosts = club.person(), people(club, 2)
    ids = [host.post(f"/api/challenge/{guest.name}", **{"clock.limit": 60})["id"] for host in hosts]
    with ThreadPoolExecutor(2) as threads:
        answers = threads.map(lambda id: guest.http.post(f"/api/challenge/{id}/accept"), ids)
        assert sorted(answer.status_code for answer in answers) == [200, 400]
    assert len(guest.get("/api/account/playing")["nowPlaying"]) == 1
