"""What a column holds, from its heading in English or French."""

import re
from enum import StrEnum

from app.roster.spelling import words
from arena.pairing_rating import Source


class Field(StrEnum):
    NAME = "name"
    FIRST_NAME = "firstName"
    LAST_NAME = "lastName"
    USERNAME = "username"
    NUMBER = "number"
    MEMBER = "member"
    PAID = "paid"
    #: A federation's rating that does not say whether it is rapid or slow.
    VAGUE_RATING = "vagueRating"


Column = Field | Source

_HEADINGS = {
    Field.NAME: "name, names, full name, player, players, player name, member name, participant,"
    " nom, noms, nom complet, joueur, joueurs, joueuse, joueur euse, nom du joueur, nom du membre,"
    " nom et prenom, prenom et nom, nom prenom, prenom nom",
    Field.FIRST_NAME: "first name, first, given name, forename, prenom, prenoms",
    Field.LAST_NAME: "last name, last, surname, family name, nom de famille",
    Field.USERNAME: "username, login, user, account, pseudo, pseudonyme, identifiant, compte,"
    " utilisateur, nom d'utilisateur",
    Field.NUMBER: "member number, member no, member id, membership number, matricule, licence,"
    " license, numero de membre, no de membre, no membre, matricule fqe, no fqe, fide id",
    Field.MEMBER: "member, members, is member, club member, membership, membre, membres,"
    " membre du club, adherent, adhesion",
    Field.PAID: "paid, has paid, fee paid, fees paid, entry fee paid, fee, payment, paye, payee,"
    " a paye, frais payes, frais, paiement, inscription payee, cotisation payee",
}
_FIELDS = {
    "".join(words(heading)): field
    for field, headings in _HEADINGS.items()
    for heading in headings.split(",")
}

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
    """A remark in brackets counts only if the heading makes sense with it."""
    if len(heading) > 100:
        return None
    bare = re.sub(r"\((?:[oy]\w*/n\w*|x|\W*\d+\W*|optional|facultatif)\)", "", heading, flags=re.I)
    said = words(bare.replace("°", "o"))
    if field := _FIELDS.get("".join(said)):
        return field
    if len(said) == 1 and "".join(parts := _RUN_TOGETHER.findall(said[0])) == said[0]:
        said = parts
    return _rating_column(set(said)) if said and set(said) <= _RATING_WORDS else None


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
