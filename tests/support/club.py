"""People who use a test server. Whatever it tells them is checked against the contract."""

import json
import secrets
from contextlib import ExitStack

import httpx
import redis
from websockets.sync.client import connect

from app.engine.log import codec
from app.platform.redis import keys
from arena.game.events import Credited
from tests.support.contract import check_answer, check_frame
from tests.support.servers import METRICS_TOKEN
from tests.support.streams import Stream

PATIENCE_SECONDS = 30


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.unread = []

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def expect(self, type, where=lambda frame: True, **fields):
        """The first unread frame of this type with these fields. Others stay unread."""
        looked = 0
        while True:
            if looked == len(self.unread):
                self.unread.append(json.loads(self.connection.recv(PATIENCE_SECONDS)))
                check_frame(self.unread[-1])
            frame = self.unread[looked]
            if frame["type"] == type and fields.items() <= frame.items() and where(frame):
                return self.unread.pop(looked)
            assert frame["type"] != "error" or type == "error", frame
            looked += 1

    def refused(self, type, **fields):
        self.send(type, **fields)
        return self.expect("error")

    def settled(self):
        """The unread frames, once the server has answered everything sent so far."""
        self.send("ping")
        self.expect("pong")
        frames, self.unread = self.unread, []
        return frames

    def close(self):
        self.connection.close()


class Person:
    def __init__(self, server, stack, name=None, token=None):
        self.name, self.token = name, token
        self._server, self._stack = server, stack
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        # There is no TLS here, and loading certificates for each person is slow.
        client = httpx.Client(
            base_url=server.url, headers=self._headers, timeout=PATIENCE_SECONDS, verify=False
        )
        client.event_hooks["response"] = [check_answer]
        self.http = stack.enter_context(client)

    def socket(self):
        opening = connect(self._server.ws_url, additional_headers=self._headers, max_queue=None)
        return Socket(self._stack.enter_context(opening))

    def stream(self, path):
        stream = Stream(self._server.port, path, self.token)
        self._stack.callback(stream.close)
        return stream

    def events(self):
        return self.stream("/api/stream/event")

    def game(self, game):
        return self.stream(f"/api/bot/game/stream/{game}")

    def act(self, game, action, **options):
        return self.http.post(f"/api/bot/game/{game}/{action}", **options)

    def get(self, path, **query):
        return _ok(self.http.get(path, params=query)).json()

    def post(self, path, **fields):
        return _ok(self.http.post(path, json=fields)).json()

    def create(self, **fields):
        """A tournament that has started, unless told otherwise. Gives its id."""
        usual = {"clockTime": 3, "minutes": 10, "waitMinutes": 0, "firstMoveSeconds": 60}
        tournament = self.post("/api/tournament", **usual | fields)["id"]
        self._stack.created.append((self, tournament))
        return tournament


class Club(ExitStack):
    """Hands out fresh accounts of one server, and closes what they opened."""

    def __init__(self, server):
        super().__init__()
        self.server = server
        self.created = []
        self._spare = server.__dict__.setdefault("spare_accounts", [])

    def end_tournaments(self):
        """Left running on a shared server, they would slow all the later tests."""
        for creator, tournament in self.created:
            creator.http.post(f"/api/tournament/{tournament}/terminate")

    def visitor(self):
        return Person(self.server, self)

    def person(self, **options):
        if options:
            (account,) = self.server.add_users(_name(), **options).items()
            return Person(self.server, self, *account)
        if not self._spare:
            self._spare += self.server.add_users(*(_name() for _ in range(200))).items()
        return Person(self.server, self, *self._spare.pop())

    def arbiter(self):
        """An organiser who may enter people unasked, and whose rulings are rated."""
        spare = self.server.__dict__.setdefault("spare_arbiters", [])
        if not spare:
            spare += self.server.add_users(*(_name() for _ in range(50)), arbiter=True).items()
        return Person(self.server, self, *spare.pop())

    def bot(self):
        spare = self.server.__dict__.setdefault("spare_bots", [])
        if not spare:
            names = ("B" + secrets.token_hex(5) for _ in range(150))
            spare += self.server.add_users(*names, bot=True).items()
        return Person(self.server, self, *spare.pop())

    def bot_game(self, **settings):
        return BotPair(self, **settings)

    def admin(self):
        if "club_admin" not in self.server.__dict__:
            [self.server.club_admin] = self.server.add_users(_name(), admin=True).items()
        return Person(self.server, self, *self.server.club_admin)

    def moderator(self):
        person = self.person()
        self.admin().post(f"/api/user/{person.name}/role", role="moderator")
        return person

    def members(self, count, **columns):
        """People on the roster, each with a `real_name`."""
        people = [self.person() for _ in range(count)]
        for person in people:
            person.real_name = "Anne " + "".join(secrets.choice("bdfgklmnprst") for _ in range(9))
        self.import_roster(people, **columns)
        return people

    def import_roster(self, people, **columns):
        rows = [("name", "username", *columns)]
        rows += [(person.real_name, person.name, *columns.values()) for person in people]
        text = "".join(",".join(map(str, row)) + "\n" for row in rows)
        _ok(self.admin().http.post("/api/roster/import?link=true", content=text))

    def team(self, leader, *members):
        team = leader.post("/api/team", name=f"Team {secrets.token_hex(4)}")["id"]
        for member in members:
            member.post(f"/team/{team}/join")
        return team

    def game(self, **settings):
        """Two players at the start of an arena game."""
        return Pair(self, **settings)


