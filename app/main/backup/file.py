"""The backup file: gzipped lines of JSON. These fields are stored: add to them, never rename."""

import gzip
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from app.main.backup.whole_file import whole_file
from arena.errors import Refused

VERSION = 1
_LONGEST_HEADER = 1_000


class Line(msgspec.Struct, tag_field="is", tag=str.lower):
    pass


class Header(Line, tag="flambeau-backup"):
    version: int
    #: The Alembic revision that the rows fit.
    schema: str = ""
    made_ms: int = 0


class Rows(Line):
    """Some rows of a table. Bytes are in base64."""

    table: str
    columns: list[str]
    rows: list[list[Any]]


class Logs(Line):
    """A live tournament: its own log, and those of its games."""

    tournament: str
    log: list[str]
    games: dict[str, list[str]]


class Key(Line):
    """Anything else that Redis held, such as a chat."""

    key: str
    type: str
    value: Any
    ttl_ms: int | None = None


class End(Line):
    pass


Write = Callable[[Line], object]

_decode = msgspec.json.Decoder(Rows | Logs | Key | End).decode


@contextmanager
def writing(path: Path) -> Iterator[Write]:
    """The file appears whole or not at all, and only its owner may read it."""
    try:
        with (
            whole_file(path) as raw,
            gzip.GzipFile("", "wb", compresslevel=3, fileobj=raw) as packed,
        ):

            def write(line: Line) -> None:
                packed.write(msgspec.json.encode(line) + b"\n")

            yield write
            write(End())
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}") from None


def read_header(path: Path) -> Header:
    try:
        with gzip.open(path) as file:
            first = file.readline(_LONGEST_HEADER)
        header = msgspec.json.decode(first, type=Header | End)
    except (gzip.BadGzipFile, msgspec.DecodeError, UnicodeError):
        header = None
    except (EOFError, zlib.error):
        raise _damaged(path) from None
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}") from None
    if not isinstance(header, Header):
        raise Refused(f"{path} is not a Flambeau backup")
    if header.version > VERSION:
        raise Refused(f"{path} was made by a newer Flambeau; upgrade to restore it")
    return header


def read_lines(path: Path) -> Iterator[Line]:
    """All that follows the header. Damage may show only at the end, where gzip has its checksum."""
    line = None
    try:
        with gzip.open(path) as file:
            file.readline()
            for text in file:
                yield (line := _decode(text))
    except (OSError, EOFError, zlib.error, msgspec.DecodeError, UnicodeError):
        raise _damaged(path) from None
    if not isinstance(line, End):
        raise _damaged(path)


def _damaged(path: Path) -> Refused:
    return Refused(f"{path} is cut short or damaged; nothing was restored")
