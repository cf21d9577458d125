import asyncio
from types import SimpleNamespace

import pytest

from app.platform.errors import Unavailable
from app.platform.sql.lookup import Lookup


@pytest.fixture
def reads():
    """Each read that has begun, as its keys and the future that lets it end."""
    return asyncio.Queue()


@pytest.fixture
def ask(reads):
    async def read(work):
        found, end = work(None), asyncio.Future()
        reads.put_nowait((list(found), end))
        await end
        return found

    lookup = Lookup(SimpleNamespace(read=read), lambda _, keys: {k: k.upper() for k in keys})
    return lambda *keys: [asyncio.create_task(lookup.get(key)) for key in keys]


async def test_keys_asked_for_during_a_read_share_the_next_even_if_one_asker_leaves(ask, reads):
    [first] = ask("a")
    _, end = await reads.get()
    leaver, *others = ask("b", "b", "a")
    end.set_result(None)
    keys, end = await reads.get()
    leaver.cancel()
    end.set_result(None)
    assert keys == ["b", "a"]
    assert await asyncio.gather(first, *others) == ["A", "B", "A"]


async def test_a_failed_read_fails_those_behind_it_and_no_later_one(ask, reads):
    asks = ask("a")
    _, end = await reads.get()
    asks += ask("b")
    end.set_exception(Unavailable())
    outcomes = await asyncio.gather(*asks, return_exceptions=True)
    assert list(map(type, outcomes)) == [Unavailable] * 2

    [later] = ask("c")
    (await reads.get())[1].set_result(None)
    assert await later == "C"
