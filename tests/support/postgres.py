"""A real PostgreSQL of our own, on a free loopback port."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from unittest import mock

import psutil

from app.platform.programs import find_or_install
from tests.support.ports import reserved_port
from tests.support.servers import wait_until


def _programs(scratch):
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    if not found:
        # Root's own cache is out of reach of the user that PostgreSQL will run as.
        cache = {"XDG_CACHE_HOME": str(scratch)} if os.geteuid() == 0 else {}
        with mock.patch.dict(os.environ, cache):
            found = find_or_install("initdb", "postgresql")
    return Path(found).resolve().parent


class Postgres:
    """`with Postgres() as postgres:` starts it, and leaves no process or file behind."""

    def __enter__(self):
        self._process = None
        self._as_user = {}
        with ExitStack() as stack:
            self._folder = Path(tempfile.mkdtemp(prefix="flambeau-postgres-"))
            stack.callback(shutil.rmtree, self._folder)
            self.port = stack.enter_context(reserved_port())
            stack.callback(self.stop)
            self._programs = _programs(self._folder)
            if os.geteuid() == 0:
                self._give_up_root()
            options = "-D data -U flambeau -A trust -E UTF8 --locale C --no-sync"
            done = self._run("initdb", *options.split())
            assert done.returncode == 0, done.stderr
            self.start()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def start(self):
        options = f"-D data -h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync=off"
        log = self._folder / "log"
        with log.open("a") as output:
            self._process = subprocess.Popen(
                [self._programs / "postgres", *options.split()],
                cwd=self._folder,
                stdout=output,
                stderr=output,
                **self._as_user,
            )

        def is_ready():
            assert self._process.poll() is None, log.read_text()
            return self._sql("SELECT 1").returncode == 0

        wait_until(is_ready, "PostgreSQL to start")

    def stop(self):
        """As in a crash: connections are cut, and the next start recovers."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait()
            self._process = None

    @contextmanager
    def frozen(self):
        """Connections stay open, and nothing answers."""
        pids = [self._process.pid]
        try:
            # The parent first, so that no backend starts after the list is made.
            _signal(pids, signal.SIGSTOP)
            pids += [child.pid for child in psutil.Process(self._process.pid).children()]
            _signal(pids, signal.SIGSTOP)
            yield
        finally:
            _signal(pids, signal.SIGCONT)

    def new_database(self, options=""):
        """The URL of an empty database."""
        name = f"test_{uuid.uuid4().hex}"
        done = self._sql(f"CREATE DATABASE {name} {options}")
        assert done.returncode == 0, done.stderr
        return self._url(name)

    def psql(self, url, statement):
        done = self._run("psql", "-XAtc", statement, url)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    @property
    def data_dir(self):
        return self._folder / "data"

    def _give_up_root(self):
        # PostgreSQL refuses to run as root.
        nobody = pwd.getpwnam("nobody")
        self._as_user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)

    def _url(self, database):
        return f"postgresql://flambeau@127.0.0.1:{self.port}/{database}"

    def _sql(self, statement):
        return self._run("psql", "-XAtc", statement, self._url("postgres"))

    def _run(self, program, *words):
        return subprocess.run(
            [self._programs / program, *words],
            cwd=self._folder,
            capture_output=True,
            text=True,
            **self._as_user,
        )


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)
