"""Holds the server's exports against the players' own records."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise, product

from arena.pgn.recount import recount

#: A silence of up to a second is not credited, and a turn may meet one at each end.
FAIR_OVERCHARGE_MS = 2_000


@dataclass
class Report:
    faults: Counter = field(default_factory=Counter)
    #: When each fault began, on the monotonic clock.
    timeline: list[tuple[float, str]] = field(default_factory=list)
    #: A stall of the players' own process is charged to their clocks, and rightly so.
    longest_stall_ms: float = 0
    games: int = 0
    moves: int = 0
    reconnections: int = 0
    overcharges_ms: list[float] = field(default_factory=list)
    failures: dict[str, list[str]] = field(default_factory=dict)

    @property
    def has_passed(self):
        return self.moves > 0 and not any(self.failures.values())

    def fault_before(self, moment):
        began, fault = max(
            entry for entry in [(0, "the start"), *self.timeline] if entry[0] <= moment
        )
        return f"{moment - began:.1f} s after {fault}"

    def __str__(self):
        charges = sorted(map(round, self.overcharges_ms)) or [0]
        lines = [
            f"{self.faults.total()} faults: "
            + ", ".join(f"{count} {name}" for name, count in sorted(self.faults.items())),
            f"{self.games} games, {self.moves} moves, {self.reconnections} connection attempts",
            f"Charged beyond the player's own thinking: median {charges[len(charges) // 2]} ms,"
            f" 99th percentile {charges[len(charges) * 99 // 100]} ms, most {charges[-1]} ms",
            f"Longest stall of the players' own process: {self.longest_stall_ms:.0f} ms",
        ]
        for check, failures in self.failures.items():
            lines.append(f"FAIL {check} ({len(failures)})" if failures else f"ok   {check}")
            lines += [f"       {failure}" for failure in failures[:10]]
        return "\n".join(lines)


def audit(report, witnesses, arenas, others, clients):
    """`others` are the events of other formats. `clients` has an HTTP client for each node."""
    games = {
        game["id"]: game
        for event in (*arenas, *others)
        for game in _rows(clients[0], f"/api/tournament/{event}/games?clocks=true")
    }
    report.games = len(games)
    report.moves = sum(len(game["moves"].split()) for game in games.values())
    report.reconnections = sum(witness.reconnections for witness in witnesses)
    report.failures = {
        "no acknowledged move, pairing or result lost": list(_losses(witnesses, games)),
        "no flag caused by an outage": [
            f"{game['id']}: {game['status']}"
            for game in games.values()
            if game["status"] in ("outoftime", "noStart", "started")
        ],
        "no outage charged to a clock": list(_overcharges(report, witnesses, games)),
        "no player in two tournament games": list(_overlaps(games)),
        "standings equal a recount on both nodes": list(_miscounts(arenas, clients)),
        "every Swiss, round robin and cup ends as played": list(_bad_ends(others, games, clients)),
        "each game rated once": list(_misratings(witnesses, games, clients[-1])),
    }


def _losses(witnesses, games):
    for witness in witnesses:
        yield from (f"{witness.name}: {complaint}" for complaint in witness.complaints)
        for game_id, record in witness.games.items():
            game, board = games.get(game_id), record.board.root()
            told = [board.san_and_push(move) for move in record.board.move_stack]
            if game is None or _player(game, record.color) != witness.name:
                yield f"{game_id}: {witness.name}'s pairing is gone"
            elif game["moves"].split() != told:
                yield f"{game_id}: {witness.name} was told {told}, and it has {game['moves']}"
            elif not record.end or any(record.end.get(k) != game.get(k) for k in _RESULT):
                yield f"{game_id}: {witness.name} was told {record.end}; it is {game['status']}"


_RESULT = ("status", "winner")


def _overcharges(report, witnesses, games):
    for witness in witnesses:
        for game, record in witness.games.items():
            centiseconds = games.get(game, {}).get("clocks", [])
            for ply, thought_ms in record.thought_ms.items():
                if 2 < ply <= min(len(centiseconds), len(record.moves)):
                    extra_ms = 10 * (centiseconds[ply - 3] - centiseconds[ply - 1]) - thought_ms
                    report.overcharges_ms.append(extra_ms)
                    if extra_ms > FAIR_OVERCHARGE_MS:
                        sent = report.fault_before(record.sent_at[ply])
                        yield f"{game} ply {ply}: {extra_ms:.0f} ms, sent {sent}"


def _overlaps(games):
    by_player = defaultdict(list)
    for game in sorted(games.values(), key=lambda game: game["createdAt"]):
        for color in ("white", "black"):
            by_player[_player(game, color)].append(game)
    for name, played in by_player.items():
        for earlier, later in pairwise(played):
            if later["createdAt"] < earlier["lastMoveAt"]:
                yield f"{name}: {earlier['id']} and {later['id']}"


def _miscounts(arenas, clients):
    for arena in arenas:
        standings = recount(clients[0].get(f"/api/tournament/{arena}/games").text).standings
        for client in clients:
            for row in _rows(client, f"/api/tournament/{arena}/results"):
                name = row["username"]
                score = standings.sheet(name).total if name in standings else 0
                if row["score"] != score:
                    yield f"{arena}: {name} has {row['score']}, and the recount gives {score}"


def _bad_ends(events, games, clients):
    for event, client in product(events, clients):
        head, points, played = client.get(f"/api/tournament/{event}").json(), Counter(), Counter()
        for game, color in product(games.values(), ("white", "black")):
            if game["id"].startswith(event):
                played[name := _player(game, color)] += 1
                points[name] += {color: 1, None: 0.5}.get(game.get("winner"), 0)
        rows = _rows(client, f"/api/tournament/{event}/results")
        if not head["isFinished"]:
            yield f"{event} has not ended"
        elif head["system"] == "knockout":
            champion = rows[0]["username"]
            if points[champion] <= played[champion] / 2:
                yield f"{event}: its champion {champion} has {points[champion]}"
        elif (scores := {row["username"]: row["score"] for row in rows}) != points:
            yield f"{event} has {scores}, and the games give {points}"


def _misratings(witnesses, games, client):
    played = Counter(_player(g, color) for g in games.values() for color in ("white", "black"))
    for witness in witnesses:
        perfs = client.get(f"/api/user/{witness.name}").json()["perfs"]
        if (rated := sum(perf["games"] for perf in perfs.values())) != played[witness.name]:
            yield f"{witness.name}: {rated} rated of {played[witness.name]}"


def _player(game, color):
    return game["players"][color]["user"]["name"]


def _rows(client, path):
    response = client.get(path, headers={"Accept": "application/x-ndjson"}).raise_for_status()
    return [json.loads(line) for line in response.text.splitlines()]
