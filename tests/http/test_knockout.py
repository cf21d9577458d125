import pytest

from tests.support.servers import wait_until


class Cup:
    def __init__(self, club, players=0, organiser=None, **fields):
        self.organiser = organiser or club.arbiter()
        self.page = self.organiser.post("/api/tournament", system="knockout", **fields)
        self.api = f"/api/tournament/{self.page['id']}"
        self.players = [club.person() for _ in range(players)]
        self.names = [player.name for player in self.players]
        for player in self.players:
            player.post(f"{self.api}/join")

    def start(self):
        self.organiser.post(f"{self.api}/start")
        wait_until(self.open_games, "the first games")
        return self

    def bracket(self):
        return self.organiser.get(f"{self.api}/bracket")

    def open_games(self):
        matches = [match for round in self.bracket()["rounds"] for match in round["matches"]]
        return [g for match in matches for g in match.get("games", ()) if "result" not in g]

    def award(self, name, **fields):
        """Give `name` their open game, once they have one."""

        def theirs():
            return [
                g for g in self.open_games() if name in (g["white"]["name"], g["black"]["name"])
            ]

        (game,) = wait_until(theirs, f"a game for {name}")
        result = "1-0" if game["white"]["name"] == name else "0-1"
        self.organiser.post(f"{self.api}/result", slot=game["slot"], result=result, **fields)
        return game

    def winner(self):
        wait_until(lambda: self.organiser.get(self.api)["isFinished"], "the finish")
        return self.organiser.get(self.api)["winner"]["name"]

    def refusal(self, path, person=None, **fields):
        response = (person or self.organiser).http.post(self.api + path, json=fields)
        assert 400 <= response.status_code < 500, response.text
        return response.json()


def test_the_system_alone_makes_a_cup_whose_draws_are_replayed(club):
    cup = Cup(club, 2)
    assert (cup.page["clock"]["initial"], cup.page["firstMoveSeconds"]) == (300, 120)
    socket = cup.players[0].socket()
    cup.start()
    first = socket.expect("gameStart")
    cup.organiser.post(f"{cup.api}/result", game=first["game"], result="1/2-1/2", reason="agreed")
    replay = socket.expect("gameStart", lambda frame: frame["game"] != first["game"])
    assert replay["color"] != first["color"]
    socket.send("resign", game=replay["game"])
    assert cup.winner() == cup.names[1]
    assert '[Round "1.2"]' in cup.organiser.http.get(f"{cup.api}/games").text


def test_if_neither_player_connects_the_higher_seed_wins(club):
    cups = [Cup(club, 2, firstMoveSeconds=0.2) for _ in range(4)]
    for cup in cups:
        cup.organiser.post(f"{cup.api}/start")
    for cup in cups:
        assert cup.winner() == cup.names[0]
        assert cup.bracket()["rounds"][0]["matches"][0]["games"][0]["result"] == "0-0F"


def test_the_preview_follows_the_field_and_names_nobody_that_a_lot_will_place(club):
    cup = Cup(club, 7)
    cup.organiser.post(cup.api, prequalified=f"{cup.names[6].upper()}:1, ghost", byes=cup.names[5])
    bracket = cup.bracket()
    assert (bracket["preview"], bracket["size"], bracket["notEntered"]) == (True, 8, ["ghost"])
    assert bracket["rounds"][1]["matches"][0]["sides"] == [
        {"entry": "prequalified"},
        {"source": "1.1"},
    ]
    cup.organiser.post(cup.api, draw="seed", prequalified="")
    assert cup.bracket()["rounds"][1]["matches"][0]["sides"][0]["name"] == cup.names[5]


def test_too_few_players_and_a_late_entry_are_told_why(club):
    cup = Cup(club, 1)
    assert cup.bracket()["rounds"] == []
    assert cup.refusal("/start")["code"] == "cupTooFew"
    club.person().post(f"{cup.api}/join")
    cup.start()
    assert cup.refusal("/join", club.person())["code"] == "cupDrawn"
    assert cup.refusal("", draw="seed")["code"] == "alreadyStarted"


def test_a_ladder_gives_the_cup_its_clock(club):
    cup = Cup(club, ladder="2x0.5+1,0.2/0.1+0")
    assert (cup.page["ladder"], cup.page["clock"]["initial"]) == ("2x0.5+1,0.2/0.1+0", 30)
    assert cup.organiser.post(cup.api, ladder="", clockTime=1)["clock"]["initial"] == 60


