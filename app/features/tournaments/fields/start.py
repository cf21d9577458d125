"""Where a tournament's games start: the variant, and a position or a book."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from pydantic import Field, PrivateAttr

from app.features.games import setups
from app.transport.fields import Group
from arena.errors import bad
from arena.game.start import USUAL_SETUP, Setup, Start

#: Books wait for each other, and take no thread that a pairing needs.
_reader = ThreadPoolExecutor(1, "books")


class StartFields(Group):
    variant: str | None = Field(None, description="`standard`, the default, or `chess960`")
    position: str | None = Field(
        None,
        max_length=setups.LONGEST_FEN,
        description="A FEN from which every game starts, unrated. Empty for the usual start",
    )
    openings: str | None = Field(
        None,
        max_length=setups.LONGEST_BOOK,
        description="Or a book: the text of an EPD, FEN or PGN list",
    )
    _books: dict[bool, tuple[Start, ...]] = PrivateAttr(default_factory=dict)

    async def read_book(self, old: Setup = USUAL_SETUP) -> None:
        """Do the slow part of `setup` beforehand, off the event loop."""
        if self.openings:
            await asyncio.get_running_loop().run_in_executor(_reader, self.setup, old)

    def setup(self, old: Setup) -> Setup:
        chess960 = old.chess960 if self.variant is None else setups.is_chess960(self.variant)
        if self.position is None and self.openings is None:
            if old.book and chess960 != old.chess960:
                raise bad(
                    "variant",
                    "give the position or the openings again with it, or empty them",
                    code="badField.variantOfBook",
                )
            return replace(old, chess960=chess960)
        position = setups.given_position("position", self.position or "", chess960=chess960)
        if chess960 not in self._books:
            self._books[chess960] = setups.given_book(self.openings or "", chess960=chess960)
        if position and self._books[chess960]:
            raise bad("openings", "give a position or a book, not both", code="badField.twoBooks")
        # A position that is sent back as it was shown keeps the name that its book gave it.
        is_same = (chess960, self.position) == (old.chess960, old.position and old.position.fen)
        return old if position and is_same else Setup(chess960, position or self._books[chess960])
