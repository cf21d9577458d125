import asyncio

from app.transport.documents import Shelf
from app.transport.turns import in_slices, requests


class Press:
    def __init__(self):
        self.version, self.runs = 0, 0
        self.started, self.go = asyncio.Event(), asyncio.Event()

    async def build(self):
        self.runs += 1
        made = str(self.version).ljust(100_000)
        self.started.set()
        await self.go.wait()
        return made

    def stamp(self):
        return self.version


async def test_a_crowd_shares_a_build_but_none_begun_before_a_change_that_it_knows():
    shelf, press = Shelf(10**6), Press()

    def crowd():
        return asyncio.gather(*(shelf.get("key", press.build, press.stamp) for _ in range(20)))

    early = crowd()
    await press.started.wait()
    press.version = 1
    late = crowd()
    press.go.set()
    assert {int(body) for body in await early} == {0}
    assert {int(body) for body in await late + await crowd()} == {1}
    assert press.runs == 2


async def test_a_full_shelf_drops_what_was_read_longest_ago():
    shelf, press, runs = Shelf(250_000), Press(), []
    press.go.set()
    for key in "abacab":
        await shelf.get(key, press.build, press.stamp)
        runs.append(press.runs)
    assert runs == [1, 2, 2, 3, 3, 4]


async def test_steps_start_again_when_what_they_read_has_changed():
    versions = [0]

    def steps():
        first = versions[-1]
        if not first:
            asyncio.get_running_loop().call_soon(versions.append, 1)
        while not versions[-1]:
            yield
        return first, versions[-1]

    assert await in_slices(steps, lambda: versions[-1]) == (1, 1)


async def test_other_work_gets_in_among_a_crowd_of_readers():
    turns = []

    async def reader():
        await requests.turn()
        turns.append("reader")
        asyncio.get_running_loop().call_soon(turns.append, "move")

    await asyncio.gather(*(reader() for _ in range(30)))
    assert turns.index("move") <= 10
