"""Role x action x subject: every route and frame, tried by everyone. Only success is being let in.

Each action is a valid request on a subject made for it, so whoever may do it gets 200, and
everyone else the exact refusal.
"""

import json
import re
import secrets
from functools import cached_property

import pytest

from app.features.socket.requests import ClientFrame
from tests.support.club import Person
from tests.support.servers import wait_until

#: `narrow` is the organiser's token with only `preference:read`. The arbiter is trusted, and has
#: nothing to do with this event. The player has a game in it, and the entrant has none.
ROLES = ("visitor", "narrow", "stranger", "arbiter", "entrant", "player", "organiser", "admin")

ANYONE = "200 200 200 200 200 200 200 200"
SIGNED_IN = "401 403 200 200 200 200 200 200"
LEADER = "401 403 403 403 403 403 200 200"
ADMIN = "401 403 403 403 403 403 403 200"
THEIRS = "401 403 404 404 404 200 404 404"
# On a public tournament, then on a private one.
WATCHERS = (ANYONE, "404 404 404 404 200 200 200 200")
COMERS = (SIGNED_IN, "401 403 404 404 200 200 200 200")
TALKERS = (SIGNED_IN, "401 404 404 404 200 200 200 200")
ENTRANTS = ("401 403 400 400 200 200 400 400", "401 404 404 404 200 200 400 400")
ORGANISER = (LEADER, "401 404 404 404 403 403 200 200")
ENTERERS = (LEADER, "401 403 404 404 403 403 200 200")
SEATED = ("401 403 403 403 403 200 403 403", "401 403 404 404 403 200 403 403")

T, S = "/api/tournament/{id}", "/api/swiss/{id}"
GAME = "/api/(bot|board)/game"
CLOCK = {"clock.limit": 60}
REPORT = "001    1      Policy One\n001    2      Policy Two\n"
PROVIDER = {"name": "Own", "kind": "lichess", "issuer": "http://127.0.0.1:1"}
ROSTER = "name\nAnne Roy\n"

