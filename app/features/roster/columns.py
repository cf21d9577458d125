"""What a column holds, from its heading in English or French."""

import re
from enum import StrEnum

from app.features.roster.spelling import words
from arena.pairing_rating import Source


class Field(StrEnum):
    NAME = "name"
    FIRST_NAME = "firstName"
    LAST_NAME = "lastName"
    USERNAME = "username"
    NUMBER = "number"
    MEMBER = "member"
    PAID = "paid"
    FIDE_ID = "fideId"
    FEDERATION = "federation"
    TITLE = "title"
    SEX = "sex"
    BIRTH_DATE = "birthDate"
    IGNORED = "ignored"
    #: A federation's rating that does not say whether it is rapid or slow.
    VAGUE_RATING = "vagueRating"


Column = Field | Source

NAMES = frozenset({Field.NAME, Field.FIRST_NAME, Field.LAST_NAME})
#: What an admin may say that a column is.
CHOICES: dict[str, Column] = {
    column.value: column
    for column in (*Field, *Source)
    if column not in (Field.VAGUE_RATING, Source.OVERRIDE, Source.UNRATED)
}

_HEADINGS: dict[Column, str] = {
    Field.NAME: "name, names, full name, player, players, player name, member name, participant,"
    " nom, noms, nom complet, joueur, joueurs, joueuse, joueur euse, nom du joueur, nom du membre,"
    " nom et prenom, prenom et nom, nom prenom, prenom nom",
    Field.FIRST_NAME: "first name, first, given name, forename, prenom, prenoms",
    Field.LAST_NAME: "last name, last, surname, family name, nom de famille",
    Field.USERNAME: "username, login, user, account, pseudo, pseudonyme, identifiant, compte,"
    " utilisateur, nom d'utilisateur",
    Field.NUMBER: "member number, member no, member id, membership number, matricule,"
    " numero de membre, no de membre, no membre, matricule fqe, no fqe",
    Field.MEMBER: "member, members, is member, club member, membership, membre, membres,"
    " membre du club, adherent, adherente, adherents, adherent e, adhesion",
    Field.PAID: "paid, has paid,"
    " fee paid, fees paid, entry fee paid, amount paid, payment, paye, payee,"
    " a paye, frais payes, montant paye, paiement, inscription payee, cotisation payee",
    Field.FIDE_ID: "fide id, id fide, fide no, no fide, fide number, numero fide, fide code,"
    " code fide, fin, identifiant fide, matricule fide",
    Field.FEDERATION: "federation, fed, fede, fide federation, fide fed",
    Field.TITLE: "title, tit, titre, fide title, titre fide",
    Field.SEX: "sex, gender, sexe, genre",
    Field.BIRTH_DATE: "birth date, date of birth, dob, birthday, birth, born, bday, naissance,"
    " date de naissance, ne le, nee le, ne e le",
    Source.OTHER_FEDERATION: "rtgi, irtg, rtg int, eloi, elo int, international rating",
}
#: Headings that count only where no other column means the same.
_LOOSE_HEADINGS: dict[Column, str] = {
    Field.NUMBER: "licence, license, no licence, no de licence, numero de licence, licence no,"
    " licence number, license no, license number, nr ffe, no ffe, code ffe, national id,"
    " uscf id, cfc id, ecf code",
    Field.PAID: "fee, entry fee, frais, cotisation",
    Field.BIRTH_DATE: "birth year, year of birth, yob, annee de naissance",
    Source.OTHER_FEDERATION: "fide, fide standard, fide std, fide classical, fide standard rating,"
    " fide classique, fide lente, cote fide lente, elo fide standard",
    # Pairing programs export the national rating for slow games under these.
    Source.FEDERATION_SLOW: "rtgn, nrtg, rtg nat, elon",
}


def _by_spelling(headings: dict[Column, str]) -> dict[str, Column]:
    return {"".join(words(h)): column for column, some in headings.items() for h in some.split(",")}


_LOOSE = _by_spelling(_LOOSE_HEADINGS)
_FIELDS = _by_spelling(_HEADINGS) | _LOOSE

_RATING = {"rating", "ratings", "rtg", "elo", "cote", "classement"}
_RAPID = {"rapid", "rapide", "semi", "semirapide", "quick", "active"}
_SLOW = {"slow", "lente", "lent", "standard", "classical", "classique", "regular", "reguliere"}
_HOME = {"federation", "fed", "home", "national", "nationale", "fqe", "ffe", "cfc", "uscf", "ecf"}
_OTHER = {"other", "another", "autre", "autres", "foreign", "fide", "federations"}
_ASSIGNED = {"assigned", "assignee", "assigne", "attribuee", "estimated", "estimee"}
_FILLERS = {"de", "du", "la", "d", "l", "s", "of", "the", "une", "latest", "current", "actuelle"}
_RATING_WORDS = _RATING | _RAPID | _SLOW | _HOME | _OTHER | _ASSIGNED | _FILLERS | {"club"}
_RUN_TOGETHER = re.compile("|".join(sorted(_RATING_WORDS - _FILLERS, key=len, reverse=True)))


def column_of(heading: str) -> Column | None:
    if len(heading) > 100:
        return None
    said = _said(heading)
    if field := _FIELDS.get("".join(said)):
        return field
    if len(said) == 1 and "".join(parts := _RUN_TOGETHER.findall(said[0])) == said[0]:
        said = parts
    return _rating_column(set(said)) if said and set(said) <= _RATING_WORDS else None


def gives_way(heading: str) -> bool:
    return "".join(_said(heading[:100])) in _LOOSE


def _said(heading: str) -> list[str]:
    """A remark in brackets counts only if the heading makes sense with it."""
    remark = r"\((?:[oy]\w*/n\w*|[mhf]/[mhf]|x|[$€£]|\W*\d+\W*|optional|facultatif)\)"
    return words(re.sub(remark, "", heading, flags=re.I).replace("°", "o"))


def _rating_column(said: set[str]) -> Column | None:
    if said & _ASSIGNED:
        return Source.ASSIGNED
    if said & _SLOW:
        return None if said & (_OTHER | {"club"}) else Source.FEDERATION_SLOW
    if said & _OTHER:
        return Source.OTHER_FEDERATION if len(said) > 1 else None
    if said & _HOME:
        if said & _RAPID:
            return Source.FEDERATION_RAPID
        return Field.VAGUE_RATING if said & _RATING or "fqe" in said else None
    return Source.CLUB if said & (_RATING | {"club", "rapid", "rapide"}) else None
