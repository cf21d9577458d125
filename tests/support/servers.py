"""Real Flambeau servers for tests, on loopback, as processes that can be killed and frozen."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import redis

from app.main.cli.user import with_accounts
from app.main.processes.folder import try_lock
from app.main.processes.redis_files import RedisFiles
from app.platform.identity.user import NewUser
from app.platform.redis import keys

ROOT = Path(__file__).parents[2]
FLAMBEAU = (sys.executable, "-m", "app")
PATIENCE_SECONDS = 60
METRICS_TOKEN = "the-tests-scrape-token"


def wait_until(condition, what, seconds=PATIENCE_SECONDS):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}"
        time.sleep(0.02)
    return value


def is_live(server, tournament):
    """Whether the tournament has yet to be archived."""
    with redis.Redis.from_url(server.redis_url) as client:
        return client.zscore(keys.LIVE, tournament) is not None


def environment(extra=None):
    """Ours, without the settings of a server that the developer may be running."""
    ours = {name: value for name, value in os.environ.items() if not name.startswith("FLAMBEAU_")}
    # Without cached bytecode, every server that a test starts compiles all of its source again.
    ours.pop("PYTHONDONTWRITEBYTECODE", None)
    return ours | (extra or {})


def flambeau(*words, env=None):
    """Runs a command to its end, and checks that it printed no traceback."""
    done = subprocess.run(
        [*FLAMBEAU, *map(str, words)],
        cwd=ROOT,
        env=environment(env),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


class Server:
    """`with Server("--workers", 2) as server:` starts it, and leaves no process or file behind.

    `command` may be "demo". `data_dir` is for sharing or choosing a folder, which is then kept.
    `program` and `cwd` are for another installation. Methods block: from a test whose clients
    must go on meanwhile, call them through `asyncio.to_thread`.
    """

    def __init__(
        self, *flags, env=None, data_dir=None, port=0, command="serve", program=FLAMBEAU, cwd=ROOT
    ):
        self.flags = [str(flag) for flag in flags]
        self.env = {"FLAMBEAU_METRICS_TOKEN": METRICS_TOKEN} | (env or {})
        self.port = port
        self.process = None
        self._command = [*program, command]
        self._cwd = cwd
        self._scratch = Path(tempfile.mkdtemp(prefix="flambeau-test-")).resolve()
        self.data_dir = Path(data_dir or self._scratch / "data")
        self._log = self._scratch / "output"
        self._log.touch()
        self._checked = 0

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def ws_url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    @property
    def output(self):
        """All that it has printed, over every start."""
        return self._log.read_text(errors="replace")

    @property
    def redis_pid(self):
        return RedisFiles(self.data_dir).pid()

    @property
    def redis_url(self):
        if "--redis-url" in self.flags:
            return self.flags[self.flags.index("--redis-url") + 1]
        return RedisFiles(self.data_dir).url()

    @property
    def worker_pids(self):
        listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,pgid=,args="], text=True)
        rows = [
            line.split(None, 2)
            for line in listing.splitlines()
            if "app.main.processes.worker" in line
        ]
        return {int(pid) for pid, group, _ in rows if int(group) == self.process.pid}

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        """Returns once it serves. The first start takes a free port, and later ones keep it."""
        assert not self.is_running
        earlier = len(self.output)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._command, f"--port={self.port}", f"--data-dir={self.data_dir}", *self.flags],
                cwd=self._cwd,
                env=environment({"PYTHONUNBUFFERED": "1"} | self.env),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

        def announced():
            assert self.is_running, f"The server did not start:\n{self.output[earlier:]}"
            return re.search(r"http://(?:127\.0\.0\.1|\[::1\]):(\d+)\s", self.output[earlier:])

        self.port = int(wait_until(announced, "the server to start")[1])
        return self

    def stop(self):
        """SIGTERM. Gives the exit status."""
        self.process.terminate()
        self.thaw()
        return self.process.wait(PATIENCE_SECONDS)

    def kill(self, *, redis=False):
        """`kill -9` of the server alone, which orphans its Redis, or of both."""
        self.process.kill()
        self.process.wait()
        if redis:
            self.kill_redis()

    def kill_redis(self):
        os.kill(self.redis_pid, signal.SIGKILL)

    def restart(self):
        """Starts it again on the same port and folder, after a clean stop if it still runs."""
        if self.is_running:
            self.stop()
        return self.start()

    def freeze(self):
        """SIGSTOP to the server and its workers. Redis goes on."""
        self.signal_group(signal.SIGSTOP)

    def thaw(self):
        self.signal_group(signal.SIGCONT)

    def signal_group(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def add_users(self, *names, bot=False, admin=False, arbiter=False, rating=None):
        """Makes accounts, and gives each name's token."""
        return self.enrol(
            [NewUser(name, bot=bot, admin=admin, arbiter=arbiter, rating=rating) for name in names]
        )

    def enrol(self, users):
        """What `flambeau user add` does, without the seconds that a process takes to start."""
        own_file = f"sqlite:///{quote(str(self.data_dir))}/flambeau.db"
        url = self.env.get("FLAMBEAU_DATABASE_URL", own_file)
        if "--database-url" in self.flags:
            url = self.flags[self.flags.index("--database-url") + 1]
        # In a thread, because the caller may have an event loop running.
        with ThreadPoolExecutor(1) as thread:
            made = thread.submit(with_accounts, self.data_dir, url, lambda a: a.enrol(users))
        return {account.user.name: account.token for account in made.result()}

    def check_output(self):
        """Fails if a traceback was printed since the last check."""
        output = self.output
        fresh, self._checked = output[self._checked :], len(output)
        assert "Traceback" not in fresh, f"The server printed a traceback:\n{fresh}"

    def close(self):
        try:
            if self.is_running:
                self.stop()
        finally:
            if self.is_running:
                self.signal_group(signal.SIGKILL)
                self.process.wait()
            self._kill_orphaned_redis()
            try:
                self.check_output()
            finally:
                shutil.rmtree(self._scratch, ignore_errors=True)

    def _kill_orphaned_redis(self):
        files = RedisFiles(self.data_dir)
        if not files.lock.exists():
            return
        with (self.data_dir / "server.lock").open("a") as folder, files.lock.open("a") as redis:
            if try_lock(folder) and not try_lock(redis):
                with suppress(ProcessLookupError):
                    self.kill_redis()
                wait_until(lambda: try_lock(redis), "the orphaned Redis to end")
                files.remove_link()
