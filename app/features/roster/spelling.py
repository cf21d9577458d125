"""Comparing words as people type them, and making usernames of names."""

import itertools
import re
from collections.abc import Iterator

from anyascii import anyascii

_USERNAME_STEM = 25


def words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    return re.findall(r"[a-z0-9]+", anyascii(text).lower())


def usernames_for(name: str) -> Iterator[str]:
    """Zoë O'Brien is ZoeOBrien, then ZoeOBrien2, and so on."""
    family, _, given = name.partition(",")
    parts = re.findall(r"[A-Za-z0-9]+", anyascii(f"{given} {family}"))
    stem = "".join(p.capitalize() if p.isupper() or p.islower() else p for p in parts)
    stem = stem[:_USERNAME_STEM] if len(stem) > 1 else f"Player{stem}"
    yield stem
    yield from (f"{stem}{number}" for number in itertools.count(2))
