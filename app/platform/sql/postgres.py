"""Connects to PostgreSQL by a URL as `psql` reads it. asyncpg knows only some of its options."""

import re
import socket
import ssl
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote, urlencode

import asyncpg  # type: ignore[import-untyped]

from arena.errors import Refused

_URL = re.compile(
    r"postgres(?:ql)?(?:\+asyncpg)?://(?:(?P<user>[^:@/]*)(?::(?P<password>[^@/]*))?@)?"
    r"(?P<places>[^/?]*)(?:/(?P<dbname>[^?]*))?(?:\?(?P<query>.*))?"
)
_PLACE = re.compile(r"(?:\[([^\]]+)\]|([^:@\[\]]*))(?::(\d*))?")
#: libpq's name for each, and the names that Linux and macOS have for it.
_SOCKET_OPTIONS = {
    "keepalives_idle": ("TCP_KEEPIDLE", "TCP_KEEPALIVE"),
    "keepalives_interval": ("TCP_KEEPINTVL",),
    "keepalives_count": ("TCP_KEEPCNT",),
    "tcp_user_timeout": ("TCP_USER_TIMEOUT",),
}
_NUMBERS = ("connect_timeout", "keepalives", *_SOCKET_OPTIONS)
#: Options that asyncpg lacks, with the values that ask nothing of it. Others are refused by name.
_HARMLESS = {
    "gssencmode": "disable|prefer",
    "gssdelegation": "0",
    "sslcompression": "0|1",
    "sslcertmode": "allow",
    "sslsni": "1",
    "load_balance_hosts": "disable",
    # Our text is always UTF-8, whatever a terminal's would be.
    "client_encoding": ".*",
    **dict.fromkeys(("require_auth", "requirepeer", "sslcrldir", "replication"), ""),
}


def read_url(text: str) -> dict[str, str] | None:
    """The URL as libpq's keywords, or None if it is not one of PostgreSQL's."""
    if not (url := _URL.fullmatch(text)):
        return None
    places = [_PLACE.fullmatch(place) for place in url["places"].split(",")]
    if not all(places):
        raise _bad("its host or port cannot be read")
    given = {name: url[name] or "" for name in ("user", "password", "dbname")}
    given["host"] = ",".join(place[1] or place[2] for place in places if place)
    given["port"] = ",".join(place[3] or "" for place in places if place)
    for option in filter(None, (url["query"] or "").split("&")):
        name, equals, value = option.partition("=")
        if not equals:
            raise _bad("each option after the ? should be name=value")
        given[unquote(name)] = value
    return {name: unquote(value) for name, value in given.items() if value}


def describe(keywords: Mapping[str, Any]) -> str:
    """For messages: it has no password."""
    places = (f"{host}:{port}" if port else host for host, port in _places(keywords))
    return f"postgresql://{','.join(places)}/{keywords.get('dbname', '')}"


class Connector:
    """Tries each host in turn, and gives each its share of `timeout_s`."""

    def __init__(self, keywords: Mapping[str, Any], timeout_s: float) -> None:
        self._places = _places(keywords)
        options = {k: v for k, v in keywords.items() if k not in ("host", "hostaddr", "port")}
        for name, harmless in _HARMLESS.items():
            if name in options and not re.fullmatch(harmless, options.pop(name)):
                raise _bad(f"this value of {name} is not supported")
        self._numbers = {name: _number(name, options.pop(name, "0")) for name in _NUMBERS}
        self._keeps_alive = keywords.get("keepalives") != "0"
        share_s = timeout_s / len(self._places)
        self._timeout_s = min(self._numbers["connect_timeout"] or share_s, share_s)
        options.setdefault("application_name", options.pop("fallback_application_name", "flambeau"))
        if len(self._places) > 1:
            options.setdefault("target_session_attrs", "read-write")
        self._is_bound = _bind_channel(options)
        if self._is_bound and "hostaddr" in keywords:
            raise _bad("hostaddr cannot go with channel_binding=require")
        self._tls = _system_tls(options) if options.get("sslrootcert") == "system" else None
        self._dsn = f"postgresql://?{urlencode(options)}"

    async def connect(self) -> Any:
        *others, last = self._places
        for place in others:
            try:
                return await self._connect(*place)
            except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError):
                # Later connections do not wait for this host again.
                self._places.sort(key=place.__eq__)
        return await self._connect(*last)

    async def _connect(self, host: str, port: int | None) -> Any:
        try:
            connection = await asyncpg.connect(
                self._dsn, host=host or None, port=port, ssl=self._tls, timeout=self._timeout_s
            )
        except asyncpg.exceptions.TargetServerAttributeNotMatched:
            raise ConnectionError("no host is of the kind in target_session_attrs") from None
        except ssl.SSLCertVerificationError as error:
            why = "channel_binding=require is met by checking it; " if self._is_bound else ""
            raise ConnectionError(
                f"its certificate is not trusted: {error.verify_message} "
                f"({why}name its authority's file in sslrootcert)"
            ) from None
        # asyncpg has no public way to its socket.
        self._tune(connection._transport.get_extra_info("socket"))
        return connection

    def _tune(self, line: socket.socket) -> None:
        if line.family == socket.AF_UNIX:
            return
        line.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, self._keeps_alive)
        for option, names in _SOCKET_OPTIONS.items():
            for name in names:
                if self._numbers[option] and hasattr(socket, name):
                    line.setsockopt(
                        socket.IPPROTO_TCP, getattr(socket, name), self._numbers[option]
                    )


def _places(keywords: Mapping[str, Any]) -> list[tuple[str, int | None]]:
    hosts = (keywords.get("hostaddr") or keywords.get("host", "")).split(",")
    ports = keywords.get("port", "").split(",")
    if len(ports) not in (1, len(hosts)):
        raise _bad("it should have one port, or one for each host")
    if not all(re.fullmatch(r"[0-9]{0,5}", port) and int(port or 0) < 1 << 16 for port in ports):
        raise _bad("its host or port cannot be read")
    numbers = [int(port) if port else None for port in ports]
    return list(zip(hosts, numbers * (len(hosts) // len(ports)), strict=True))


def _bind_channel(options: dict[str, str]) -> bool:
    """asyncpg cannot bind a channel. Checking the certificate keeps out the same impostor."""
    binding = options.pop("channel_binding", "prefer")
    if binding not in ("disable", "prefer", "require"):
        raise _bad("channel_binding should be disable, prefer or require")
    if binding == "require":
        if options.get("sslmode") == "disable":
            raise _bad("channel_binding=require cannot go with sslmode=disable")
        options["sslmode"] = "verify-full"
        options.setdefault("sslrootcert", "system")
    return binding == "require"


def _system_tls(options: Mapping[str, str]) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if certificate := options.get("sslcert"):
        try:
            context.load_cert_chain(certificate, options.get("sslkey"), options.get("sslpassword"))
        except OSError as error:
            raise _bad(f"sslcert or sslkey cannot be read: {error.strerror}") from None
    return context


def _number(name: str, text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise _bad(f"{name} should be a whole number")
    return max(0, int(text))


def _bad(reason: str) -> Refused:
    return Refused(f"Bad --database-url (FLAMBEAU_DATABASE_URL): {reason}")
