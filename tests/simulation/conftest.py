import pytest

from app.engine.cluster import heartbeat as heartbeat
from app.engine.log import logs
from app.platform.redis import connections
from tests.support.nodes import Nodes
from tests.support.redis_servers import RedisServer


@pytest.fixture(autouse=True)
def patience():
    """A node does not take a slow machine for a Redis that is away."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(connections, "_TIMEOUT_S", 30)
        patch.setattr(logs, "_RETRY_FOR_S", 30)
        patch.setattr(heartbeat, "_PATIENCE_S", 30)
        yield patch


@pytest.fixture
def usual_timeouts(patience):
    """For a test in which Redis really is away."""
    patience.undo()


@pytest.fixture
def no_outages():
    """No silence is long enough to be an outage, until `no_outages.undo()`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(heartbeat, "SILENCE_MS", 3_600_000)
        yield patch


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
