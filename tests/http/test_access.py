"""A private tournament leaves no trace for outsiders, and what users type stays text."""

import io
import re
import secrets

import chess.pgn
import pytest

from tests.support.servers import is_live, wait_until

#: The player has a game in play. The other player has entered too, and the stranger has not.
ROLES = ("visitor", "stranger", "other", "player", "organiser", "admin")

IN_PATH = {"username": "nobody", "uci": "e2e5", "accept": "no", "secret": "x"}
IN_PATH |= {"speed": "blitz", "perfType": "blitz", "nb": 5}


class World:
    """A team's tournament, with one game in play."""

    def __init__(self, club, admin, **settings):
        self.people = {role: club.person() for role in ROLES[1:-1]}
        self.people |= {"visitor": club.visitor(), "admin": admin}
        organiser, self.player = self.people["organiser"], self.people["player"]
        self.rival, other = club.person(), self.people["other"]
        self.team = organiser.post("/api/team", name=f"Team {secrets.token_hex(4)}")["id"]
        self.title = f"Cup {secrets.token_hex(4)}"
        form = {"name": self.title, "trophy": self.title, "conditions.teamMember.teamId": self.team}
        form |= {"clockTime": 10, "firstMoveSeconds": 120, "rated": False, **settings}
        self.id = organiser.post("/api/tournament", **form)["id"]
        path = f"/api/tournament/{self.id}"
        for person in (self.player, self.rival, other)[: 3 if "minutes" in form else 2]:
            admin.post(f"{path}/player/{person.name}")
        self.seat = self.player.socket()
        for socket in (self.seat, self.rival.socket()):
            socket.send("ready", tournament=self.id)
        organiser.post(f"{path}/start")
        self.game = self.seat.expect("gameStart")["game"]

    def ask(self, role, route, *, tournament=None):
        """The status and the body, unless it is a stream that stays open."""
        method, path = route.split()
        tournament, name = tournament or self.id, self.rival.name
        game = self.game.replace(self.id, tournament)
        is_team = re.match(r"(/api)?/team/", path)
        named = {"id": game if "/game/" in path else self.team if is_team else tournament}
        if path.endswith("/created"):
            name = self.people["organiser"].name
        url = path.format_map(IN_PATH | named | {"team": self.team, "name": name})
        query = {"term": "P"} if path.endswith("/autocomplete") else None
        if path.endswith("/status"):
            query = {"ids": name, "withGameIds": True}
        body = game if path.endswith("_ids") else None
        with self.people[role].http.stream(method, url, params=query, content=body) as answer:
            is_endless = answer.is_success and "/stream/" in path
            return answer.status_code, "" if is_endless else answer.read().decode()


@pytest.fixture
def routes(club):
    paths = club.visitor().get("/openapi.json")["paths"]
    return [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]


@pytest.mark.parametrize(
    "settings", [{"minutes": 30}, {"system": "swiss", "nbRounds": 3}], ids=["arena", "swiss"]
)
def test_a_private_tournament_shows_nowhere_in_play_or_archived(club, routes, settings):
    admin = club.admin()
    world = World(club, admin, private=True, **settings)
    pages = ["GET /tournament/{id}", "GET /game/{id}", "POST /api/games/export/_ids"]
    reads = [route for route in routes if route.startswith("GET")] + pages

    def telling(role):
        answers = {route: world.ask(role, route) for route in reads}
        marks = re.compile(f'{world.id}|{world.title}|"playing": ?true')
        # Who is online includes the players of other tests' public games.
        ours = f"{world.player.name}|{world.rival.name}"
        others = re.compile(rf'{{"name":"(?!{ours})[^"]*","playing":true}}')
        bodies = {route: others.sub("", body) for route, (_, body) in answers.items()}
        return answers, {route for route, body in bodies.items() if marks.search(body)}

    def check(*lists):
        for role in ROLES[:2]:
            answers, told = telling(role)
            assert not told
            for route in reads:
                if re.search(r"(tournament|swiss|game|export|stream)/\{id\}", route):
                    assert answers[route] == world.ask(role, route, tournament="AAAAAAAA"), route
        # The same search does find it for one who may see it.
        assert telling("admin")[1] >= {f"GET /api/{path}" for path in lists}

    team_list = "team/{id}/arena" if "minutes" in settings else "team/{team}/swiss"
    check("tournament", "users/status", "user/{name}/current-game", team_list)
    world.seat.send("resign", game=world.game)
    world.seat.expect("gameEnd")
    admin.post(f"/api/tournament/{world.id}/terminate", counts=True)
    wait_until(lambda: not is_live(club.server, world.id), "the archive to take it")
    check("tournament", "trophies", "games/user/{name}", "user/{name}/tournament/played", team_list)


def test_names_stay_text_in_a_tournaments_exports_and_in_the_log(club):
    name = '=1+1"] [Result "1-0'
    game = club.game(name=name)
    game.white.send("resign", game=game.id)
    game.white.expect("gameEnd")
    pgn = game.organiser.http.get(f"/api/tournament/{game.tournament}/games").text
    assert pgn.startswith('[Event "=1+1\\"] [Result \\"1-0"]\n')
    assert chess.pgn.read_game(io.StringIO(pgn)).headers["Result"] == "0-1"
    assert f"Tournament {game.tournament} started: {name}\n" in club.server.output


def test_without_its_code_a_private_tournament_says_only_that_the_code_is_wrong(club):
    organiser = club.person()
    team = organiser.post("/api/team", name=f"Team {secrets.token_hex(4)}")["id"]
    tournament = organiser.create(password="x", **{"conditions.teamMember.teamId": team})
    answer = club.person().http.post(f"/api/tournament/{tournament}/join")
    assert answer.json() == {
        "error": "Wrong entry code",
        "code": "wrongPassword",
        "case": "entryCode",
    }
