"""Real outside Redis servers on free loopback ports, to kill and freeze: one, or a cluster."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from app.main.processes.embedded_redis import redis_program
from tests.support.ports import reserved_port
from tests.support.servers import wait_until


class RedisServer:
    """Durable unless `options` say otherwise. It leaves no process or file behind."""

    def __init__(self, **options):
        self.process = None
        usual = {"bind": "127.0.0.1", "appendonly": "yes", "appendfsync": "always", "save": ""}
        self._options = usual | options

    def __enter__(self):
        with ExitStack() as stack:
            self._folder = Path(tempfile.mkdtemp(prefix="flambeau-redis-"))
            stack.callback(shutil.rmtree, self._folder)
            self.port = self._options["port"] = stack.enter_context(reserved_port())
            self.url = f"redis://127.0.0.1:{self.port}"
            self.client = redis.Redis.from_url(
                self.url, decode_responses=True, protocol=2, retry=None
            )
            stack.callback(self.client.close)
            stack.callback(self.kill)
            self.start()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def start(self):
        words = [
            word
            for name, value in self._options.items()
            for word in (f"--{name.replace('_', '-')}", str(value))
        ]
        log = self._folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                [redis_program(), *words],
                cwd=self._folder,
                env=os.environ | {"LC_ALL": "C"},
                stdout=output,
                stderr=output,
            )

        def answers():
            assert self.process.poll() is None, log.read_text()
            with suppress(redis.RedisError):
                return self.client.ping()

        wait_until(answers, "Redis to start")

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


class RedisCluster:
    """Three primaries, with a third of the slots each."""

    def __enter__(self):
        with ExitStack() as stack:
            self.shards, buses = [], []
            for _ in range(3):
                buses.append(stack.enter_context(reserved_port()))
                shard = RedisServer(
                    cluster_enabled="yes",
                    cluster_port=buses[-1],
                    cluster_require_full_coverage="no",
                )
                self.shards.append(stack.enter_context(shard))
            for number, shard in enumerate(self.shards):
                slots = [s for s in range(REDIS_CLUSTER_HASH_SLOTS) if _shard_of(s) == number]
                shard.client.execute_command("CLUSTER", "ADDSLOTSRANGE", slots[0], slots[-1])
                shard.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
            for shard in self.shards:
                for other, bus in zip(self.shards, buses, strict=True):
                    if other is not shard:
                        shard.client.execute_command(
                            "CLUSTER", "MEET", "127.0.0.1", other.port, bus
                        )
            wait_until(self.is_whole, "the cluster to form")
            self.url = self.shards[0].url
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def is_whole(self):
        states = [str(shard.client.execute_command("CLUSTER", "INFO")) for shard in self.shards]
        return all("state:ok" in state and "slots_ok:16384" in state for state in states)

    def holder(self, key):
        return self.shards[_shard_of(key_slot(key.encode()))]


def _shard_of(slot):
    return slot * 3 // REDIS_CLUSTER_HASH_SLOTS


class LossyRelay:
    """Stands between a server and its Redis, on loopback, and can lose Redis's answers."""

    def __init__(self, redis_url):
        self._redis = ("127.0.0.1", urlsplit(redis_url).port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"redis://127.0.0.1:{self._listener.getsockname()[1]}"
        self._marker = None

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    @contextmanager
    def losing_answers_to(self, marker):
        self._marker = marker
        try:
            yield
        finally:
            self._marker = None

    def _accept(self):
        with suppress(OSError):
            while True:
                near, far = self._listener.accept()[0], socket.create_connection(self._redis)
                for ends in ((near, far, True), (far, near, False)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, to_redis):
        with suppress(OSError), source:
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(1 << 16):
                if to_redis and self._marker and self._marker in data:
                    source.shutdown(socket.SHUT_RDWR)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
