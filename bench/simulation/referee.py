"""Sees every write to Redis and every event that a node tells, and says what must never happen."""

import logging
from collections import Counter, defaultdict

from sqlalchemy import select

from app.engine.archive.games import load_games
from app.engine.log import codec
from app.engine.log.replica import mark_of
from app.platform.sql.tables import archived_logs, ratings
from arena.game.events import Credited, GameEnded, GameResult, Moved, Status
from arena.game.game import Game
from arena.tournament.events import Decision, Paired, Rerated
from arena.tournament.tournament import Tournament
from bench.chaos.audit import FAIR_OVERCHARGE_MS
from bench.simulation.players import plan

_EXPECTED_REFUSALS = ("gameOver", "drawTooSoon")
#: A lost tail takes back what a player has seen, and they may act on it once more.
_AFTER_A_LOSS = ("notYourTurn", "wrongPly", "noSuchGame", "notYourGame", "reload", "drawTooEarly")
_TOO_LATE = (Status.OUT_OF_TIME, Status.NO_START, Status.ABORTED)
#: The manual's: a gap of up to a second is not given back.
_UNCREDITED_MS = 1_000
#: With no fault for so long, whatever was due before then has been decided.
_CALM_S = 15


class Referee(logging.Handler):
    def __init__(self, world):
        super().__init__(logging.ERROR)
        self._world = world
        self.violations = []
        #: The node whose command Redis is running.
        self.writer = None
        self.has_lost_tail = False
        self.games = self.moves = 0
        #: All that Redis has ever held: the log, the place, the mark before it and its own.
        self._stored = set()
        self._entries, self._folds, self._playing = defaultdict(list), {}, {}
        self._thought_ms = Counter()
        #: When each turn began, and the logs of which a failover has lost something.
        self._turn_began_s, self._damaged = {}, set()
        self._copies = []
        #: When each log last grew.
        self._grown_s = {}

    def complain(self, what):
        self.violations.append(f"at {self._world.loop.now:.3f} s: {what}")
        self._world.stop()

    def emit(self, record):
        if not (self.has_lost_tail and record.msg.startswith("Redis has lost events")):
            self.complain(self.format(record))

    # What Redis stores.

    def note_push(self, key, entry):
        id = _id_of(key)
        entries, event = self._entries[id], codec.decode(entry)
        before = mark_of(entries[-1]) if entries else ""
        self._stored.add((id, len(entries), before, mark_of(entry)))
        if entry in entries and not isinstance(event, Rerated) and '"at_ms"' in entry:
            self.complain(f"{id} holds twice: {entry}")
        if isinstance(event, Decision):
            self._check_decision(id, key, event)
        elif isinstance(game := self._folds.get(id), Game):
            self._check_game_event(game, event)
        self._fold(id, entry, event)

    def _fold(self, id, entry, event):
        self._entries[id].append(entry)
        self._grown_s[id] = self._world.loop.now
        if id not in self._folds:
            self._folds[id] = Game(event) if len(id) > 8 else codec.open_host(entry)
        else:
            self._folds[id].apply(event)
        if isinstance(self._folds[id], Game) and (
            isinstance(event, Moved) or event is self._folds[id].created
        ):
            self._turn_began_s[id] = self._world.loop.now
        if isinstance(event, Paired):
            for game in (pairing.game for pairing in event.pairings):
                self._playing |= dict.fromkeys((game.white.name, game.black.name), game.id)
        elif isinstance(event, GameResult):
            self._playing = {name: id for name, id in self._playing.items() if id != event.game}

    def _check_decision(self, id, key, event):
        lease = self._world.redis.get(key.removesuffix("log") + "lease") or ""
        if not lease.endswith(f"@{self.writer.name}"):
            self.complain(f"{self.writer.name} decided for {id} without its lease: {event}")
        for pairing in event.pairings if isinstance(event, Paired) else ():
            self.games += 1
            for name in (pairing.game.white.name, pairing.game.black.name):
                if name in self._playing:
                    self.complain(f"{name} is in {self._playing[name]} and {pairing.game.id}")

    def check_wakes(self, last_mishap_s):
        """An event that sleeps too long would still end in time for the audit."""
        since_s = self._world.loop.now - _CALM_S
        if last_mishap_s >= since_s or self._world.gaps_since(since_s):
            return
        since_ms = self._world.redis_clock_us() // 1000 - 1000 * _CALM_S
        for id, host in self._folds.items():
            if self._grown_s[id] < since_s and _awaits_its_director(host, since_ms):
                self.complain(f"{id} has not woken")

    def _check_game_event(self, game, event):
        id, (moves, ending) = game.created.id, plan(game.created.id)
        if game.ended:
            self.complain(f"{id} goes on after its end: {event}")
        elif isinstance(event, Moved):
            self.moves += 1
            if moves[game.ply : game.ply + 1] != [event.uci]:
                self.complain(f"{id} has {event.uci} after {game.moves}")
            elif game.ply >= 2:
                self._check_charge(game, game.clocks_ms[-2] - event.clock_ms)
        elif isinstance(event, Credited):
            since_ms = event.until_ms - event.credit_ms
            earlier = [e for e in map(codec.decode, self._entries[id]) if isinstance(e, Credited)]
            if since_ms < game.last_move_ms or any(
                since_ms < e.until_ms and e.until_ms - e.credit_ms < event.until_ms for e in earlier
            ):
                self.complain(f"{id} is credited twice for the same time: {event}")
        elif isinstance(event, GameEnded):
            has_walked_away = (game.ply, ending) == (len(moves), "walk away")
            if event.status in _TOO_LATE and not has_walked_away:
                self.complain(f"a fault has cost {id} its result: {event}")

    def _check_charge(self, game, charged_ms):
        id = game.created.id
        extra_ms = charged_ms - self._thought_ms[id, game.ply]
        gaps = self._world.gaps_since(self._turn_began_s[id])
        if extra_ms > max(FAIR_OVERCHARGE_MS, _UNCREDITED_MS * (gaps + 1)):
            self.complain(
                f"{id} ply {game.ply + 1} is charged {extra_ms:.0f} ms beyond its thought"
            )

    def note_failover(self, data):
        """Only what the replica had not received is lost."""
        before, self.has_lost_tail = self._entries, True
        began_s = dict(self._turn_began_s)
        self._entries, self._folds, self._playing = defaultdict(list), {}, {}
        for key, entries in data.items():
            if isinstance(entries, list):
                id = _id_of(key)
                for entry in entries:
                    self._fold(id, entry, codec.decode(entry))
        self._playing = {
            player.name: record.created.id
            for host in self._folds.values()
            for record in getattr(host, "in_play", {}).values()
            for player in (record.created.white, record.created.black)
        }
        damaged = {id for id, entries in before.items() if self._entries.get(id) != entries}
        self._damaged |= damaged
        self._turn_began_s = began_s | dict.fromkeys(damaged, 0)

    # What nodes tell, and players hear.

    def watch(self, live):
        """Nobody is told of an event that Redis has not stored, just there."""
        mark = live.mark

        def told(live, event):
            nonlocal mark
            before, mark = mark, mark_of(codec.encode(event))
            if (live.id, live.state.length - 1, before, mark) not in self._stored:
                self.complain(f"{live.id} is told of what is not stored: {event}")

        live.listeners = (told, *live.listeners)
        self._copies.append(live)

    def note_thought(self, game, ply, seconds):
        self._thought_ms[game, ply] += 1000 * seconds

    def note_refusal(self, name, game, refusal):
        code = refusal.code.partition(".")[0]
        if code not in _EXPECTED_REFUSALS and not (code in _AFTER_A_LOSS and game in self._damaged):
            self.complain(f"{name} is refused in {game}: {refusal}")

    # At the end.

    def audit(self, connection):
        games = {id: fold for id, fold in self._folds.items() if isinstance(fold, Game)}
        hosts = {id: fold for id, fold in self._folds.items() if id not in games}
        archived = set(connection.scalars(select(archived_logs.c.id)))
        for id, host in hosts.items():
            if not (host.is_settled and id in archived):
                self.complain(f"{id} has not ended, or is not archived")
        for live in self._copies:
            if not isinstance(host := hosts.get(live.id), Tournament):
                continue
            # A mark alone is not enough: after a failover, an entry may come again further on.
            entries = self._entries[live.id]
            is_whole = (live.state.length, live.mark) == (len(entries), mark_of(entries[-1]))
            if is_whole and _standings(live.state) != _standings(host):
                self.complain(f"a node's standings of {live.id} differ from a recount")
        stored, rated = load_games(connection, sorted({*games, *self._damaged})), Counter()
        for id, game in games.items():
            if id not in self._damaged:
                if id not in stored or stored[id].log != codec.pack(self._entries[id]):
                    self.complain(f"the archive lacks {id}, or differs from Redis")
                elif game.is_rated != (stored[id].white.diff is not None):
                    self.complain(f"{id} should {'' if game.is_rated else 'not '}be rated")
        for id, kept in stored.items():
            game = Game.replay(map(codec.decode, codec.unpack(kept.log)))
            if not game.ended:
                self.complain(f"the archive has {id} without its end")
            if kept.white.diff is not None:
                rated.update((game.created.white.name, game.created.black.name))
        counted = Counter()
        for row in connection.execute(select(ratings)):
            counted[row.user_id] += row.games
        if counted != rated:
            self.complain(f"ratings count {counted}, and the games are {rated}")


def _awaits_its_director(host, now_ms):
    if isinstance(host, Game) or host.finished:
        return False
    if isinstance(host, Tournament):
        return host.started_ms is None and (host.start_called or host.settings.starts_ms < now_ms)
    return not host.in_play and (host.answer or host.expires_ms < now_ms)


def _standings(tournament):
    return [(name, tournament.score(name)) for name in tournament.ranked()]


def _id_of(key):
    """Of the log with this key."""
    return key.rpartition(":game:")[2] if ":game:" in key else key.split("{")[1].split("}")[0]
