"""One run. The seed fixes the faults and the players' choices; timing is the machine's."""

import asyncio
import time
from contextlib import suppress
from random import Random

from bench.chaos.audit import Report, audit
from bench.chaos.site import FAULTS, RESTARTS, Site
from bench.chaos.witness import Witness
from tests.support.servers import wait_until

_ARENA = {"clockTime": 0.2, "minutes": 600, "waitMinutes": 0, "firstMoveSeconds": 5}
_FIXED = {"clockTime": 0.2, "firstMoveSeconds": 5, "waitMinutes": 600}
#: Beside the arenas, a new one of each is opened every so many faults.
_OTHER_FORMATS = (
    ({"system": "swiss", "nbRounds": 3, "roundInterval": 1}, 6),
    ({"system": "roundRobin", "roundInterval": 1}, 4),
    ({"system": "knockout"}, 5),
)
_FAULTS_AN_EVENT = 25
_SETTLE_S = 90


def plan(rng, count, seconds):
    """Every kind of fault in turn, in a new order each time round."""
    kinds = []
    while len(kinds) < count:
        kinds += rng.sample(FAULTS, len(FAULTS))
    # Starting a node adds seconds of its own to an outage.
    return [
        (kind, rng.randrange(2), rng.uniform(*seconds) / (4 if kind in RESTARTS else 1))
        for kind in kinds[:count]
    ]


async def run(postgres, faults, *, players, seed, say=lambda text: None):
    report, rng = Report(), Random(seed)
    with Site(postgres) as site:
        tokens = site.nodes[0].add_users("organiser", *(f"player{n}" for n in range(players)))
        organiser = tokens.pop("organiser")
        arenas = [_post(c, "/api/tournament", organiser, _ARENA)["id"] for c in site.clients]
        for token in tokens.values():
            for client, arena in zip(site.clients, arenas, strict=True):
                _post(client, f"/api/tournament/{arena}/join", token)
        urls = [node.ws_url for node in site.nodes]
        witnesses = [Witness(name, token, urls, arenas, seed) for name, token in tokens.items()]

        others = []
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(witness.run()) for witness in witnesses]
            playing.append(group.create_task(_measure_stalls(report)))
            for number, (fault, node, seconds) in enumerate(faults, 1):
                await _until_play_goes_on(witnesses)
                for fields, size in _OTHER_FORMATS if number % _FAULTS_AN_EVENT == 1 else ():
                    field = rng.sample(list(tokens.values()), size)
                    others.append(await asyncio.to_thread(_open, site, organiser, fields, field))
                await asyncio.sleep(rng.uniform(0.1, 0.7))
                say(f"{number}. {fault} ({seconds:.1f} s)")
                report.timeline.append((time.monotonic(), f"{number}. {fault}"))
                await asyncio.to_thread(site.suffer, fault, node, seconds)
                report.faults[fault] += 1
            await _until_play_goes_on(witnesses)
            await _wind_up(site, arenas, organiser, witnesses)
            for task in playing:
                task.cancel()
        audit(report, witnesses, arenas, others, site.clients)
    return report


def _open(site, organiser, fields, tokens):
    client = site.clients[0]
    id = _post(client, "/api/tournament", organiser, _FIXED | fields)["id"]
    for token in tokens:
        _post(client, f"/api/tournament/{id}/join", token)
    _post(client, f"/api/tournament/{id}/start", organiser)
    return id


async def _measure_stalls(report):
    while True:
        due = time.monotonic() + 0.05
        await asyncio.sleep(0.05)
        report.longest_stall_ms = max(report.longest_stall_ms, 1000 * (time.monotonic() - due))


async def _until_play_goes_on(witnesses):
    def moves():
        return sum(len(record.moves) for w in witnesses for record in w.games.values())

    before = moves()
    await _until(lambda: moves() >= before + len(witnesses))


async def _wind_up(site, arenas, organiser, witnesses):
    """What has not settled in time is left for the audit to report."""
    for witness in witnesses:
        witness.is_leaving = True
    for arena in arenas:
        path = f"/api/tournament/{arena}/terminate"
        await asyncio.to_thread(_post, site.clients[0], path, organiser)
    with suppress(TimeoutError):
        await _until(
            lambda: (
                site.is_archived()
                and all(record.end for w in witnesses for record in w.games.values())
            )
        )


async def _until(condition):
    deadline = time.monotonic() + _SETTLE_S
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Play did not go on within {_SETTLE_S} s")
        await asyncio.sleep(0.05)


def _post(client, path, token, fields=None):
    headers = {"Authorization": f"Bearer {token}"}

    def answer():
        """A node that has just come back may still say `tryAgain`."""
        response = client.post(path, json=fields or {}, headers=headers)
        return response.status_code != 503 and response.raise_for_status()

    return wait_until(answer, f"an answer to {path}").json()
