import asyncio

import pytest

from app.platform.errors import Unavailable
from app.platform.patience import Patience
from app.platform.redis.connections import AT_ONCE
from app.platform.redis.store import Store


@pytest.fixture
async def store(request, own_redis):
    opened = Store(own_redis.url, Patience(command_s=getattr(request, "param", 30)))
    await opened.open()
    yield opened
    await opened.close()


async def echoes(store):
    words = [str(number) for number in range(3 * AT_ONCE)]
    return await asyncio.gather(*(store.call(store.redis.echo(word)) for word in words)) == words


async def test_commands_share_a_bounded_number_of_connections(store):
    assert await echoes(store)
    assert len(await store.redis.client_list()) <= AT_ONCE + 1


@pytest.mark.parametrize("store", [2], indirect=True)
async def test_the_answer_to_an_abandoned_command_goes_to_nobody_else(store, own_redis):
    with own_redis.frozen():
        cancelled = asyncio.create_task(store.call(store.redis.echo("cancelled")))
        await asyncio.sleep(0.05)
        cancelled.cancel()
        with pytest.raises(Unavailable):
            await store.call(store.redis.echo("timed out"))
    assert await echoes(store)


async def test_connections_that_redis_has_closed_are_opened_again_unnoticed(store, own_redis):
    assert await echoes(store)
    own_redis.client.client_kill_filter(_type="normal", skipme=True)
    assert await echoes(store)
