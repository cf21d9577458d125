"""Delimited text, in the encodings and with the separators that spreadsheets save."""

import codecs
import csv
import io
import re
from collections.abc import Iterator

from arena.errors import Refused

SEPARATORS = "\t;,|:"

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". General detectors need far more text than a
# roster has to tell these apart, so the one whose letters make the likeliest words is taken.
_WESTERN = ("cp1252", "mac-roman", "cp850")
_LETTERS = "àâäáãåæçéèêëíìîïñóòôöõøœúùûüÿ"
_UNUSUAL = re.compile(f"[^\x00-\x7f{_LETTERS}{_LETTERS.upper()}ß’–—°\xa0]")
_MISPLACED = re.compile(f"[a-z][{_LETTERS.upper()}]|[a-z][–—°\xa0][a-z]|\\b[{_LETTERS}][A-Z]")
_NOT_WESTERN = re.compile(r"[^\x00-\x7f]{4}")
_ADVICE = "Save it as CSV UTF-8 or xlsx, or name its encoding"


def decode(data: bytes, encoding: str | None = None) -> str:
    encoding = encoding or _encoding_of(data)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise Refused(f"encoding: {encoding[:40]!r} is unknown", code="badField") from None
    except ValueError:
        raise Refused(f"The file is not {encoding} text. {_ADVICE}", code="badFile") from None
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    if binary := re.search("[\0\ud800-\udfff]", text):
        line = text.count("\n", 0, binary.start()) + 1
        raise Refused(
            f"The file is not CSV, TSV or xlsx: line {line} has binary data", code="badFile"
        )
    return text


def split(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    """Rows as a spreadsheet would number them, empty ones included."""
    # Spaces typed around a quoted cell are no part of it.
    text = re.sub(f'" +(?=[{separator}\r\n]|$)', '"', text)
    lines = io.StringIO(text, newline="")
    done = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            done += 1
            yield row
    except csv.Error:
        if strict:
            raise Refused(
                f'Row {done + 1} has a quotation mark (") that is not closed where its cell ends',
                code="badFile",
            ) from None


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    if data.startswith(codecs.BOM_UTF8) or _is_utf8(data):
        return "utf-8"
    texts = {encoding: data.decode(encoding, "replace") for encoding in _WESTERN}
    best = min(_WESTERN, key=lambda encoding: _oddities(texts[encoding]))
    if _NOT_WESTERN.search(texts[best]):
        raise Refused(f"The file is in an encoding that cannot be told. {_ADVICE}", code="badFile")
    return best


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _oddities(text: str) -> int:
    return len(_UNUSUAL.findall(text)) + len(_MISPLACED.findall(text))
