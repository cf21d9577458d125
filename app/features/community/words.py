"""Finds the admin's banned words, whatever the case, the accents and the digits for letters."""

import re
import unicodedata
from collections.abc import Iterable

from anyascii import anyascii

_LOOKALIKES = {"a": "a4@", "e": "e3", "i": "i1!", "l": "l1", "o": "o0", "s": "s5$", "t": "t7"}


def listed(text: Iterable[str]) -> tuple[str, ...]:
    """As people type a list: one a line, or with commas or semicolons between."""
    entries = (" ".join(e.split()) for each in text for e in re.split(r"[\n\r\t,;]", each))
    return tuple(dict.fromkeys(entry.lower() for entry in entries if _letters(entry)))


class BannedWords:
    """In a sentence an entry matches whole words, and a `*` at an end lets the word go on.

    A username has no spaces, so there it matches anywhere.
    """

    def __init__(self, entries: Iterable[str]) -> None:
        cores = {entry: _pattern(entry) for entry in entries}
        self._anywhere = re.compile("|".join(cores.values()) or "(?!)")
        self._whole = re.compile(
            "|".join(
                ("" if entry.startswith("*") else "(?<![a-z])")
                + core
                + ("" if entry.endswith("*") else "(?![a-z])")
                for entry, core in cores.items()
            )
            or "(?!)"
        )

    def are_in_username(self, name: str) -> bool:
        return self._anywhere.search(re.sub("[_-]", "", name.lower())) is not None

    def are_in(self, text: str) -> bool:
        return self._whole.search(_plain(text)) is not None


def _plain(text: str) -> str:
    seen = "".join(each for each in text if unicodedata.category(each) != "Cf")
    return anyascii(seen).lower()


def _letters(entry: str) -> list[str]:
    return re.findall("[a-z0-9]+", _plain(entry))


def _pattern(entry: str) -> str:
    words = (
        "[._*-]?".join(f"[{re.escape(_LOOKALIKES.get(letter, letter))}]" for letter in word)
        for word in _letters(entry)
    )
    return "[^a-z0-9]{0,3}".join(words)
