"""Run `python -m bench.history`. It fails if a page costs over twice as much on the large site.

Each site has a real server. The two are asked in turn over HTTP, and their medians are compared.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from statistics import median

import httpx

from app.platform.sql.database import Database
from arena.tournament.ids import game_id
from bench.history import site
from tests.support.postgres import Postgres
from tests.support.servers import Server

TARGET = 2.0
_WARM_UP, _TIMES = 6, 15
_DATABASES = ("sqlite", "postgresql")


def pages(count: int) -> Iterator[tuple[str, str, str]]:
    """Who asks, the path, and any body. Each has as much to say on a site of either size."""
    middle = site.tournament_id(count // 2)
    for reader in ("visitor", "Active"):
        yield reader, "/api/tournament", ""
    yield "visitor", "/api/trophies", ""
    yield "visitor", "/api/team/club/tournaments", ""
    for part in ("tournaments", "arena", "swiss"):
        yield "visitor", f"/api/team/busy/{part}?max=10", ""
    yield "visitor", f"/game/export/{game_id(middle, 7)}", ""
    spread = (site.tournament_id(n * count // site.CLUB_EVENTS) for n in range(site.CLUB_EVENTS))
    yield "visitor", "/api/games/export/_ids", ",".join(game_id(id, 7) for id in spread)
    yield "Regular", "/api/user/Active", ""
    yield "Regular", "/api/games/user/Active?max=10", ""
    until_ms = site.FIRST_MS + count // 2 * site.APART_MS
    for name in ("Regular", "Active"):
        for part in ("", "/current-game", "/tournament/created?nb=10", "/tournament/played?nb=10"):
            yield "visitor", f"/api/user/{name}{part}", ""
        for query in ("", "&sort=dateAsc", "&color=black", f"&until={until_ms}"):
            yield "visitor", f"/api/games/user/{name}?max=10{query}", ""
    for query in ("vs=Regular", "perfType=classical", "perfType=bullet", "rated=false"):
        yield "visitor", f"/api/games/user/Active?max=10&{query}", ""


def generate(url: str, count: int) -> dict[str, str]:
    """Gives the tokens of those who will ask."""

    async def run() -> dict[str, str]:
        database = Database(url, timeout_s=3_600)
        await database.open()
        await database.write(partial(site.fill, count=count))
        tokens = await database.write(site.make_tokens)
        await database.close()
        return tokens

    return asyncio.run(run())


def measure(clients: list[httpx.Client], tokens: list[dict[str, str]], sizes: list[int]) -> float:
    """Prints each page's costs, and gives the worst ratio."""
    worst = 0.0
    for asked in zip(*map(pages, sizes), strict=True):
        costs, items = ([], []), [0, 0]
        for _ in range(_WARM_UP + _TIMES):
            for side, (reader, path, body) in enumerate(asked):
                headers = {"Accept": "application/json"}
                if reader in tokens[side]:
                    headers["Authorization"] = f"Bearer {tokens[side][reader]}"
                method, began = "POST" if body else "GET", time.perf_counter()
                answer = clients[side].request(method, path, content=body, headers=headers)
                costs[side].append(time.perf_counter() - began)
                items[side] = len(answer.raise_for_status().content)
        small, large = (1000 * median(each[_WARM_UP:]) for each in costs)
        worst = max(worst, large / small)
        figures = f"{small:7.2f} {large:7.2f} {large / small:6.2f} {items[0]:7} {items[1]:7}"
        print(f"{figures}  {path}{'' if reader == 'visitor' else f' as {reader}'}", flush=True)
    return worst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000, help="on the large site")
    parser.add_argument("--database", choices=_DATABASES, help="only this one")
    options = parser.parse_args()
    if options.games < 10_000 or options.games % 10_000:
        parser.error("--games must be a multiple of 10,000")
    # With fewer tournaments than this, the small site's pages would not be full.
    sizes = [max(100, options.games // 100 // site.GAMES_EACH), options.games // site.GAMES_EACH]
    with ExitStack() as stack:
        folder, urls = stack.enter_context(tempfile.TemporaryDirectory()), {}
        if options.database != "postgresql":
            urls["sqlite"] = [f"sqlite:///{folder}/{name}.db" for name in ("small", "large")]
        if options.database != "sqlite":
            postgres = stack.enter_context(Postgres())
            urls["postgresql"] = [postgres.new_database() for _ in sizes]
        began = time.monotonic()
        with ProcessPoolExecutor(2) as pool:
            making = {kind: pool.map(generate, pair, sizes) for kind, pair in urls.items()}
            tokens = {kind: list(made) for kind, made in making.items()}
        for url in urls.get("postgresql", ()):
            # As autovacuum would, which must not run while we measure.
            postgres.psql(url, "VACUUM ANALYZE")
        print(f"Generated in {time.monotonic() - began:.0f} s", flush=True)
        worst = max(compare(kind, urls[kind], tokens[kind], sizes) for kind in urls)
    print(f"\nThe worst ratio is {worst:.2f}, and the target at most {TARGET}")
    sys.exit(worst > TARGET)


def compare(kind: str, urls: list[str], tokens: list[dict[str, str]], sizes: list[int]) -> float:
    small, large = (f"{size * site.GAMES_EACH:,} games in {size:,} tournaments" for size in sizes)
    print(f"\n{kind}: {small}, against {large}")
    print("     ms      ms  ratio   bytes   bytes")
    with ExitStack() as stack:
        servers = [stack.enter_context(Server("--database-url", url)) for url in urls]
        clients = [stack.enter_context(httpx.Client(base_url=server.url)) for server in servers]
        return measure(clients, tokens, sizes)


if __name__ == "__main__":
    main()