@pytest.mark.parametrize(
    "fields",
    [
        {"prequalified": "anita:0"},
        {"prequalified": "anita:11"},
        {"prequalified": "anita,Anita:2"},
        {"prequalified": "anita", "byes": "anita"},
        {"ladder": "soon"},
        {"draw": "hat"},
        {"maxByes": 3},
    ],
)
def test_a_bad_setting_is_refused_by_name(club, fields):
    assert [*fields][-1] in Cup(club).refusal("", **fields)["error"]


def test_a_correction_in_a_hall_reopens_the_cup_and_sets_the_old_final_aside(club):
    cup = Cup(club, 3, overTheBoard=True).start()
    top, second, third = cup.names
    first, final = cup.award(second), cup.award(second)
    assert cup.winner() == second
    result = "1-0" if first["white"]["name"] == third else "0-1"
    cup.organiser.post(f"{cup.api}/result", slot=first["slot"], result=result, reason="misread")
    cup.award(top)
    assert cup.winner() == top
    assert [game["slot"] for game in cup.bracket()["superseded"]] == [final["slot"]]
    rows = cup.organiser.get(cup.api)["standing"]["players"]
    assert [(row["name"], row["round"]) for row in rows] == [(top, 2), (third, 2), (second, 1)]


def test_a_cup_is_filled_from_the_top_of_a_finished_arena(club):
    game = club.game()
    cup = Cup(club, 1, game.organiser)
    source = {"from": game.tournament}
    assert cup.refusal("/qualify", **source, nb=2)["code"] == "cupSourceOpen"
    game.play("f2f3 e7e5 g2g4 d8h4")
    game.black.expect("gameEnd")
    game.organiser.post(f"/api/tournament/{game.tournament}/terminate")
    assert "only 2" in cup.refusal("/qualify", **source, nb=3)["error"]
    assert cup.refusal("/qualify", cup.players[0], **source, nb=2)["code"] == "notOrganiser"
    assert len(cup.organiser.post(f"{cup.api}/qualify", **source, nb=2)["invited"]) == 2
    for person in (game.white_person, game.black_person):
        person.post(f"{cup.api}/join")
    seeds = [player["name"] for player in cup.bracket()["players"]]
    assert seeds == [game.black_person.name, game.white_person.name, *cup.names]


def test_a_cup_filled_from_a_swiss_goes_down_its_ladder_on_real_clocks(club):
    cup = Cup(club, ladder="2x0.005+0,0.004/0.003+0")
    people = {person.socket(): person for person in (club.person(), club.person())}
    swiss = cup.organiser.create(system="swiss", nbRounds=1)
    for person in people.values():
        person.post(f"/api/tournament/{swiss}/join")
    cup.organiser.post(f"/api/tournament/{swiss}/start")
    loser, winner = people
    loser.send("resign", game=loser.expect("gameStart")["game"])
    wait_until(lambda: cup.organiser.get(f"/api/tournament/{swiss}")["isFinished"], "the Swiss")
    qualified = cup.organiser.post(f"{cup.api}/qualify", **{"from": swiss}, nb=2)
    assert qualified["players"] == [people[winner].name, people[loser].name]
    cup.start()
    for seconds in (0.3, 0.3, 0.24):
        seats = {}
        for socket in people:
            start = socket.expect("gameStart", tournament=cup.page["id"])
            seats[start["color"]] = socket
        assert start["clock"]["initial"] == seconds
        seats["white"].send("move", game=start["game"], uci="e2e4", ply=1)
        seats["black"].expect("move", game=start["game"])
        seats["black"].send("move", game=start["game"], uci="e7e5", ply=2)
        seats["black"].expect("gameEnd", game=start["game"], status="outoftime", winner="black")
    assert cup.winner() == people[seats["black"]].name


def test_a_cup_is_not_filled_from_a_tournament_that_its_organiser_cannot_see(club):
    secret = club.person().create(password="hush")
    assert Cup(club).refusal("/qualify", **{"from": secret}, nb=2)["code"] == "noSuchTournament"


def test_an_arena_has_no_bracket(club):
    person = club.person()
    response = person.http.get(f"/api/tournament/{person.create()}/bracket")
    assert (response.status_code, response.json()["code"]) == (400, "notKnockout")
