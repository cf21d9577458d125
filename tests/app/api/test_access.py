"""Every route and frame, tried by everyone, on a public and on a private tournament."""

import io
import json
import re
import secrets

import chess.pgn
import pytest

from app.api.socket import frames
from tests.servers import is_live, wait_until
from tests.sockets import Person

#: The player has a game in play. The other player has entered too, and the stranger has not.
ROLES = ("visitor", "stranger", "other", "player", "organiser", "admin")

# What each role gets. `ok` is let in: a success, or a refusal of what was asked and not of who.
ANYONE = " ok  ok  ok  ok  ok  ok"
SIGNED_IN = "401  ok  ok  ok  ok  ok"
LEADER = "401 403 403 403  ok  ok"
ADMIN = "401 403 403 403 403  ok"
NOT_THEIRS = "401 404 404 404 404 404"
# On a public tournament, then on a private one.
WATCHERS = (ANYONE, "404 404  ok  ok  ok  ok")
ENTRANTS = (SIGNED_IN, "401 404  ok  ok  ok  ok")
ORGANISER = (LEADER, "401 404 403 403  ok  ok")
SEATED = ("401 403 403  ok 403 403", "401 404 403  ok 403 403")

EVENT = r"/api/(tournament|swiss)/\{id\}"

#: The first pattern that matches a whole "METHOD /path" decides.
ROUTES = {
    rf"GET ({EVENT}(/.*)?|/swiss/.*|/game/export/.*)": WATCHERS,
    rf"POST {EVENT}/(join|withdraw|chat)": ENTRANTS,
    rf"POST ({EVENT}(/.*)?|/api/tournament/team-battle/.*)": ORGANISER,
    r"\w+ /api/(bot|board)/game/.*": SEATED,
    r"POST /api/(tournament|swiss/new/.*|team|challenge/\{name\}|bot/account/upgrade)": SIGNED_IN,
    r"GET /api/(account(/bots|/tokens|/playing)?|challenge|stream/event)": SIGNED_IN,
    r"POST (/api/account/(password|bots|tokens)|/team/\{id\}/(join|quit))": SIGNED_IN,
    r"\w+ /api/(challenge/\{id\}|account/tokens|account/bots)/.*": NOT_THEIRS,
    r"(POST|DELETE) /api/team/\{id\}(/.*)?|GET /api/team/\{id\}/requests": LEADER,
    r"\w+ /api/roster/member/.*": "401 403 403 403 403 404",
    r"\w+ /api/roster(/\w+)?|POST /api/user/\{name\}/reset-password": ADMIN,
    r"GET /metrics": ADMIN,
    r"POST /sign-in/.*|POST /api/account/login": "401 401 401 401 401 401",
    r"POST /api/(account/signup|account/logout|token/test|users|games/export/_ids)": ANYONE,
    r"GET /(health|api/(server|tournament|trophies|users/status|bot/online))": ANYONE,
    r"GET /api/team/(search|all|of/.*|\{\w+\}(/users|/arena|/swiss|/tournaments)?)": ANYONE,
    r"GET /api/player/autocomplete": ANYONE,
    r"GET /api/user/\{name\}/current-game": WATCHERS,
    r"GET /api/(games/)?user/\{name\}(/tournament/(created|played))?": ANYONE,
}
FRAMES = {
    "ping|echo|unwatch": ANYONE,
    "watch": WATCHERS,
    "unready": SIGNED_IN,
    "join|ready|pause": ENTRANTS,
    "move|resign|draw|declineDraw|berserk|abort|claim|boardLate": SEATED,
}

#: Enough for a request to reach the question of who may, and to do little once let in.
IN_PATH = {"username": "nobody", "uci": "e2e5", "accept": "no", "secret": "x"}
BY_LAST_WORD = {
    "login": {"username": "-", "password": "x"},
    "chat": {"text": "hello"},
    "house-bots": {"count": 0},
    "bye": {"round": 1},
    "autocomplete": {"term": "P"},
}
#: These change what others would be told, so they are tried last.
LAST = re.compile(r".*(resign|terminate|quit|upgrade|reset-password)$")
NO_SUCH_MEMBER = re.compile(r'"code":"(notEntered|notInTeam|noSuchRequest)"')
STATUS_OF_CODE = {"signIn": "401", "notYourGame": "403"}
STATUS_OF_CODE |= {"noSuchGame": "404", "noSuchTournament": "404"}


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
            organiser.post(f"{path}/player/{person.name}")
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
        query = BY_LAST_WORD.get(path.rpartition("/")[2])
        if path.endswith("/status"):
            query = {"ids": name, "withGameIds": True}
        body = game if path.endswith("_ids") else None
        with self.people[role].http.stream(method, url, params=query, content=body) as answer:
            is_endless = answer.is_success and "/stream/" in path
            return answer.status_code, "" if is_endless else answer.read().decode()

    def send(self, socket, kind):
        about = {"tournament": self.id, "game": self.game}
        if kind == "watchTournament":
            kind, about = "watch", {"tournament": self.id}
        socket.send(kind, **about, uci=IN_PATH["uci"], lateMs=0, id=0)
        socket.send("ping")
        heard = [json.loads(socket.connection.recv(30))]
        while heard[-1]["type"] != "pong":
            heard.append(json.loads(socket.connection.recv(30)))
        if kind == "ping":
            socket.expect("pong")
        return heard


