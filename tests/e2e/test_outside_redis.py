"""An outside Redis as operators have it: failed over, with an ACL user, or set up as a cache."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.support.club import Club
from tests.support.redis_servers import RedisServer
from tests.support.servers import Server, flambeau, wait_until


@contextmanager
def address_of(server):
    """As with a name in DNS, a change of `target` leaves open connections where they are."""

    def carry(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def forward(client, _peer, address):
        with socket.create_connection(("127.0.0.1", address.target.port)) as upstream:
            threading.Thread(target=carry, args=(upstream, client), daemon=True).start()
            carry(client, upstream)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), forward) as address:
        address.target, address.daemon_threads = server, True
        address.socket.listen(128)
        threading.Thread(target=address.serve_forever, daemon=True).start()
        try:
            yield address
        finally:
            address.shutdown()


def refusal(url, folder):
    done = flambeau("serve", "--port=0", "--data-dir", folder, "--redis-url", url)
    assert done.returncode == 1 and "serving" not in done.stdout
    return done.stderr


def user_of(redis, *rules):
    redis.client.execute_command("ACL", "SETUSER", "club", "on", ">hunter2", "~*", "+@all", *rules)
    return redis.url.replace("//", "//club:hunter2@")


def test_play_goes_on_after_a_failover_that_leaves_the_old_primary_up():
    with (
        RedisServer(repl_diskless_sync_delay=0) as old,
        RedisServer() as new,
        address_of(old) as address,
    ):
        new.client.replicaof("127.0.0.1", old.port)
        wait_until(lambda: old.client.info().get("slave0", {}).get("state") == "online", "the copy")
        url = f"redis://127.0.0.1:{address.server_address[1]}"
        with Server("--redis-url", url) as server, Club(server) as club:
            game = club.game()
            game.play("e2e4 e7e5")
            old.client.execute_command("FAILOVER")
            health = f"{server.url}/health"
            wait_until(lambda: new.client.info()["role"] == "master", "the failover")
            wait_until(lambda: httpx.get(health, verify=False).is_error, "the outage")
            address.target = new
            wait_until(lambda: httpx.get(health, verify=False).is_success, "the new primary")
            game.play("g1f3 b8c6")
            wait_until(lambda: not old.client.pubsub_channels(), "the subscription to leave")
            wait_until(new.client.pubsub_channels, "the subscription to arrive")


@pytest.mark.parametrize(
    ("options", "setting"),
    [
        ({"maxmemory_policy": "allkeys-lru"}, "maxmemory-policy noeviction"),
        ({"appendonly": "no"}, "appendonly yes"),
    ],
)
@pytest.mark.parametrize("denied", ["-config", "-info"])
def test_a_redis_that_could_lose_games_is_refused_by_its_setting(
    options, setting, denied, tmp_path
):
    with RedisServer(**options) as redis:
        assert f"Set {setting}" in refusal(user_of(redis, "&*", denied), tmp_path)
        assert redis.client.dbsize() == 0


@pytest.mark.parametrize("rules", [["resetchannels"], ["&*", "-publish"], ["&*", "-subscribe"]])
def test_a_user_without_the_channel_is_refused_with_the_rule_that_mends_it(rules, tmp_path):
    with RedisServer() as redis:
        said = refusal(user_of(redis, *rules), tmp_path)
    assert "&flambeau:* +@pubsub" in said and "hunter2" not in said


@pytest.mark.parametrize(
    ("denied", "warning"),
    [("-flushall", "appendfsync is everysec"), ("-@dangerous", "does not tell its appendonly")],
)
def test_a_lesser_risk_is_warned_of_and_the_server_starts(denied, warning):
    with RedisServer(appendfsync="everysec") as redis:
        url = user_of(redis, "resetchannels", "&flambeau:*", denied) + "/1?client_name=club"
        with Server("--redis-url", url) as server:
            assert warning in server.output


@pytest.mark.parametrize(
    ("ending", "named"),
    [
        ("?timeuot=5", "unknown option timeuot"),
        ("?socket_timeout=soon", "socket_timeout"),
        ("?protocol=9", "protocol"),
        ("?ssl_cert_reqs=none", "needs rediss://"),
        ("/chess", "database's number"),
    ],
)
def test_a_bad_option_in_the_url_is_named(ending, named, tmp_path):
    with RedisServer() as redis:
        said = refusal(user_of(redis, "&*") + ending, tmp_path)
    assert "--redis-url" in said and named in said and "hunter2" not in said
