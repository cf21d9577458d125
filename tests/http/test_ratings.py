import berserk

from tests.support.servers import is_live, wait_until

HALL = {"system": "swiss", "clockTime": 15, "clockIncrement": 10, "overTheBoard": True}


class Evening:
    """A Swiss in a hall, with round 1 paired unless told otherwise."""

    def __init__(self, organiser, people, start=True, **fields):
        self.organiser = organiser
        self.id = organiser.post("/api/tournament", **HALL | {"nbRounds": 1} | fields)["id"]
        self.path = f"/api/tournament/{self.id}"
        self.post("players", usernames=[person.name for person in people])
        if start:
            self.post("start")

    def post(self, action, **fields):
        return self.organiser.post(f"{self.path}/{action}", **fields)

    def get(self, part=""):
        return self.organiser.get(self.path + part)

    def boards(self):
        rounds = self.get("/rounds")["rounds"]
        return rounds[-1]["boards"] if rounds else []

    def win(self, board, name, reason=""):
        result = "1-0" if board["white"]["name"] == name else "0-1"
        self.post("result", slot=board["slot"], result=result, reason=reason)

    def play(self, *best_first):
        """The round in hand. Of two players, the one named first wins."""
        names = [person.name for person in best_first]
        for board in self.boards():
            self.win(board, min(board["white"]["name"], board["black"]["name"], key=names.index))

    def next_round(self):
        paired = len(self.get("/rounds")["rounds"])
        self.post("next-round")
        wait_until(lambda: len(self.get("/rounds")["rounds"]) > paired, "the next round")

    def archived(self, club):
        wait_until(lambda: not is_live(club.server, self.id), "the archive")

    def seeds(self):
        players = self.get("/crosstable")["players"]
        return {p["name"]: (p.get("pairingRating"), p["ratingSource"]) for p in players}


def rating(person, speed="rapid"):
    """Having checked that it is the sum of its entries."""
    shown = person.get(f"/api/user/{person.name}")["perfs"][speed]["rating"]
    entries = ledger(person, speed)
    assert shown == sum(entry["change"] for entry in entries) == entries[0]["rating"]
    return shown


def ledger(person, speed="rapid"):
    return person.get(f"/api/user/{person.name}/rating/{speed}")["entries"]


def test_a_late_correction_rerates_one_game_moves_the_prize_and_can_be_undone(club):
    arbiter, ann, bob = club.arbiter(), club.person(rating=1500), club.person(rating=1900)
    first = Evening(arbiter, [ann, bob], ratingPrize=5)
    first.play(ann, bob)
    first.archived(club)
    gain = rating(ann) - 1500
    assert gain > 30 and rating(bob) < 1870
    Evening(arbiter, [ann, bob]).play(bob, ann)
    before, [board] = (rating(ann), rating(bob)), first.boards()

    def winners():
        return [(p["name"], p["ratingGain"]) for p in first.get("/prizes")["awards"]]

    assert winners() == [(ann.name, gain)]
    first.win(board, bob.name, "Wrong sheet")
    assert [name for name, _ in winners()] == [bob.name]
    assert before[0] - gain - 10 < rating(ann) < before[0] - gain and rating(bob) > before[1]
    first.post("result", slot=board["slot"], result="0-0F", reason="Never played")
    assert rating(ann) == before[0] - gain and winners() == []
    first.win(board, ann.name, "Right after all")
    assert (rating(ann), rating(bob)) == before and winners() == [(ann.name, gain)]
    causes = [entry["cause"] for entry in ledger(ann)]
    assert causes == ["correction", "void", "correction", "game", "game", "opening"]
    perf = ann.get(f"/api/user/{ann.name}")["perfs"]["rapid"]
    assert (perf["games"], perf["prog"]) == (2, before[0] - 1500)


def test_only_a_trusted_correction_rerates_a_game_on_the_server(club):
    game = club.game(private=True, password="code")
    game.play("f2f3 e7e5 g2g4 d8h4")
    white, path = game.white_person, f"/api/tournament/{game.tournament}/result"
    wait_until(lambda: len(ledger(white, "blitz")) == 2, "the rating")
    lost = rating(white, "blitz")
    game.organiser.post(path, game=game.id, result="1-0", reason="A favour")
    assert rating(white, "blitz") == lost < 1500
    club.admin().post(path, game=game.id, result="1-0", reason="Appeal")
    assert rating(white, "blitz") == rating(game.black_person, "blitz") + 2 * (1500 - lost) - 1
    exported = white.http.get(f"/game/export/{game.id}").text
    assert f'[WhiteRatingDiff "+{rating(white, "blitz") - 1500}"]' in exported
    assert ledger(white, "blitz")[0]["reason"] == "Appeal"
    [seen, *_] = club.visitor().get(f"/api/user/{white.name}/rating/blitz")["entries"]
    assert seen.keys() == {"cause", "at", "change", "rating"}


