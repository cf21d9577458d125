"""python -m tests.storage.formats.make NAME: stores what this release writes, in the folder NAME.

Every later release must open it. Once a fixture has been released, never make it again: a release
that stores something new adds one under another name.
"""

import asyncio
import gzip
import importlib
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import msgspec

from app.main.backup import live
from app.platform.redis import keys
from app.platform.redis.store import Store
from tests.storage.formats.answers import answer
from tests.storage.formats.scenes import SCENES
from tests.support.club import Club, Person
from tests.support.redis_servers import RedisServer
from tests.support.servers import Server, flambeau, wait_until


class Cast(Club):
    """Makes few accounts, and notes the games that scenes leave in play."""

    def __init__(self, server):
        super().__init__(server)
        self.in_play = []
        self._accounts, self._made = [], 0

    def arbiter(self):
        return self._named("Arbiter", arbiter=True)

    def admin(self):
        return self._named("Admin", admin=True)

    def _named(self, role, **options):
        self._made += 1
        [account] = self.server.add_users(f"{role}{self._made}", **options).items()
        return Person(self.server, self, *account)

    def person(self):
        if not self._accounts:
            self._made += 10
            names = [f"Player{number}" for number in range(self._made - 9, self._made + 1)]
            self._accounts += self.server.add_users(*names).items()
        return Person(self.server, self, *self._accounts.pop(0))


def make(folder):
    for more in sorted(Path(__file__).parent.glob("scenes_*.py")):
        importlib.import_module(f"{__package__}.{more.stem}")
    with RedisServer() as redis, Server("--redis-url", redis.url) as server:
        with Cast(server) as club:
            paths = [path for play in SCENES for path in play(club)]
            _cause_an_outage(redis, club)
            # A page's `version` counts the roster's changes since the server started.
            server.restart()
            visitor = club.visitor()
            answers = {path: answer(visitor.http, path) for path in paths}
            server.stop()
        backup = server.data_dir / "backup"
        done = flambeau("backup", backup, "--data-dir", server.data_dir, "--redis-url", redis.url)
        assert done.returncode == 0, done.stderr
        with closing(sqlite3.connect(server.data_dir / "flambeau.db")) as database:
            files = {
                "database.sql": "\n".join(database.iterdump()),
                "redis.jsonl": "\n".join(asyncio.run(_dump(redis.url))),
                "backup.jsonl": gzip.decompress(backup.read_bytes()).decode().rstrip(),
                "expected.json": json.dumps({"inPlay": club.in_play, "answers": answers}, indent=1),
            }
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text + "\n", encoding="utf-8")
    print(f"Stored {folder}")


def _cause_an_outage(redis, club):
    """So that credits and extensions are among the events."""
    health, game = club.visitor().http, club.in_play[0]["game"]
    with redis.frozen():
        wait_until(lambda: not health.get("/health").is_success, "the outage")

    def tags(log_id):
        return {entry.split()[0] for entry in redis.client.lrange(keys.log(log_id), 0, -1)}

    wait_until(lambda: "credit" in tags(game) and "extend" in tags(game[:8]), "the credit")


async def _dump(redis_url):
    store = Store(redis_url)
    found = [await live.read_key(store, key) for key in {k async for k in live.all_keys(store)}]
    await store.close()
    return sorted(msgspec.json.encode(key).decode() for key in found if key)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    make(Path(__file__).parent / sys.argv[1])
