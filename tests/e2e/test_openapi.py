"""No request that schemathesis makes of our OpenAPI document, right or wrong, gets a 5xx or an
answer that the document does not describe.

`FUZZ_EXAMPLES=100 pytest tests/e2e/test_openapi.py` looks harder.
"""

import os
from contextlib import suppress
from itertools import cycle
from urllib.parse import urlsplit

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode

from tests.support.club import Club
from tests.support.contract import faults_in

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "10"))
USUAL_SITE = {"signUp": "open", "membersOnly": False, "challenges": True, "bannedWords": []}


class Stage:
    """Things that exist, since made-up ids would only ever meet a 404."""

    def __init__(self, club, admin):
        self.admin, self.bot = admin, club.bot()
        self.tournament = admin.create(clockTime=60, minutes=600, firstMoveSeconds=3600)
        self.team = admin.post("/api/team", name=f"Team {self.tournament}")["id"]
        clock = {"clock.limit": 3600}
        self.game = self.bot.post(f"/api/challenge/{admin.name}", color="black", **clock)["id"]
        admin.post(f"/api/challenge/{self.game}/accept")
        self.challenge = self.bot.post(f"/api/challenge/{admin.name}", **clock)["id"]
        self.in_a_hall = {system: self._in_a_hall(club, system) for system in ("swiss", "knockout")}
        for entrant in (admin, self.bot):
            entrant.post(f"/api/tournament/{self.tournament}/join")

    def _in_a_hall(self, club, system):
        tournament = self.admin.create(system=system, nbRounds=5, overTheBoard=True, waitMinutes=9)
        names = [self.bot.name, *(club.person().name for _ in range(5))]
        self.admin.post(f"/api/tournament/{tournament}/players", usernames=names)
        self.admin.post(f"/api/tournament/{tournament}/start")
        return tournament

    def is_intact(self):
        if not self.admin.http.get(f"/api/user/{self.bot.name}").is_success:
            return False
        tournament = self.admin.get(f"/api/tournament/{self.tournament}")
        playing = [game["id"] for game in self.admin.get("/api/account/playing")["nowPlaying"]]
        return tournament["isStarted"] and tournament["nbPlayers"] == 2 and self.game in playing

    def clear(self):
        for tournament in (self.tournament, *self.in_a_hall.values()):
            self.admin.http.post(f"/api/tournament/{tournament}/terminate")
        self.admin.http.post(f"/api/board/game/{self.game}/resign")

    def values(self, path):
        ids = {"/game/": self.game, "/challenge/": self.challenge, "/team/": self.team}
        id = next((id for part, id in ids.items() if part in path), self.tournament)
        # A tournament's route meets each format in turn.
        ids = [id, *self.in_a_hall.values()] if id == self.tournament else [id]
        return [{"id": id, "name": self.bot.name, "team": self.team, "uci": "e2e4"} for id in ids]


def fuzz(operation, mode, session, values):
    """The status of each answer, where it breaks the document, and how to repeat the request."""
    answers, turns = [], cycle(values)

    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(operation.as_strategy(generation_mode=mode))
    def ask(case):
        if len(answers) % 4 != 3:
            made_up, real = case.path_parameters or {}, next(turns)
            case.path_parameters = {key: real.get(key, value) for key, value in made_up.items()}
        sent = case.as_transport_kwargs(headers={"Authorization": session.headers["Authorization"]})
        with session.request(**sent, stream=True, timeout=60, allow_redirects=False) as response:
            body = (
                b""
                if "/stream/" in operation.path or "/seek" in operation.path
                else response.content
            )
            status, media_type = response.status_code, response.headers.get("content-type", "")
            path = urlsplit(sent["url"]).path
            faults = faults_in(sent["method"], path, status, media_type, body) if body else []
            answers.append((status, faults, f"{sent!r:.2000} gave {body!r:.200}"))

    # Nothing wrong can be sent to a route that takes nothing.
    with suppress(Unsatisfiable):
        ask()
    return answers


@pytest.mark.timeout(EXAMPLES * 60)
def test_no_request_gets_a_server_error_or_an_undeclared_answer(own_server):
    with Club(own_server) as club, requests.Session() as session:
        admin = club.person(admin=True)
        session.trust_env, session.headers["Authorization"] = False, f"Bearer {admin.token}"
        schema = schemathesis.openapi.from_dict(admin.get("/openapi.json"))
        schema.config.update(base_url=own_server.url)
        operations = [result.ok() for result in schema.get_all_operations()]
        # It would revoke the token with which all the others are tried.
        operations = [each for each in operations if each.label != "DELETE /api/token"]
        # With a made-up webhook, the server would post to a made-up address.
        operations = [each for each in operations if each.label != "POST /api/site/webhook"]
        stage, failures, succeeded = Stage(club, admin), [], set()
        for operation in operations:
            for mode in GenerationMode:
                values = stage.values(operation.path)
                for status, faults, request in fuzz(operation, mode, session, values):
                    if status >= 500 or faults:
                        failures.append((faults, request))
                    elif status == 200:
                        succeeded.add(operation.label)
            if operation.path == "/api/site":
                admin.post("/api/site", **USUAL_SITE)
            if not stage.is_intact():
                stage.clear()
                stage = Stage(club, admin)
    assert failures == []
    assert len(succeeded) > len(operations) / 2, "Most requests stop short of their route's work"
