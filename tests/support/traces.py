"""Looks for words in all that a server has on disk, also where it is compressed."""

import gzip
import sqlite3
import zlib
from contextlib import closing, suppress


def traces(server, *words, also=()):
    """The places that hold any of the words, in any case. `also` are more files, gzipped."""
    places = {"the server's output": server.output.encode()}
    places |= {path.name: gzip.decompress(path.read_bytes()) for path in also}
    for path in filter(lambda path: path.is_file(), server.data_dir.rglob("*")):
        with suppress(FileNotFoundError):
            places[path.name] = path.read_bytes()
    with closing(sqlite3.connect(server.data_dir / "flambeau.db")) as database:
        for table in ("games", "archived_logs"):
            for id, log in database.execute(f"SELECT id, log FROM {table}"):
                places[f"{table} {id}"] = zlib.decompress(log)
    return [
        f"{place}: {held[max(0, at - 80) : at + 40]}"
        for place, held in places.items()
        for word in words
        if (at := held.lower().find(word.encode().lower())) >= 0
    ]
