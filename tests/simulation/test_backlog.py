import asyncio
from collections import Counter

from app.engine.play import backlog as backlog
from app.engine.play.backlog import MOST_A_TURN, Backlog
from tests.support.nodes import running_game, until


class Turns:
    """Counts the loop's turns."""

    def __init__(self):
        self.now = 0
        self._count()

    def _count(self):
        self.now += 1
        self._next = asyncio.get_running_loop().call_soon(self._count)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._next.cancel()


async def test_a_backlog_passes_in_order_and_a_share_in_each_turn():
    passed = {}
    gate = Backlog(lambda number: passed.update({number: turns.now}))
    with Turns() as turns:
        for number in range(2 * MOST_A_TURN + 7):
            gate.enter(number)
        await until(lambda: len(passed) == 2 * MOST_A_TURN + 7)
    assert list(passed) == list(range(2 * MOST_A_TURN + 7))
    assert list(Counter(passed.values()).values()) == [MOST_A_TURN, MOST_A_TURN, 7]


async def test_a_steady_flow_never_waits():
    passed = []
    gate = Backlog(passed.append)
    for turn in range(1, 4):
        for number in range(MOST_A_TURN):
            gate.enter(number)
        assert len(passed) == turn * MOST_A_TURN
        await asyncio.sleep(0)


async def test_game_commands_go_through_it(redis_url, nodes, monkeypatch):
    node = await nodes.start(redis_url)
    game, _, _ = await running_game(node, node)
    live = await node.games.get(game)
    monkeypatch.setattr(backlog, "MOST_A_TURN", 1)
    await asyncio.sleep(0)
    decided = []

    def decide(state):
        decided.append(turns.now)
        return ()

    with Turns() as turns:
        now_ms = node.time.now_ms()
        await asyncio.gather(*(node.games.submit(live, now_ms, decide) for _ in range(3)))
    assert len(set(decided)) == 3
