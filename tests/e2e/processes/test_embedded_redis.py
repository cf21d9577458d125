import os
import signal

import pytest
from redis import Redis

from app.main.processes.embedded_redis import embedded_redis
from app.main.processes.redis_files import RedisFiles
from arena.errors import Refused
from tests.support.servers import wait_until


def store_a_move(folder):
    with embedded_redis(folder) as url, Redis.from_url(url) as redis:
        redis.rpush("moves", "e2e4")


def append_only_file(folder):
    [path] = folder.glob("redis/appendonlydir/*.incr.aof")
    return path


def test_it_syncs_every_write_evicts_nothing_and_opens_no_port(redis_url):
    wanted = {
        "appendonly": "yes",
        "appendfsync": "always",
        "maxmemory-policy": "noeviction",
        "port": "0",
    }
    with Redis.from_url(redis_url, decode_responses=True) as redis:
        assert redis.config_get(*wanted) == wanted


@pytest.mark.parametrize("name", ["échecs? 100% #1", "long" * 40])
def test_data_outlives_a_stop_whatever_the_folder_is_called(tmp_path, name):
    store_a_move(tmp_path / name)
    with embedded_redis(tmp_path / name) as url, Redis.from_url(url) as redis:
        assert redis.lrange("moves", 0, -1) == [b"e2e4"]
        pid = redis.info()["process_id"]
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_a_killed_redis_comes_back_with_its_data_each_time(tmp_path):
    files = RedisFiles(tmp_path)
    with embedded_redis(tmp_path) as url:
        for moves in (1, 2, 3):
            with Redis.from_url(url) as redis:
                assert redis.rpush("moves", "e2e4") == moves
            killed = files.pid()
            os.kill(killed, signal.SIGKILL)
            wait_until(
                lambda killed=killed: files.pid() != killed and files.ask("PING") == b"+PONG\r\n",
                "a new Redis",
            )


@pytest.mark.parametrize(
    "tail",
    [
        b"*3\r\n$5\r\nrpush\r\n$5\r\nmo",
        b"*1\r\n$5\r\nMULTI\r\n*3\r\n$5\r\nrpush\r\n$5\r\nmoves\r\n$4\r\nh7h5\r\n",
        b"\0" * 70_000,
        b"*3\r\n$5\r\nrpu" + b"\0" * 4096,
    ],
    ids=["half a command", "half a script", "zeros", "half a command then zeros"],
)
def test_a_torn_last_write_is_dropped_and_later_writes_are_kept(tmp_path, tail):
    store_a_move(tmp_path)
    with append_only_file(tmp_path).open("ab") as file:
        file.write(tail)
    store_a_move(tmp_path)
    with embedded_redis(tmp_path) as url, Redis.from_url(url) as redis:
        assert redis.lrange("moves", 0, -1) == [b"e2e4", b"e2e4"]


def test_a_damaged_file_is_refused_and_left_as_it_is(tmp_path):
    store_a_move(tmp_path)
    path = append_only_file(tmp_path)
    damaged = path.read_bytes().replace(b"*3", b"?3")
    path.write_bytes(damaged)
    with pytest.raises(Refused, match="Bad file format"), embedded_redis(tmp_path):
        pass
    assert path.read_bytes() == damaged
