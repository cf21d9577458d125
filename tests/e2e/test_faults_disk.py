"""A disk that is really full, and a backup that is killed."""

import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.support.servers import FLAMBEAU, ROOT, Server, environment, flambeau, wait_until

FULL = "is full (No space left on device)"
SIGNALLED_HALFWAY = """
import asyncio, os, sys
from app.main.backup import live
from app.main.cli import main

async def save(*_):
    os.kill(os.getpid(), number)
    await asyncio.Future()

live.save, number = save, int(sys.argv.pop())
main()
"""


class SmallDisk:
    """A few megabytes of memory, mounted where only the programs run through it can see them."""

    def __init__(self, folder, holder):
        self.data_dir = folder / "data"
        entering = ("nsenter", f"-t{holder.pid}", "-U", "-m", "--preserve-credentials")
        self.program = (*entering, "env", "-C", str(ROOT), *FLAMBEAU)
        self.filler = Path(f"/proc/{holder.pid}/root{folder}/filler")

    def fill(self):
        with suppress(OSError), self.filler.open("ab", buffering=0) as file:
            while file.write(bytes(4096)):
                pass

    def run(self, *words):
        command = [*self.program, *words, "--data-dir", self.data_dir]
        return subprocess.run(
            command, env=environment(), capture_output=True, text=True, timeout=60
        )


@pytest.fixture
def disk(tmp_path):
    if not shutil.which("unshare"):
        pytest.skip("a small disk needs Linux's unshare")
    (folder := tmp_path / "disk").mkdir()
    script = 'mount -t tmpfs -o size=8m tmpfs "$0" && echo mounted && read _'
    command = ["unshare", "-rm", "sh", "-c", script, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this user may not make a mount namespace")
        yield SmallDisk(folder, holder)


def test_a_full_disk_is_called_that_at_start_in_the_log_and_by_backup(disk, tmp_path):
    account = {"username": "Ann", "password": "tell nobody"}
    with Server(data_dir=disk.data_dir, program=disk.program) as server:
        assert httpx.post(f"{server.url}/api/account/signup", json=account, timeout=30).is_success
        disk.fill()
        wait_until(lambda: FULL in server.output, "the log to say so")
        assert FULL in disk.run("backup", tmp_path / "club.backup").stderr
        server.stop()
        disk.fill()
        started = disk.run("serve", "--port=0")
        assert started.returncode == 1 and FULL in started.stderr, started.stderr
        # With the server stopped it only reads, and may need no room at all.
        saved = disk.run("backup", tmp_path / "club.backup")
        assert "Saved" in saved.stdout or FULL in saved.stderr, saved.stderr
        disk.filler.unlink()
        server.start()
        assert httpx.post(f"{server.url}/api/account/login", json=account, timeout=30).is_success


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_backup_leaves_the_last_one_and_nothing_else(server, tmp_path, number):
    words = ["backup", tmp_path / "club.backup", "--data-dir", server.data_dir]
    assert flambeau(*words).returncode == 0
    last = words[1].read_bytes()
    command = [sys.executable, "-c", SIGNALLED_HALFWAY, *words, str(number.value)]
    done = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, timeout=60)
    assert done.returncode in (1, -signal.SIGKILL) and b"Traceback" not in done.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {words[1]: last}
