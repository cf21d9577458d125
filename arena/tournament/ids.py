"""A game's id is its tournament's id and a serial number, so either leads to the other."""

import re
import string
from random import Random

_ALPHABET = string.digits + string.ascii_uppercase + string.ascii_lowercase
_TOURNAMENT_LENGTH = 8
_SERIAL_LENGTH = 4


def new_tournament_id(rng: Random) -> str:
    return "".join(rng.choices(_ALPHABET, k=_TOURNAMENT_LENGTH))


def game_id(tournament: str, serial: int) -> str:
    digits = ""
    for _ in range(_SERIAL_LENGTH):
        serial, digit = divmod(serial, len(_ALPHABET))
        digits = _ALPHABET[digit] + digits
    return tournament + digits


def serial_of(game: str) -> int:
    serial = 0
    for digit in game[_TOURNAMENT_LENGTH:]:
        serial = serial * len(_ALPHABET) + _ALPHABET.index(digit)
    return serial


def tournament_of(game: str) -> str:
    return game[:_TOURNAMENT_LENGTH]


def is_tournament_id(text: str) -> bool:
    return re.fullmatch(f"[0-9A-Za-z]{{{_TOURNAMENT_LENGTH}}}", text) is not None


def is_game_id(text: str) -> bool:
    return re.fullmatch(f"[0-9A-Za-z]{{{_TOURNAMENT_LENGTH + _SERIAL_LENGTH}}}", text) is not None