@pytest.fixture(scope="session")
def admin_token(session_server):
    return session_server.add_users("AccessAdmin", admin=True)["AccessAdmin"]


@pytest.fixture
def admin(club, admin_token):
    return Person(club.server, club, "AccessAdmin", admin_token)


@pytest.fixture
def routes(club):
    paths = club.visitor().get("/openapi.json")["paths"]
    return [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]


def expected(table, name, private):
    rule = next((rule for pattern, rule in table.items() if re.fullmatch(pattern, name)), None)
    assert rule, f"Say who may use {name}: add it to a table in tests/app/api/test_access.py"
    return dict(zip(ROLES, (rule if isinstance(rule, str) else rule[private]).split(), strict=True))


def walk(table, names, private):
    """Each (name, role, outcome). Refusals come first, while there is most to protect."""
    steps = [(n, *each) for n in names for each in expected(table, n, private).items()]
    return sorted(steps, key=lambda s: (s[2] == "ok", "GET" not in s[0], bool(LAST.match(s[0]))))


@pytest.mark.parametrize("private", [False, True], ids=["public", "private"])
def test_every_route_lets_in_exactly_whom_it_should(club, admin, routes, private):
    world, wrong = World(club, admin, minutes=30, private=private), []
    # The admin is shared, and must stay a person.
    for route, role, outcome in walk(ROUTES, routes, private):
        if role != "admin" or not route.endswith("upgrade"):
            status, body = world.ask(role, route)
            is_let_in = status in (200, 400) or (status == 404 and NO_SUCH_MEMBER.search(body))
            if ("ok" if is_let_in else str(status)) != outcome:
                wrong.append(f"{route} as {role}: {status}, not {outcome}: {body[:80]}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("private", [False, True], ids=["public", "private"])
def test_every_frame_is_obeyed_from_exactly_whom_it_should(club, admin, private):
    world, wrong = World(club, admin, minutes=30, private=private), []
    sockets = {role: person.socket() for role, person in world.people.items()}
    kinds = [kind.__struct_config__.tag for kind in frames.KINDS.__args__] + ["watchTournament"]
    for kind, role, outcome in walk(FRAMES | {"watchTournament": WATCHERS}, kinds, private):
        heard = world.send(sockets[role], kind)
        codes = [frame.get("code") for frame in heard if frame["type"] == "error"]
        assert not {"badFrame", "fault"} & set(codes), heard
        if (STATUS_OF_CODE.get(codes[0], "ok") if codes else "ok") != outcome:
            wrong.append(f"{kind} as {role}: {codes}, not {outcome}")
        if private and role in ROLES[:2]:
            assert {frame["type"] for frame in heard} <= {"error", "pong"}
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    "settings", [{"minutes": 30}, {"system": "swiss", "nbRounds": 3}], ids=["arena", "swiss"]
)
def test_a_private_tournament_shows_nowhere_in_play_or_archived(club, admin, routes, settings):
    world = World(club, admin, private=True, **settings)
    pages = ["GET /tournament/{id}", "GET /game/{id}", "POST /api/games/export/_ids"]
    reads = [route for route in routes if route.startswith("GET")] + pages

    def telling(role):
        answers = {route: world.ask(role, route) for route in reads}
        marks = re.compile(f'{world.id}|{world.title}|"playing": ?true')
        return answers, {route for route, (_, body) in answers.items() if marks.search(body)}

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
    admin.post(f"/api/tournament/{world.id}/terminate")
    wait_until(lambda: not is_live(club.server, world.id), "the archive to take it")
    # A team's arenas leave out the private ones that are archived, whoever asks.
    kept = [] if "minutes" in settings else [team_list]
    check("tournament", "trophies", "games/user/{name}", "user/{name}/tournament/played", *kept)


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
    assert answer.json() == {"error": "Wrong entry code", "code": "wrongPassword"}