#: A pattern of "METHOD /path": who may, the subject, and the fields. The first match decides.
ABOUT_AN_EVENT = {
    rf"GET {T}/review(/{{name}})?": (ORGANISER, "hall", {}),
    rf"POST {T}/review": (ORGANISER, "hall", {}),
    rf"POST {T}/player/{{name}}/disqualify": (ORGANISER, "hall", {"reason": "x"}),
    r"(GET|POST) /api/user/{name}/disqualify": (
        ORGANISER,
        "hall",
        {"tournaments": "{id}", "reason": "x"},
    ),
    rf"GET {T}/bracket": (WATCHERS, "cup", {}),
    rf"GET {T}/stats": (WATCHERS, "league", {}),
    r"GET /api/game/{id}/evaluations": (WATCHERS, "game", {}),
    rf"GET {T}/moves": (WATCHERS, "paired_hall", {"slot": "1.1"}),
    rf"GET {T}/teams": (WATCHERS, "battle", {}),
    rf"GET ({T}|{S}|/swiss/).*": (WATCHERS, "hall", {}),
    r"GET /game/export/.*|GET /api/user/{name}/current-game": (WATCHERS, "game", {}),
    rf"POST ({T}|{S})/join": (COMERS, "hall", {}),
    rf"POST ({T}|{S})/withdraw": (ENTRANTS, "hall", {}),
    rf"POST {T}/duplicate": (TALKERS, "hall", {}),
    rf"POST {T}/announcements": (ORGANISER, "hall", {"text": "hello"}),
    rf"DELETE {T}/announcements/.*": (ORGANISER, "hall", {}),
    r"POST /api/game/{id}/chat": (SEATED, "game", {"text": "hello"}),
    rf"POST {T}/chat": (TALKERS, "hall", {"text": "hello"}),
    rf"POST {T}/player/{{name}}": (ENTERERS, "hall", {}),
    rf"POST {T}/player/{{name}}/(fee|mute|remove|withdraw)": (ORGANISER, "hall", {}),
    rf"POST {T}/player/{{name}}/bye": (ORGANISER, "hall", {"round": 1}),
    rf"POST {T}/player/{{name}}/rating": (ORGANISER, "hall", {"rating": 900, "reason": "x"}),
    rf"POST {T}/organiser/.*": (ORGANISER, "hall", {}),
    rf"POST {T}/players": (ORGANISER, "hall", {"usernames": "{name}"}),
    rf"POST {T}/(unpair|clear|moves|swap)": (
        ORGANISER,
        "paired_hall",
        {"slot": "1.1", "pgn": "", "players": "{name},{player}"},
    ),
    rf"POST {T}/pairings": (ORGANISER, "hall", {"pairs": "{name} {player}"}),
    rf"POST ({T}/next-round|{S}/schedule-next-round)": (
        ORGANISER,
        "waiting_hall",
        {"date": "{soon}"},
    ),
    rf"POST {T}/(start|house-bots)": (ORGANISER, "arena", {}),
    rf"POST ({T}|{S})(/edit|/terminate|/cancel)?": (ORGANISER, "hall", {}),
    rf"POST {T}/qualify": (ORGANISER, "cup", {"from": "{source}", "nb": 1}),
    r"POST /api/tournament/team-battle/.*": (ORGANISER, "battle", {"nbLeaders": 2}),
    rf"POST {T}/result": (ORGANISER, "game", {"game": "{game}", "result": "1-0", "reason": "x"}),
    rf"POST {T}/add-time": (
        ORGANISER,
        "game",
        {"game": "{game}", "color": "white", "seconds": 1, "reason": "x"},
    ),
    rf"\w+ {GAME}/(stream/.*|{{id}}/(chat|draw/.*|berserk|resign|move/.*))": (
        SEATED,
        "game",
        {},
    ),
}
ABOUT_THE_SITE = {
    r"POST /api/tournament": (SIGNED_IN, "site", {"clockTime": 1, "minutes": 1, "name": "{word}"}),
    r"POST /api/swiss/new/.*": (LEADER, "team", CLOCK | {"nbRounds": 3}),
    r"POST /api/openings/preview": (SIGNED_IN, "site", {}),
    r"POST /api/tournament/import.*": ("401 403 403 200 403 403 403 200", "site", REPORT),
    r"POST /api/series": (SIGNED_IN, "site", {"name": "{word}"}),
    r"POST /api/series/{id}/date": (LEADER, "series", {"date": "{date}", "skip": True}),
    r"(POST|DELETE) /api/series/{id}": (LEADER, "series", {}),
    r"GET /api/series/.*": (ANYONE, "series", {}),
    r"POST /api/team": (SIGNED_IN, "site", {"name": "{word}"}),
    r"POST /team/{id}/join": (SIGNED_IN, "team", {}),
    r"POST /team/{id}/quit": (SIGNED_IN, "team", {}),
    r"POST /api/team/{id}/request/.*": (LEADER, "closed_team", {}),
    r"(POST|DELETE) /api/team/.*|GET /api/team/{id}/requests": (LEADER, "team", {}),
    r"POST /api/challenge/open": (SIGNED_IN, "site", CLOCK),
    r"GET /api/challenge/open/{id}": (ANYONE, "open_challenge", {}),
    r"DELETE /api/account/notices/.*": (SIGNED_IN, "site", {}),
    r"\w+ /api/site/webhook": (ADMIN, "site", {}),
    r"POST /api/challenge/{name}": (SIGNED_IN, "site", CLOCK),
    r"\w+ /api/challenge/{id}/(show|accept|decline)": (THEIRS, "challenge", {}),
    r"POST /api/challenge/{id}/cancel": (THEIRS, "own_challenge", {}),
    r"DELETE /api/account/tokens/.*": (THEIRS, "token", {}),
    r"POST /api/account/bots/.*": (THEIRS, "bot", {}),
    r"POST /api/account/bots": (SIGNED_IN, "site", {"username": "{word}"}),
    r"POST /api/account/tokens": (SIGNED_IN, "site", {"scopes": "team:read"}),
    r"GET /api/account": ("401" + ANYONE[3:], "site", {}),
    r"GET /api/(account/\w+|challenge|stream/event)": (SIGNED_IN, "site", {}),
    r"POST /api/account/password": (SIGNED_IN, "site", {"newPassword": "long enough"}),
    r"POST /api/account/signup": (
        ANYONE,
        "site",
        {"username": "{word}", "password": "long enough"},
    ),
    r"POST /api/user/{name}/rating/.*": (ADMIN, "member", {"rating": 1600, "reason": "x"}),
    r"POST /api/site|\w+ /api/site/invitations|DELETE /api/site/logo": (ADMIN, "site", {}),
    r"DELETE /api/site/invitations/.*": (ADMIN, "invitation", {}),
    r"GET /api/(audit|reports|site/(staff|sanctions)|user/{name}/sanctions)": (ADMIN, "site", {}),
    r"POST /api/(user/{name}/report|rel/.*)": (SIGNED_IN, "site", {}),
    r"POST /api/report/.*": (ADMIN, "report", {}),
    r"POST /api/user/{name}/rename": (ADMIN, "member", {"username": "{word}"}),
    r"POST /api/user/{name}/delete": (ADMIN, "member", {"confirm": "{name}"}),
    r"POST /api/user/{name}/role": (ADMIN, "member", {"role": "arbiter"}),
    r"POST /api/site/providers": (ADMIN, "site", PROVIDER),
    r"DELETE /api/site/providers/.*": (ADMIN, "provider", {}),
    r"DELETE /api/account/providers/.*": (SIGNED_IN, "provider", {}),
    r"POST /api/site/logo": (ADMIN, "site", "<svg />"),
    r"GET /api/site/logo": (ANYONE, "logo", {}),
    r"POST /api/roster/(preview|import)": (ADMIN, "site", ROSTER),
    r"\w+ /api/roster.*|POST /api/user/.*|GET /metrics": (ADMIN, "member", {}),
    r"POST /api/(account/logout|token/test|users|games/export/_ids)": (ANYONE, "site", ""),
    r"GET /api/users/status": (ANYONE, "site", {"ids": "{name}"}),
    r"GET /api/player/autocomplete": (ANYONE, "site", {"term": "Pab"}),
    r"GET /(health|api/.*)": (ANYONE, "team", {}),
}
#: These depend on a secret or on a state of play, and not on a role. Each has tests of its own.
NOT_BY_ROLE = (
    r"POST (/sign-in/.*|/api/account/login|.*/account/upgrade|.*/(abort|claim-\w+))"
    r"|POST .*/(takeback/.*|rematch|seek|house-bot|webhook/test)"
)
NOT_BY_ROLE += r"|\w+ /api/(oauth|token|account/delete)"
#: Each role's refusal, if any, on a public tournament and then on a private one.
NO_SCOPE, NO_EVENT, NO_GAME, OTHERS = (
    "missingScope",
    "noSuchTournament",
    "noSuchGame",
    "notYourGame",
)
FRAMES = {
    "ping|echo|unwatch": ([None] * 8,) * 2,
    "watch": ([None] * 8, [NO_GAME] * 4 + [None] * 4),
    "watchTournament": ([None] * 8, [NO_EVENT] * 4 + [None] * 4),
    "unready|notices": (["signIn", NO_SCOPE] + [None] * 6,) * 2,
    "join": (
        ["signIn", NO_SCOPE] + [None] * 6,
        ["signIn", NO_SCOPE, NO_EVENT, NO_EVENT] + [None] * 4,
    ),
    "ready|pause": (
        ["signIn", NO_SCOPE, "notEntered", "notEntered", None, None, "notEntered", "notEntered"],
        ["signIn", NO_SCOPE, NO_EVENT, NO_EVENT, None, None, "notEntered", "notEntered"],
    ),
    "move|resign|declineDraw|berserk|boardLate|draw|abort|claim|evaluation"
    "|takeback|declineTakeback": (
        ["signIn", NO_SCOPE, OTHERS, OTHERS, OTHERS, None, OTHERS, OTHERS],
        ["signIn", NO_SCOPE, NO_GAME, NO_GAME, OTHERS, None, OTHERS, OTHERS],
    ),
}
#: What the rules of chess, and no policy, tell the player at the start of an arena game.
TOO_EARLY = {
    "takeback": "noTakeback",
    "draw": "drawTooEarly",
    "abort": "noAbort",
    "claim": "noClaim",
    "evaluation": "notBot",
}


