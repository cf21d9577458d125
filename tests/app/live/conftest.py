import pytest

from tests.app.live.nodes import Nodes
from tests.redis_servers import RedisServer


@pytest.fixture
def own_redis():
    with RedisServer() as running:
        yield running


@pytest.fixture
async def nodes(tmp_path):
    """Name it after the fixture of the Redis that it uses, so that it stops first."""
    started = Nodes(tmp_path)
    yield started
    await started.stop()
