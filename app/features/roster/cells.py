"""One cell's value. Each function refuses what it cannot be sure of, and says what would do."""

import re
import unicodedata
from decimal import Decimal

from app.features.roster.spelling import words
from app.platform.identity.user import MAX_DISPLAY_NAME, NewUser
from arena.errors import Refused
from arena.pairing_rating import LOWEST
from arena.rating import CEILING

UNPAID = "no"

_NOTHING = {"", "na", "nd", "so", "none", "null", "nan", "aucun", "aucune"}
_UNRATED = _NOTHING | {"0", "00", "000", "nr", "nc", "unr", "unrated", "sanscote", "nonclasse"}
_YES = {"yes", "y", "oui", "o", "x", "true", "t", "vrai", "1", "ok", "paid", "paye", "payee"}
_NO = _NOTHING | {"no", "n", "non", "false", "f", "faux", "0", "unpaid", "impaye", "nonpaye"}
_TICKS = {"✓": True, "✔": True, "☑": True, "✅": True, "√": True, "☐": False, "❌": False}
# No rating is under 10, so 1.820 and 1,820 can only have a thousands separator.
# Federations mark a rating's kind after it: 1830 F, 1830P12, 1830/12, 1830*. But 183O is a slip.
_MARK = r" ?(?:[A-HJKMNP-Z*?]|[P/]\d\d?|\((?:[A-Z]|P?\d\d?)\))| [ILO]"
_RATING = re.compile(rf"(\d[ ,.'’]?\d{{3}}|\d{{1,3}})(?:[.,]0*)?(?:{_MARK})?", re.I)
_CURRENCY = r"(?:(?:CA?|US|A)?\$(?: ?(?:CAD?|US))?|[€£]|CAD|USD|EUR|GBP|CHF|euros?)"
_AMOUNT = re.compile(
    rf"{_CURRENCY}? ?([0-9]{{1,6}}(?:[.,][0-9]{{1,2}})?)(?:\.-)? ?{_CURRENCY}?", re.I
)
# Fewer than three decimals may have been rounded by the spreadsheet.
_SCIENTIFIC = re.compile(r"\d[.,]\d{3,}E\+?0?[23]", re.I)
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A")
# No name has four Western accents or signs running, but another alphabet read as Western does.
_GARBLED = re.compile(
    "\ufffd|[\x80-\xffıŒœŠšŸŽžƒˆ-˝\u2010-\u25ff\uf8ffﬁﬂ]{4}|Ã[\x80-\xbf‰€ˆ‡Š‹Ž”™›œ]"
)


def tidy(cell: str) -> str:
    """Without the marks that guard a cell in a spreadsheet, invisible characters or odd spaces."""
    cell = re.sub("[\u200b\u200e\u200f\u202a-\u202e\u2060\xad]", "", cell)
    cell = re.sub(r'^="(.*)"$|^\'(?=[-+=@\d])(.*)$', r"\1\2", " ".join(cell.split()))
    return unicodedata.normalize("NFC", cell)


def name(cell: str) -> str:
    if _GARBLED.search(cell):
        raise Refused(
            "has garbled accents; type it again, and save the file as CSV UTF-8",
            code="badRoster.garbled",
        )
    if not cell:
        raise Refused("is empty, and the row needs a name", code="badRoster.noName")
    if _SPREADSHEET_ERROR.fullmatch(cell) or not any(letter.isalpha() for letter in cell):
        raise Refused("is not a name", code="badRoster.name")
    try:
        NewUser("anyone", display_name=cell)
    except Refused:
        raise Refused(
            "is not a name. A full name is one line of at most {limit} characters",
            code="badRoster.longName",
            limit=MAX_DISPLAY_NAME,
        ) from None
    return cell


def rating(cell: str) -> int | None:
    if _SCIENTIFIC.fullmatch(cell):
        cell = f"{float(cell.replace(',', '.')):.4f}"
    if match := _RATING.fullmatch(cell):
        value = int(re.sub(r"\D", "", match[1]))
        if value and not LOWEST <= value <= CEILING:
            raise Refused(
                "is not between {lowest} and {highest}",
                code="badRoster.ratingRange",
                lowest=LOWEST,
                highest=CEILING,
            )
        return value or None
    if _plain(cell) in _UNRATED:
        return None
    raise Refused(
        "is not a rating: write a whole number, or leave it empty", code="badRoster.rating"
    )


def yes_or_no(cell: str) -> bool:
    if (ticked := _TICKS.get(cell.removesuffix("\ufe0f"))) is not None:
        return ticked
    word = _plain(re.sub(r"^([01])[.,]0*$", r"\1", cell))
    if word in _YES or word in _NO:
        return word in _YES
    raise Refused(
        "is neither yes nor no: write yes, no, oui, non or x, or leave it empty",
        code="badRoster.yesOrNo",
    )


def payment(cell: str) -> str:
    """yes, no, or the amount: the same however it is typed, so that a change means something."""
    if re.fullmatch(r"[0-9]([.,][0-9]+)?E\+?0?[0-3]", cell, re.I):
        cell = f"{float(cell.replace(',', '.')):.2f}"
    if match := _AMOUNT.fullmatch(cell):
        amount = Decimal(match[1].replace(",", "."))
        return UNPAID if not amount else "yes" if amount == 1 else f"{amount:.2f}"
    try:
        return "yes" if yes_or_no(cell) else UNPAID
    except Refused:
        raise Refused(
            "is not a payment: write yes, no or an amount, or leave it empty",
            code="badRoster.payment",
        ) from None


def is_nothing(cell: str) -> bool:
    return not cell or _plain(cell) in _UNRATED


def username(cell: str) -> str | None:
    if not cell.strip("-–—"):
        return None
    try:
        return NewUser(cell.removeprefix("@")).name
    except Refused:
        raise Refused(
            "is not a username: use 2 to 30 of a-z, A-Z, 0-9, _ and -", code="badRoster.username"
        ) from None


def number(cell: str) -> str | None:
    if len(cell) > 30 or not cell.isprintable() or _SPREADSHEET_ERROR.fullmatch(cell):
        raise Refused(
            "is not a member number, which has at most 30 characters", code="badRoster.number"
        )
    # A spreadsheet drops leading zeros, and may add a decimal point.
    return None if _plain(cell) in _UNRATED else cell.upper().lstrip("0").removesuffix(".0")


def _plain(cell: str) -> str | None:
    """A word without its punctuation, or None if any sign in it might mean something."""
    return "".join(words(cell)) if re.fullmatch(r"[\w ./–—-]*", cell) else None
