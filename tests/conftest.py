import os
import signal
import subprocess
import sys

import pytest
import redis
from hypothesis import HealthCheck, settings

from app.main.processes.embedded_redis import embedded_redis
from app.platform.patience import Patience
from app.platform.sql.database import Database
from tests.support.club import Club
from tests.support.nodes import Nodes
from tests.support.postgres import Postgres
from tests.support.redis_servers import RedisServer
from tests.support.servers import ROOT, Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure():
    # Unwind on SIGTERM as on Ctrl-C, so that fixtures stop the servers they started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def _fail_skip_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may skip in CI. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_skip_in_ci((yield))


@pytest.fixture(scope="session")
def bundle():
    """The web app, built again if it is stale, and axe-core."""
    subprocess.run([sys.executable, ROOT / "web" / "bundle.py", "tools"], check=True)


@pytest.fixture(scope="session")
def session_server():
    """The process behind `server`, for fixtures that outlive a test."""
    with Server() as running:
        yield running


@pytest.fixture
def server(session_server):
    """A server shared with other tests: use names of your own, and do not stop it."""
    yield session_server
    session_server.check_output()


@pytest.fixture
def club(server):
    """People who use the shared server."""
    with Club(server) as people:
        yield people
        people.end_tournaments()


@pytest.fixture
def own_server():
    """A fresh server, to kill, freeze or restart."""
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def session_redis_url(tmp_path_factory):
    with embedded_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
def redis_url(session_redis_url):
    """A real Redis with nothing in it."""
    with redis.Redis.from_url(session_redis_url) as client:
        client.flushall()
    return session_redis_url


@pytest.fixture
def own_redis():
    """A Redis to freeze or kill."""
    with RedisServer() as running:
        yield running


@pytest.fixture
async def nodes(tmp_path):
    """Nodes in this process. Name it after the fixture of their Redis, so that they stop first."""
    started = Nodes(tmp_path)
    yield started
    await started.stop()


@pytest.fixture
def usual_timeouts(nodes):
    """For a test in which Redis really is away."""
    nodes.patience = Patience()


@pytest.fixture
def no_outages(nodes):
    nodes.patience.silence_ms = 3_600_000


@pytest.fixture(scope="session")
def postgres():
    """A real PostgreSQL, shared with other tests: leave it running."""
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database, of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/records.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def database(database_url):
    opened = Database(database_url, timeout_s=30)
    await opened.open()
    yield opened
    await opened.close()


@pytest.fixture(scope="session")
def shared_data():
    """Real tournaments to compare with. They are not ours to ship."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the reference data is not in ../shared/data, beside the checkout")
    return folder