def test_the_latest_rating_pairs_whether_it_was_played_imported_or_set(club):
    admin, [new], [old] = club.admin(), club.members(1), club.members(1, club=1880)
    for _ in range(3):
        evening = Evening(admin, [new, old])
        assert evening.seeds()[new.name] == (None, "unrated")
        evening.play(new, old)

    def seeds():
        return Evening(admin, [new, old]).seeds()

    played = {new.name: (rating(new), "played"), old.name: (rating(old), "played")}
    assert seeds() == played and rating(new) > 1900
    club.import_roster([old], club=1880)
    assert seeds() == played
    club.import_roster([old], club=1700)
    admin.post(f"/api/user/{new.name}/rating/rapid", rating=2999, reason="FIDE")
    assert seeds() == {new.name: (2999, "adjusted"), old.name: (1700, "club")}
    assert (rating(old), ledger(old)[0]["cause"]) == (1700, "import")

    listed = old.get("/api/ratings/rapid", roster=True)["players"]
    assert (listed[0]["displayName"], listed[0]["rating"]) == (new.real_name, 2999)
    team, visitor = club.team(new, old), club.visitor()
    assert visitor.http.get("/api/ratings/rapid?roster=true").status_code == 403
    sheet = visitor.http.get(f"/api/ratings/rapid?team={team}&format=csv").text.splitlines()
    assert sheet[1].startswith(f"1,{new.name},,2999,") and len(sheet) == 3
    client = berserk.Client(base_url=club.server.url)
    assert client.users.get_leaderboard("rapid", 1)[0]["username"] == new.name
    history = {each["name"]: each["points"] for each in client.users.get_rating_history(new.name)}
    assert history["Rapid"][-1].rating == 2999 and history["Blitz"] == []
    results = visitor.http.get(f"/api/user/{new.name}/tournament/played").text
    assert evening.id in results


def test_a_stranger_has_no_game_rated_in_a_hall(club):
    stranger = club.person()
    made = stranger.post("/api/tournament", preset="championship", overTheBoard=True)
    assert not (made["rated"] or made["ratingPrize"])
    assert stranger.http.post(f"/api/tournament/{made['id']}?rated=true").status_code == 400
    own = stranger.http.post(f"/api/user/{stranger.name}/rating/rapid?rating=2500&reason=Me")
    assert own.status_code == 403
    trusted = club.arbiter().post("/api/tournament", preset="championship", overTheBoard=True)
    assert trusted["rated"] and trusted["ratingPrize"] == 5


def test_a_game_against_a_deleted_account_is_still_corrected_once(club):
    ann, bob = club.person(rating=1500), club.person(rating=1500)
    evening = Evening(club.arbiter(), [ann, bob])
    evening.play(ann, bob)
    evening.archived(club)
    gain = rating(ann) - 1500
    bob.post("/api/account/delete", confirm=bob.name)
    evening.post("result", slot="1.1", result="1/2-1/2", reason="Wrong sheet")
    assert [entry["change"] for entry in ledger(ann)] == [-gain, gain, 1500]


def test_a_profile_counts_hall_games_as_they_stand(club):
    arbiter, ann, bob = club.arbiter(), club.person(), club.person()
    evenings = [Evening(arbiter, [ann, bob], private=private) for private in (False, False, True)]
    for evening in evenings:
        evening.play(ann, bob)
        evening.archived(club)

    def record(count):
        return [count[key] for key in ("all", "rated", "win", "draw", "loss")]

    assert record(bob.get(f"/api/user/{ann.name}")["count"]) == [2, 2, 2, 0, 0]
    for evening, result in zip(evenings, ("1/2-1/2", "1-0F"), strict=False):
        evening.post("result", slot="1.1", result=result, reason="Wrong sheet")
    assert record(ann.get(f"/api/user/{bob.name}")["count"]) == [1, 1, 0, 1, 0]
    assert record(bob.get("/api/account")["count"]) == [2, 2, 0, 1, 1]