class World:
    """The people, and a method for each subject, which gives the words that stand in paths."""

    def __init__(self, club, private=False):
        self.club, self.private, self.in_play = club, private, None
        self.people = {
            role: club.person() for role in ("stranger", "entrant", "player", "organiser")
        }
        self.organiser, self.player = self.people["organiser"], self.people["player"]
        narrow = self.organiser.post("/api/account/tokens", scopes="preference:read")["token"]
        self.people |= {
            "visitor": club.visitor(),
            "narrow": Person(club.server, club, self.organiser.name, narrow),
            "arbiter": club.arbiter(),
            "admin": club.person(admin=True),
        }
        self.rival = club.person()

    def open_challenge(self):
        return {"id": self.rival.post("/api/challenge/open", **CLOCK)["id"]}

    def site(self):
        return {"name": self.rival.name}

    def _event(self, **fields):
        id = self.organiser.create(**{"waitMinutes": 30, "private": self.private} | fields)
        for person in (self.player, self.rival, self.people["entrant"]):
            self.people["admin"].post(f"/api/tournament/{id}/player/{person.name}")
        return self.site() | {"id": id, "player": self.player.name}

    def arena(self):
        return self._event()

    def hall(self, **fields):
        return self._event(system="swiss", nbRounds=3, overTheBoard=True, entryFee=1, **fields)

    def paired_hall(self):
        words = self._event(system="swiss", nbRounds=3, overTheBoard=True)
        self.organiser.post(f"/api/tournament/{words['id']}/start")
        return words

    def waiting_hall(self):
        words = self.hall()
        starts = self.organiser.post(f"/api/tournament/{words['id']}", waitMinutes=0)["startsAt"]
        wait_until(lambda: self.organiser.get(f"/api/tournament/{words['id']}")["isStarted"], "it")
        return words | {"soon": starts + 3_600_000}

    def league(self):
        return self._event(system="roundRobin")

    def battle(self):
        return self._event(teamBattleByTeam=self.club.team(self.organiser))

    def cup(self):
        return self._event(system="knockout") | {"source": self._finished}

    @cached_property
    def _finished(self):
        id = self._event()["id"]
        self.organiser.post(f"/api/tournament/{id}/terminate")
        return id

    @cached_property
    def _seats(self):
        return self.player.socket(), self.rival.socket()

    def game(self):
        """The player is to move, and no clock runs yet."""
        if self.in_play:
            self.rival.http.post(f"/api/board/game/{self.in_play}/resign")
        words = self._event(waitMinutes=0, rated=False)
        for seat in self._seats:
            seat.send("ready", tournament=words["id"])
        start = self._seats[0].expect("gameStart", tournament=words["id"])
        self.in_play, is_white = start["game"], start["color"] == "white"
        if not is_white:
            self.rival.post(f"/api/board/game/{self.in_play}/move/e2e4")
        return words | {"game": self.in_play, "uci": "e2e4" if is_white else "e7e5"}

    def team(self):
        id = self.club.team(self.organiser, self.rival, second := self.club.person())
        self.organiser.post(f"/api/team/{id}/leader/{second.name}")
        return self.site() | {"id": id, "team": id}

    def series(self):
        fields = {"name": _word(), "clockTime": 1, "minutes": 1, "repeat": "FREQ=YEARLY"}
        made = self.organiser.post("/api/series", **fields)
        return {"id": made["id"], "date": made["schedule"][0]["date"]}

    def closed_team(self):
        id = self.organiser.post("/api/team", name=_word(), open=False)["id"]
        self.rival.post(f"/team/{id}/join")
        return self.site() | {"id": id}

    def challenge(self):
        return {"id": self.club.person().post(f"/api/challenge/{self.player.name}", **CLOCK)["id"]}

    def own_challenge(self):
        return {"id": self.player.post(f"/api/challenge/{self.rival.name}", **CLOCK)["id"]}

    def token(self):
        return {"id": self.player.post("/api/account/tokens", scopes="team:read")["id"]}

    def bot(self):
        return {"name": self.player.post("/api/account/bots", username=_word())["username"]}

    def report(self):
        self.club.person().post(f"/api/user/{self.rival.name}/report")
        return self.people["admin"].get("/api/reports")[0]

    def provider(self):
        self.people["admin"].post("/api/site/providers", **PROVIDER)
        return {"id": "own"}

    def invitation(self):
        return self.people["admin"].post("/api/site/invitations")

    def logo(self):
        self.people["admin"].http.post("/api/site/logo", content="<svg />")
        return {}

    def member(self):
        [member] = self.club.members(1)
        return {"name": member.name, "username": member.name}

    def ask(self, role, route, words, fields):
        method, path = route.split()
        words = words | {
            "word": _word(),
            "accept": "no",
            "notice": "none",
            "speed": "rapid",
            "perfType": "rapid",
            "nb": 1,
        }
        url = path.format_map(words | {"id": words["game"]} if "/game/" in path else words)
        if isinstance(fields, str):
            sent = {"content": fields}
        else:
            sent = {
                "params": {name: str(value).format_map(words) for name, value in fields.items()}
            }
        # Signing up leaves a cookie, with which a visitor would be a visitor no more.
        self.people[role].http.cookies.clear()
        with self.people[role].http.stream(method, url, **sent) as answer:
            return answer.status_code, "" if answer.is_success else answer.read().decode()


