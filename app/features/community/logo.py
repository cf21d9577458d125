"""The kinds of picture that a logo may be, known by their first bytes."""

import re

from arena.errors import Refused

MAX_LOGO_BYTES = 1 << 20

_KINDS = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF.{4}WEBP",
    "image/svg+xml": rb"(\xef\xbb\xbf)?\s*(<[?!].{0,4000})?<svg[\s>]",
}
MEDIA_TYPES = tuple(_KINDS)


def media_type_of(picture: bytes) -> str:
    for media_type, start in _KINDS.items():
        if re.match(start, picture, re.DOTALL):
            return media_type
    raise Refused("A logo is a PNG, JPEG, GIF, WebP or SVG picture", code="badLogo")