class Pair:
    def __init__(self, club, organiser=None, **settings):
        self.organiser = organiser or club.person()
        self.tournament = self.organiser.create(**settings)
        seated = {}
        sockets = [(person := club.person(), person.socket()) for _ in range(2)]
        for _, socket in sockets:
            socket.send("join", tournament=self.tournament, password=settings.get("password"))
        for person, socket in sockets:
            self.start = socket.expect("gameStart")
            seated[self.start["color"]] = person, socket
        (self.white_person, self.white), (self.black_person, self.black) = map(
            seated.get, ("white", "black")
        )
        self.id, self.ply = self.start["game"], 0

    def play(self, moves):
        """Gives the last move's frame, once both players have it."""
        for uci in moves.split():
            self.ply += 1
            mover = self.white if self.ply % 2 else self.black
            mover.send("move", game=self.id, uci=uci, ply=self.ply)
            self.white.expect("move", game=self.id, ply=self.ply)
            frame = self.black.expect("move", game=self.id, ply=self.ply)
        return frame


class BotPair:
    """Two bots that the organiser has entered, at the start of an arena game."""

    def __init__(self, club, **settings):
        self.organiser = club.arbiter()
        self.tournament = self.organiser.create(**settings)
        bots, seated = [club.bot(), club.bot()], {}
        for bot in bots:
            bot.event_stream = bot.events()
            self.organiser.post(f"/api/tournament/{self.tournament}/player/{bot.name}")
        for bot in bots:
            self.start = bot.event_stream.expect("gameStart")["game"]
            seated[self.start["color"]] = bot
        self.white, self.black = seated["white"], seated["black"]
        self.id, self.ply = self.start["id"], 0

    def play(self, moves):
        for uci in moves.split():
            self.ply += 1
            response = (self.white if self.ply % 2 else self.black).act(self.id, f"move/{uci}")
            assert response.status_code == 200, response.text


def ends_after_the_full_game(server, stream):
    """Whether the server ends this unread game stream, having told of nothing but credits."""
    full, *states = stream.rest()
    are_credits = len(states) <= len(credited(server, full["id"]))
    return full["type"] == "gameFull" and are_credits


def credited(server, game):
    """The milliseconds of each credit in a game's log, by number. Any stall can cause one."""
    with redis.Redis.from_url(server.redis_url, decode_responses=True) as client:
        events = map(codec.decode, client.lrange(keys.log(game), 0, -1))
    return {seq: e.credit_ms for seq, e in enumerate(events) if isinstance(e, Credited)}


def numbered(server, *frames):
    """The type and number of these frames of one game, as if its log held no credit."""
    credits = credited(server, frames[0]["game"])
    unseen, kept = set(credits), []
    for frame in frames:
        if frame["type"] == "clock" and frame["seq"] in unseen:
            unseen.remove(frame["seq"])
        else:
            kept.append((frame["type"], frame["seq"] - sum(s <= frame["seq"] for s in credits)))
    return kept


def metric(server, series):
    """The value of a series of `/metrics`, named without its prefix; 0 if there is none yet."""
    url, headers = f"{server.url}/metrics", {"Authorization": f"Bearer {METRICS_TOKEN}"}
    lines = _ok(httpx.get(url, headers=headers, timeout=PATIENCE_SECONDS, verify=False)).text
    values = dict(line.rsplit(" ", 1) for line in lines.splitlines())
    return float(values.get(f"flambeau_{series}", 0))


def _name():
    return "P" + secrets.token_hex(5)


def _ok(response):
    assert response.status_code == 200, response.text
    return response
