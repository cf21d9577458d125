"""Delimited text, in the encodings and with the separators that spreadsheets save."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

import chardet

from app.platform.excerpt import excerpt
from arena.errors import Refused, bad

SEPARATORS = "\t;,|:"

# Unicode, and Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". A roster has too little text
# to tell these from every encoding there is.
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*UNICODE, "cp1252", "mac-roman", "cp850")


def decode(data: bytes, encoding: str | None = None, among: Sequence[str] = _ENCODINGS) -> str:
    encoding = (
        encoding
        or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among)["encoding"]
        or "utf-8"
    )
    try:
        text = data.decode(encoding)
    except LookupError:
        raise bad(
            "encoding", "'{name}' is unknown", code="badField.encoding", name=excerpt(encoding, 40)
        ) from None
    except ValueError:
        raise Refused(
            "The file is not {encoding} text. Save it as CSV UTF-8 or xlsx, or name its encoding",
            code="badFile.encoding",
            encoding=encoding,
        ) from None
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    if binary := re.search("[\0\ud800-\udfff]", text):
        line = text.count("\n", 0, binary.start()) + 1
        raise Refused(
            "The file is not CSV, TSV or xlsx: line {line} has binary data",
            code="badFile.binary",
            line=line,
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
                'Row {row} has a quotation mark (") that is not closed where its cell ends',
                code="badFile.quotation",
                row=done + 1,
            ) from None
