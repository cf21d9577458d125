import subprocess
import sys

import pytest

from app.platform.programs import find_or_install
from arena.errors import Refused
from tests.support.servers import ROOT, environment


def script(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def test_the_first_suitable_program_on_the_path_is_taken(tmp_path, monkeypatch):
    old, new = (script(tmp_path / folder / "engine", "") for folder in ("old", "new"))
    monkeypatch.setenv("PATH", f"{old.parent}:{new.parent}")
    assert find_or_install("engine", "engine") == old
    assert find_or_install("engine", "engine", suitable=lambda found: found != old) == new


def test_a_cache_that_cannot_be_written_is_refused_with_what_to_do(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    with pytest.raises(Refused, match=r"No suitable no-such-engine .* Install it yourself"):
        find_or_install("no-such-engine", "engine")


def test_processes_that_find_only_an_old_redis_install_a_new_one_once(tmp_path):
    old = script(tmp_path / "bin" / "redis-server", "echo Redis server v=6.2.14 sha=0:0")
    env = environment({"PATH": str(old.parent), "XDG_CACHE_HOME": str(tmp_path / "cache")})
    code = "from app.main.processes.embedded_redis import redis_program; print(redis_program())"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    racers = [
        subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, env=env, **pipes) for _ in range(3)
    ]
    paths, notices = zip(*(racer.communicate() for racer in racers), strict=True)
    assert [racer.returncode for racer in racers] == [0, 0, 0], notices
    assert "".join(notices).count("Installing redis-server") == 1
    [path] = set(paths)
    assert path.startswith(str(tmp_path / "cache"))
    assert "Redis server" in subprocess.check_output([path.strip(), "--version"], text=True)
