"""Sign-in cards: a code that is short enough to type, and works on any number of devices.

It has 80 random bits, too many to guess or to find from its digest. Only the digest is stored, so
a card cannot be printed again; a new one replaces it.
"""

import re
import secrets

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 16
_LOOKALIKES = str.maketrans("OIL", "011")


def new_code() -> str:
    return _grouped("".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH)))


def as_code(typed: str) -> str | None:
    """The code as it was printed, whatever the case, spaces, dashes, and O typed for 0."""
    letters = re.sub(r"[\s–—-]", "", typed).upper().translate(_LOOKALIKES)
    return _grouped(letters) if re.fullmatch(f"[{_ALPHABET}]{{{_LENGTH}}}", letters) else None


def _grouped(letters: str) -> str:
    return "-".join(letters[start : start + 4] for start in range(0, _LENGTH, 4))
