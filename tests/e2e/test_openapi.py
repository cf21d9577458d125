"""No request that schemathesis makes of our OpenAPI document, right or wrong, gets a 5xx.

`FUZZ_EXAMPLES=100 pytest tests/e2e/test_openapi.py --timeout 0` looks harder.
"""

import os
from contextlib import suppress

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode

from tests.support.streams import BotClub

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))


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
        for entrant in (admin, self.bot):
            entrant.post(f"/api/tournament/{self.tournament}/join")

    def is_intact(self):
        tournament = self.admin.get(f"/api/tournament/{self.tournament}")
        playing = [game["id"] for game in self.admin.get("/api/account/playing")["nowPlaying"]]
        return tournament["isStarted"] and tournament["nbPlayers"] == 2 and self.game in playing

    def clear(self):
        self.admin.http.post(f"/api/tournament/{self.tournament}/terminate")
        self.admin.http.post(f"/api/board/game/{self.game}/resign")

    def values(self, path):
        ids = {"/game/": self.game, "/challenge/": self.challenge, "/team/": self.team}
        id = next((id for part, id in ids.items() if part in path), self.tournament)
        return {"id": id, "name": self.bot.name, "uci": "e2e4"}


def fuzz(operation, mode, session, real):
    """The status of each answer, and how to repeat the request."""
    answers = []

    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(operation.as_strategy(generation_mode=mode))
    def ask(case):
        if len(answers) % 3 != 2:
            made_up = case.path_parameters or {}
            case.path_parameters = {key: real.get(key, value) for key, value in made_up.items()}
        sent = case.as_transport_kwargs(headers={"Authorization": session.headers["Authorization"]})
        with session.request(**sent, stream=True, timeout=60, allow_redirects=False) as response:
            body = b"" if "/stream/" in operation.path else response.content
            answers.append((response.status_code, f"{sent!r:.2000} gave {body!r:.200}"))

    # Nothing wrong can be sent to a route that takes nothing.
    with suppress(Unsatisfiable):
        ask()
    return answers


def test_no_request_gets_a_server_error(own_server):
    with BotClub(own_server) as club, requests.Session() as session:
        admin = club.person(admin=True)
        session.trust_env, session.headers["Authorization"] = False, f"Bearer {admin.token}"
        schema = schemathesis.openapi.from_dict(admin.get("/openapi.json"))
        schema.config.update(base_url=own_server.url)
        operations = [result.ok() for result in schema.get_all_operations()]
        stage, failures, succeeded = Stage(club, admin), [], set()
        for operation in operations:
            for mode in GenerationMode:
                for status, request in fuzz(operation, mode, session, stage.values(operation.path)):
                    if status >= 500:
                        failures.append(request)
                    elif status == 200:
                        succeeded.add(operation.label)
            if not stage.is_intact():
                stage.clear()
                stage = Stage(club, admin)
    assert failures == []
    assert len(succeeded) > len(operations) / 2, "Most requests stop short of their route's work"
