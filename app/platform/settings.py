"""How a server is configured: flags first, then `FLAMBEAU_*` variables, then defaults."""

import ipaddress
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import SplitResult, quote, urlsplit

from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.platform.limits import SIGN_UPS_AN_HOUR
from arena.errors import Refused

_ASYNC_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_FLAGS = ("host", "port", "data_dir", "redis_url", "database_url", "workers", "public_url")
_LOOPBACK_FOR_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Settings(BaseSettings):
    """A bad value raises `Refused`, whose message never repeats a URL: it may hold a password."""

    model_config = SettingsConfigDict(env_prefix="FLAMBEAU_", env_ignore_empty=True, frozen=True)

    host: str = Field("127.0.0.1", min_length=1)
    port: int = Field(8000, ge=0, le=65535)
    data_dir: Path = Path("flambeau-data")
    redis_url: str | None = Field(None, repr=False)
    database_url: str | None = Field(None, repr=False)
    workers: int = Field(1, ge=1, le=256)
    public_url: str | None = None

    # These have no flag.
    log_format: Literal["text", "json"] = "text"
    trusted_proxies: str = "127.0.0.1,::1"
    metrics_token: str | None = Field(None, min_length=16, pattern=r"^[!-~]+$", repr=False)
    stockfish: str | None = None
    connections_per_user: int = Field(50, ge=1)
    visitors_per_address: int = Field(10_000, ge=0)
    visitors_per_process: int = Field(20_000, ge=0)
    downloads_per_user: int = Field(50, ge=1)
    downloads_per_process: int = Field(250, ge=1)
    tournaments_per_user: int = Field(100, ge=1)
    sign_ups_per_hour: int = Field(SIGN_UPS_AN_HOUR, ge=1)
    stall_seconds: int = Field(60, ge=1, le=86_400)

    def __init__(self, **values: Any) -> None:
        """A value of None is a flag that was not given: the variable or the default applies."""
        try:
            super().__init__(**{name: value for name, value in values.items() if value is not None})
        except ValidationError as invalid:
            error = invalid.errors()[0]
            name = str(error["loc"][0])
            reason = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
            what = f"FLAMBEAU_{name.upper()}"
            if name in _FLAGS:
                what = f"--{name.replace('_', '-')} ({what})"
            raise Refused(f"Bad {what}: {reason}") from None

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    @property
    def sql_url(self) -> str:
        """SQLAlchemy's URL for the records, with an async driver."""
        if self.database_url is None:
            return f"sqlite+aiosqlite:///{quote(str(self.data_dir))}/flambeau.db"
        scheme, _, rest = self.database_url.partition("://")
        return f"{_ASYNC_DRIVERS.get(scheme, scheme)}://{rest}"

    @property
    def local_url(self) -> str:
        """Where a program on this machine reaches the server."""
        host = _LOOPBACK_FOR_WILDCARD.get(self.host, self.host)
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    @property
    def base_url(self) -> str:
        """What links start with. It has no final slash."""
        return self.public_url or self.local_url

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        try:
            return folder.expanduser().resolve()
        except (OSError, RuntimeError) as error:
            raise ValueError(str(error)) from None

    @field_validator("trusted_proxies")
    @classmethod
    def _proxies(cls, listed: str) -> str:
        if listed != "*":
            for proxy in listed.split(","):
                ipaddress.ip_network(proxy.strip())
        return listed

    @field_validator("redis_url")
    @classmethod
    def _redis(cls, url: str | None) -> str | None:
        if url is not None:
            _split(url, "redis", "rediss", "unix")
            # Imported late, so that commands with no use for Redis start quickly.
            from app.platform.redis.url import check

            check(url)
        return url

    @field_validator("database_url")
    @classmethod
    def _database(cls, url: str | None) -> str | None:
        if url is not None:
            scheme, separator, _ = url.partition("://")
            # The rest may list several hosts, and is read where the database is opened.
            _split(scheme.partition("+")[0] + separator, "postgresql", "postgres", "sqlite")
            if "+" in scheme and scheme not in _ASYNC_DRIVERS.values():
                raise ValueError("leave the driver out, as in postgresql://user@host/database")
        return url

    @field_validator("public_url")
    @classmethod
    def _public(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = _split(url, "https", "http")
        if not parts.hostname or parts.username or parts.path.strip("/") or parts.query:
            raise ValueError("it should be a site's address alone, as in https://chess.example.org")
        return f"{parts.scheme}://{parts.netloc.lower()}"


def _split(url: str, *schemes: str) -> SplitResult:
    if not url.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ValueError("it should start with " + " or ".join(f"{each}://" for each in schemes))
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        raise ValueError("its host or port cannot be read") from None
    return parts
