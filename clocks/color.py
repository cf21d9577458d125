from enum import StrEnum


class Color(StrEnum):
    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Color":
        return BLACK if self is WHITE else WHITE


WHITE = Color.WHITE
BLACK = Color.BLACK