def _word():
    return "W" + secrets.token_hex(6)


def rule_for(table, name):
    return next((rule for pattern, rule in table.items() if re.fullmatch(pattern, name)), None)


@pytest.fixture
def routes(club):
    paths = club.visitor().get("/openapi.json")["paths"]
    return [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]


def wrong_answers(world, rules):
    """Refusals come first, and a subject that a command has changed is made anew."""
    wrong, subjects = [], {}
    for route, (who, subject, fields) in rules.items():
        statuses = (who if isinstance(who, str) else who[world.private]).split()
        for role, status in sorted(zip(ROLES, statuses, strict=True), key=lambda s: s[1] == "200"):
            if subject not in subjects:
                subjects[subject] = getattr(world, subject)()
            got, body = world.ask(role, route, subjects[subject], fields)
            if str(got) != status:
                wrong.append(f"{route} as {role}: {got}, not {status}: {body[:90]}")
            if got == 200 and not route.startswith("GET"):
                spent = subjects.pop(subject)
                if "player" in spent:
                    world.organiser.http.post(f"/api/tournament/{spent['id']}/cancel")
    return wrong


@pytest.mark.parametrize("private", [False, True], ids=["public", "private"])
def test_every_action_on_a_tournament_succeeds_for_exactly_whom_it_should(club, routes, private):
    rules = {route: rule for route in routes if (rule := rule_for(ABOUT_AN_EVENT, route))}
    wrong = wrong_answers(World(club, private), rules)
    assert not wrong, "\n".join(wrong)


