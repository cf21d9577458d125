"""PGN text split into games, tags and moves.

python-chess's reader skips what it cannot parse and merges games that no blank line parts, either
of which would change a score unnoticed. Here, what cannot be read is refused.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from arena.errors import Refused

RESULT = r"1-0|0-1|1/2-1/2|\*"

_TOKEN = re.compile(
    rf"""
      \[ \s* (?P<name>\w+) \s* " (?P<tag>(?:[^\n\\]|\\.)*?) " \s* \]
    | \{{ (?P<comment>[^{{}}]*) \}}
    | (?P<result>{RESULT})
    | (?P<move>(?:[A-Za-z]|0-0)[\w=+\#-]*)
    | (?P<open>\() | (?P<close>\))
    | (?P<ignored> ^%.* | ;.* | \d+(?=[\s.]) | \.+ | \$\d+ | [!?]+ )
    | (?P<unreadable>\S.{{0,40}})
    """,
    re.VERBOSE | re.MULTILINE,
)
_ESCAPE = re.compile(r'\\(["\\])')
# What editors and word processors make of PGN's plain characters.
_RETYPED = {"\r\n": "\n", "\r": "\n", "\ufeff": "", "\x1a": "", "…": "...", "–": "-", "½": "1/2"}


@dataclass(slots=True)
class GameText:
    """One game as written. `comments` maps a ply of the main line to the text after it."""

    number: int
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    comments: dict[int, str] = field(default_factory=dict)
    result: str | None = None

    @property
    def label(self) -> str:
        white, black = self.tags.get("White"), self.tags.get("Black")
        players = f"{white} v {black}, " if white and black else ""
        return f"game {self.number} ({players}line {self.line})"

    def refusal(self, cause: str) -> Refused:
        return Refused(f"{self.label}: {cause}", code="badPgn")


def decode(data: bytes) -> str:
    """PGN is Latin-1 by its standard, mostly UTF-8 in practice, and UTF-16 from Windows shells."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data:
        raise Refused("this is not a text file; if it is compressed, unpack it", code="badPgn")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def split_games(text: str, *, may_lack_result: bool = False) -> Iterator[GameText]:
    for retyped, plain in _RETYPED.items():
        text = text.replace(retyped, plain)
    game: GameText | None = None
    depth = start = 0
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "ignored" or (kind == "comment" and game is None):
            continue
        if game is None or (kind == "tag" and (game.result or game.moves)):
            if game:
                yield _closed(game, depth)
            lines = text.count("\n", start, token.start())
            game = GameText(game.number + 1, game.line + lines) if game else GameText(1, 1 + lines)
            start = token.start()
        if kind == "tag":
            _add_tag(game, token["name"], token["tag"])
        elif kind == "comment":
            if not depth:
                ply = len(game.moves)
                game.comments[ply] = game.comments.get(ply, "") + token["comment"]
        elif not game.tags:
            raise game.refusal(f'expected a PGN tag such as [White "Name"], not {token[0][:40]!r}')
        elif kind == "unreadable" or game.result or (kind == "close" and not depth):
            line = game.line + text.count("\n", start, token.start())
            raise game.refusal(f"cannot read {token[0][:40]!r} on line {line}")
        elif kind in ("open", "close"):
            depth += 1 if kind == "open" else -1
        elif not depth and kind == "move":
            game.moves.append(token[0])
        elif not depth:
            game.result = token[0]
    if game:
        yield _closed(game, depth) if may_lack_result else _last(_closed(game, depth))


def _add_tag(game: GameText, name: str, escaped: str) -> None:
    value = "".join(c if c.isprintable() else " " for c in _ESCAPE.sub(r"\1", escaped)).strip()
    if game.tags.setdefault(name, value) != value:
        raise game.refusal(f"it has two different {name} tags; are its moves and result missing?")


def _closed(game: GameText, depth: int) -> GameText:
    if depth:
        raise game.refusal("a variation is opened with '(' and never closed")
    return game


def _last(game: GameText) -> GameText:
    if game.result is None:
        raise game.refusal("the file ends before the game's result; is it cut short?")
    return game
