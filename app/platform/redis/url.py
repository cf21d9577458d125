"""What a Redis URL may say. redis-py would hand any option to a constructor, or ignore it."""

import re
from urllib.parse import parse_qsl, urlsplit

from redis.asyncio import ConnectionPool
from redis.exceptions import RedisError

_OPTIONS = frozenset(
    [
        "db",
        "username",
        "password",
        "client_name",
        "protocol",
        "decode_responses",
        "max_connections",
        "retry_on_timeout",
        "health_check_interval",
        "socket_timeout",
        "socket_connect_timeout",
        "socket_keepalive",
    ]
)
_TLS_OPTIONS = frozenset(
    [
        "ssl_ca_certs",
        "ssl_ca_data",
        "ssl_ca_path",
        "ssl_cert_reqs",
        "ssl_certfile",
        "ssl_keyfile",
        "ssl_password",
        "ssl_check_hostname",
        "ssl_ciphers",
        "ssl_min_version",
        "ssl_include_verify_flags",
        "ssl_exclude_verify_flags",
    ]
)


def check(url: str) -> None:
    """Raises `ValueError`, which names the option and never a value."""
    parts = urlsplit(url)
    if parts.scheme != "unix" and not re.fullmatch(r"/?\d*/?", parts.path):
        raise ValueError("what follows the host should be a database's number, as in /0")
    for name, _ in parse_qsl(parts.query, keep_blank_values=True):
        if name in _TLS_OPTIONS and parts.scheme != "rediss":
            raise ValueError(f"the option {name} needs rediss://")
        if name not in _OPTIONS | _TLS_OPTIONS:
            # Anything else may be the tail of a password that has a bare "?".
            raise ValueError(f"unknown option {name if name.isidentifier() else 'after the ?'}")
    for option in filter(None, parts.query.split("&")):
        try:
            pool = ConnectionPool.from_url(f"{url.partition('?')[0]}?{option}")
            pool.make_connection()  # type: ignore[no-untyped-call]
        except (ValueError, TypeError, RedisError):
            name = option.partition("=")[0]
            raise ValueError(f"the option {name} cannot have this value here") from None