def test_every_other_action_succeeds_for_exactly_whom_it_should(club, routes):
    others = [
        r for r in routes if not (rule_for(ABOUT_AN_EVENT, r) or re.fullmatch(NOT_BY_ROLE, r))
    ]
    rules = {route: rule_for(ABOUT_THE_SITE, route) for route in others}
    assert [route for route, rule in rules.items() if not rule] == [], "Say who may use these"
    wrong = wrong_answers(World(club), rules)
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("private", [False, True], ids=["public", "private"])
def test_every_frame_is_obeyed_from_exactly_whom_it_should(club, private):
    world, wrong = World(club, private), []
    for kind in [kind.__struct_config__.tag for kind in ClientFrame.__args__] + ["watchTournament"]:
        words = world.game()
        frame = {
            "type": kind,
            "tournament": words["id"],
            "game": words["game"],
            "uci": words["uci"],
        }
        if kind == "watchTournament":
            frame = {"type": "watch", "tournament": words["id"]}
        steps = zip(ROLES, rule_for(FRAMES, kind)[private], strict=True)
        for role, code in sorted(steps, key=lambda step: step[1] is None):
            heard = obeyed(world.people[role].socket(), frame | {"lateMs": 0, "id": 0})
            codes = [each["code"] for each in heard if each["type"] == "error"]
            if codes != list(filter(None, [code or TOO_EARLY.get(kind)])):
                wrong.append(f"{kind} as {role}: {codes}, not {code}")
            if private and role in ROLES[:4]:
                told = [each for each in heard if each != {"type": "notices", "notices": []}]
                assert {each["type"] for each in told} <= {"error", "pong"}
    assert not wrong, "\n".join(wrong)


def obeyed(socket, frame):
    """All that the socket hears until it has answered this frame."""
    socket.connection.send(json.dumps(frame))
    socket.send("ping")
    heard = [json.loads(socket.connection.recv(30))]
    while heard[-1]["type"] != "pong":
        heard.append(json.loads(socket.connection.recv(30)))
    socket.close()
    return heard
